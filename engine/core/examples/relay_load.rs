//! Gives a relay the traffic of 100 duels for 10 seconds, and prints how long messages took through it.
//!
//! Each player sends a message as long as a turn's, 60 times a second, and they take turns evenly.

use std::ops::Range;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use tungstenite::Message;

const PLAYERS: usize = 200;
/// Each waits for its message to arrive before it sends the next, so one alone could not keep up.
const THREADS: usize = 4;
const TURNS: usize = 600;
const TURN_BYTES: usize = 130;

/// Plays for some players once all are seated. Returns each message's milliseconds, and the seconds that it all took.
fn play(url: &str, numbers: Range<usize>, seated: &Barrier) -> tungstenite::Result<(Vec<f64>, f64)> {
    let seat = |number: usize| {
        let (mut socket, _) = tungstenite::connect(format!("{url}/{:012}?key={number:012}", number / 2))?;
        socket.read().map(|_| socket)
    };
    let players = numbers.map(seat).collect::<Result<Vec<_>, _>>();
    seated.wait();
    let (mut players, started, mut delays) = (players?, Instant::now(), Vec::new());
    for count in 0..TURNS * players.len() {
        let due = Duration::from_secs(count as u64) / (60 * players.len() as u32);
        std::thread::sleep(due.saturating_sub(started.elapsed()));
        let (sender, sent) = (count % players.len(), Instant::now());
        players[sender].send(Message::binary(vec![0; TURN_BYTES]))?;
        while !players[sender ^ 1].read()?.is_binary() {}
        delays.push(sent.elapsed().as_secs_f64() * 1000.0);
    }
    Ok((delays, started.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = &std::env::args().nth(1).ok_or("give the relay's ws:// address")?;
    let (seated, share) = (&Barrier::new(THREADS), PLAYERS / THREADS);
    let (mut delays, mut seconds) = (Vec::new(), 0.0f64);
    std::thread::scope(|scope| {
        let start = |part: usize| scope.spawn(move || play(url, part * share..(part + 1) * share, seated));
        for thread in Vec::from_iter((0..THREADS).map(start)) {
            let (own, took) = thread.join().map_err(|_| "a thread of players stopped")??;
            delays.extend(own);
            seconds = seconds.max(took);
        }
        Ok::<_, Box<dyn std::error::Error>>(())
    })?;
    delays.sort_by(f64::total_cmp);
    let (rate, at) = (delays.len() as f64 / seconds, |percent: usize| delays[delays.len() * percent / 100]);
    println!("{rate:.0} messages a second: median {:.2} ms, 99th percentile {:.2} ms", at(50), at(99));
    Ok(())
}
