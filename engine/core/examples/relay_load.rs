//! Gives a relay the traffic of 100 duels for 10 seconds, and prints how long messages took through it.
//!
//! Each player sends a message as long as a turn's, 60 times a second, and they take turns evenly.

use std::time::{Duration, Instant};

use tungstenite::Message;

const PLAYERS: usize = 200;
const TURNS: usize = 600;
const TURN_BYTES: usize = 130;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).ok_or("give the relay's ws:// address")?;
    let mut players = Vec::new();
    for index in 0..PLAYERS {
        let (mut socket, _) = tungstenite::connect(format!("{url}/{:012}?key={index:012}", index / 2))?;
        socket.read()?;
        players.push(socket);
    }
    let (started, mut delays) = (Instant::now(), Vec::new());
    for count in 0..TURNS * PLAYERS {
        std::thread::sleep(
            (Duration::from_secs(count as u64) / (60 * PLAYERS as u32)).saturating_sub(started.elapsed()),
        );
        let (sender, sent) = (count % PLAYERS, Instant::now());
        players[sender].send(Message::binary(vec![0; TURN_BYTES]))?;
        while !players[sender ^ 1].read()?.is_binary() {}
        delays.push(sent.elapsed().as_secs_f64() * 1000.0);
    }
    delays.sort_by(f64::total_cmp);
    let (rate, at) =
        (delays.len() as f64 / started.elapsed().as_secs_f64(), |percent: usize| delays[delays.len() * percent / 100]);
    println!("{rate:.0} messages a second: median {:.2} ms, 99th percentile {:.2} ms", at(50), at(99));
    Ok(())
}
