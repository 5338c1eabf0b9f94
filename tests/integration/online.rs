//! The relay and `trellis join`, over this machine's loopback. The small game that they play has tests of its own, in
//! which the other player is in the same process.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use crate::support::{Ran, Scratch, repository};

const ROOM: &str = "K7M2Q9XWPD4H";

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

struct Running(Option<Child>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.take().map(|mut child| child.kill().and_then(|()| child.wait()));
    }
}

impl Running {
    fn finish(mut self) -> Ran {
        Ran(self.0.take().unwrap().wait_with_output().unwrap())
    }
}

struct Rig {
    files: Scratch,
    relay: Option<Running>,
    url: String,
}

fn tug() -> Scratch {
    let files = Scratch::new();
    files.copy(&repository().join("tests/fixtures/tug"), "");
    files
}

impl Rig {
    fn new() -> Self {
        let mut rig = Self { files: tug(), relay: None, url: String::new() };
        let mut relay = rig.start(&["relay", "--listen", "127.0.0.1:0"]);
        let line = BufReader::new(relay.0.as_mut().unwrap().stderr.take().unwrap()).lines().next().unwrap().unwrap();
        (rig.url, rig.relay) = (line[line.find("ws://").unwrap()..].to_owned(), Some(relay));
        rig
    }

    fn start(&self, arguments: &[&str]) -> Running {
        Running(Some(self.files.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn join(&self, more: &[&str]) -> Running {
        self.start(&[&["join", "tug", &self.url, ROOM, "--bot", "steady", "--json"], more].concat())
    }

    fn connect(&self, key: char) -> Socket {
        tungstenite::connect(format!("{}/{ROOM}?key={}", self.url, key.to_string().repeat(12))).unwrap().0
    }

    /// Waits until the bot that came first has posted a command.
    fn wait_for_play(&self) {
        let ticket = self.files.path(&format!("data/tug/online/{ROOM}-1/online-ticket.json"));
        let has_posted = || std::fs::read_to_string(&ticket).is_ok_and(|text| text.matches("pull").count() > 2);
        assert!((0..6000).any(|_| has_posted() || (std::thread::sleep(Duration::from_millis(10)), false).1));
    }
}

fn next(socket: &mut Socket) -> String {
    String::from_utf8(socket.read().unwrap().into_data().into()).unwrap()
}

#[test]
fn the_small_game_passes_its_own_tests() {
    tug().run(&["test", "tug"]).exits(0);
}

#[test]
fn two_bots_agree_and_their_replays_verify() {
    let rig = Rig::new();
    let played = [rig.join(&[]), rig.join(&[])].map(|bot| bot.finish().exits(0).json());
    assert_eq!(played[0]["ticks"], 300);
    assert_ne!(played[0]["player"], played[1]["player"]);
    for own in &played {
        let verified =
            rig.files.run(&["replay", own["replay"].as_str().unwrap(), "--verify", "--json"]).exits(0).json();
        assert_eq!((&verified["hash"], &verified["outcome"]), (&played[0]["hash"], &played[1]["outcome"]));
        assert!(verified["commands"].as_u64() > Some(20));
    }
}

#[test]
fn summoners_bots_agree_through_a_relay() {
    let rig = Rig::new();
    let join =
        ["join", "summoner", &rig.url, ROOM, "--bot", "careful", "--json", "--root", repository().to_str().unwrap()];
    let [first, second] = [rig.start(&join), rig.start(&join)].map(|bot| bot.finish().exits(0).json());
    assert!(first["outcome"].is_string() && first["concession"].is_null());
    assert_eq!(first["hash"], second["hash"]);
}

#[test]
fn a_killed_bot_rejoins_and_catches_up() {
    let rig = Rig::new();
    let (doomed, other) = (rig.join(&["--real-time"]), rig.join(&["--real-time"]));
    rig.wait_for_play();
    drop(doomed);
    let (back, other) = (rig.join(&[]).finish().exits(0).json(), other.finish().exits(0).json());
    assert_eq!((&back["hash"], &back["ticks"], back["concession"].is_null()), (&other["hash"], &300.into(), true));
}

#[test]
fn a_killed_relay_ends_the_run_for_neither() {
    let mut rig = Rig::new();
    let bots = [rig.join(&["--real-time"]), rig.join(&["--real-time"])];
    rig.wait_for_play();
    rig.relay = None;
    for bot in bots {
        bot.finish().exits(1).says("out of reach for 30 seconds").says("No result counts");
    }
    rig.join(&[]).finish().exits(1).says("Check the address");
}

#[test]
fn a_silent_or_senseless_peer_is_named() {
    for (says, heard) in [(None, "has not answered for 30 seconds"), (Some("{\"Turns\":7}"), "makes no sense")] {
        let rig = Rig::new();
        let (mut peer, bot) = (rig.connect('A'), rig.join(&[]));
        assert!((0..3).any(|_| next(&mut peer).contains("Hello")));
        says.into_iter().for_each(|bytes| peer.send(Message::binary(bytes)).unwrap());
        bot.finish().exits(1).says(heard);
    }
}

#[test]
fn a_difference_in_the_rules_is_named_before_the_run() {
    let rig = Rig::new();
    rig.files.write_mod("grease", "tug", &[("scripts/main.luau", "print('greased')")]);
    let (plain, modded) = (rig.join(&[]), rig.join(&["--mod", "grease"]));
    plain.finish().exits(1).says("only they have the mod \"grease\"");
    modded.finish().exits(1).says("only you have the mod \"grease\"");

    let (rig, edited) = (Rig::new(), tug());
    edited.edit("scripts/tug/main.luau", "TICKS = 300", "TICKS = 301");
    let bots = [rig.join(&[]), rig.join(&["--root", edited.path("").to_str().unwrap()])];
    bots.into_iter().for_each(|bot| drop(bot.finish().exits(1).says("scripts/main.luau of tug differs")));
}

#[test]
fn a_full_room_keeps_a_dropped_players_seat_and_turns_others_away() {
    let rig = Rig::new();
    let mut first = rig.connect('A');
    assert_eq!(next(&mut first), "\"Alone\"");
    let mut second = rig.connect('B');
    assert_eq!([next(&mut first), next(&mut second)], ["\"Together\""; 2]);
    assert!(next(&mut rig.connect('C')).contains("That room is full"));

    second.send(Message::binary(vec![0; (64 << 10) + 1])).unwrap();
    assert!(next(&mut second).contains("over 64 KiB"));
    assert_eq!(next(&mut first), "\"Alone\"");
    assert!(next(&mut rig.connect('C')).contains("That room is full"));

    let mut second = rig.connect('B');
    assert_eq!([next(&mut first), next(&mut second)], ["\"Together\""; 2]);
    first.send(Message::binary("hello")).unwrap();
    assert_eq!(next(&mut second), "hello");
}
