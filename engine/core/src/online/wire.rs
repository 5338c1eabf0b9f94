//! What carries bytes to the other player: a link through a relay, or in tests a pipe.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::identity::tame;
use super::ticket::Ticket;
use crate::platform::{Frame, Instant, Notice, Relay, Socket};

const PING: Duration = Duration::from_secs(1);
/// A relay that says nothing for this long is connected to afresh.
const SILENCE: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_secs(1);

pub(crate) enum Heard {
    /// The relay is there, and the other player is not.
    Alone,
    /// Both are there. What either sent before may have been lost.
    Together,
    Bytes(Vec<u8>),
    /// The relay cannot be reached, for this reason. It is being tried again.
    Down(String),
    /// The relay has sent this player away.
    Refused(String),
}

pub(crate) trait Wire {
    fn send(&mut self, bytes: Vec<u8>);
    fn receive(&mut self) -> Option<Heard>;
}

pub(super) struct Link {
    url: String,
    socket: Option<Socket>,
    /// When the relay was last heard, or the socket was opened or lost.
    since: Instant,
    last_ping: Instant,
    _hosted: Option<Relay>,
}

impl Link {
    /// Connects to a ticket's room, after starting its relay if that is this player's to run.
    pub fn open(ticket: &Ticket) -> Result<Self, String> {
        let port = ticket.invitation.own_port;
        let listen = |port| {
            Relay::listen(&format!("0.0.0.0:{port}")).map_err(|error| {
                format!("This machine cannot host on port {port}: {error}. Close any other game that is hosting.")
            })
        };
        let relay = port.map_or(ticket.invitation.relay.clone(), |port| format!("ws://127.0.0.1:{port}"));
        let (url, hosted) =
            (format!("{relay}/{}?key={}", ticket.invitation.code, ticket.key), port.map(listen).transpose()?);
        Ok(Self {
            socket: Some(Socket::open(&url)),
            url,
            since: Instant::now(),
            last_ping: Instant::now(),
            _hosted: hosted,
        })
    }

    fn lose(&mut self, why: String) -> Option<Heard> {
        (self.socket, self.since) = (None, Instant::now());
        Some(Heard::Down(why))
    }
}

impl Wire for Link {
    fn send(&mut self, bytes: Vec<u8>) {
        if let Some(socket) = &mut self.socket {
            socket.send(Frame::Binary(bytes));
        }
    }

    fn receive(&mut self) -> Option<Heard> {
        let now = Instant::now();
        if self.socket.is_none() && now - self.since >= RETRY {
            (self.socket, self.since) = (Some(Socket::open(&self.url)), now);
        }
        let socket = self.socket.as_mut()?;
        if now - self.last_ping >= PING {
            // A player who has not been asking, as in a hidden tab, has no cause to expect an answer.
            self.since = if now - self.last_ping > 2 * PING { now } else { self.since };
            self.last_ping = now;
            socket.send(Frame::Text(String::new()));
        }
        let frame = match socket.receive() {
            Ok(Some(frame)) => frame,
            Ok(None) if now - self.since < SILENCE => return None,
            Ok(None) => return self.lose("it does not answer".to_owned()),
            Err(why) => return self.lose(why),
        };
        self.since = now;
        match frame {
            Frame::Binary(bytes) => Some(Heard::Bytes(bytes)),
            Frame::Text(text) => match serde_json::from_str(&text) {
                Ok(Notice::Alone) => Some(Heard::Alone),
                Ok(Notice::Together) => Some(Heard::Together),
                Ok(Notice::Pong) => None,
                Ok(Notice::Refused(why)) => Some(Heard::Refused(tame(&why))),
                Err(_) => Some(Heard::Refused("What answers at that address is not a Trellis relay.".to_owned())),
            },
        }
    }
}

/// One end of a wire in memory.
#[derive(Clone)]
pub(crate) struct Pipe {
    /// What waits to be heard at each end.
    queues: Rc<RefCell<[VecDeque<Heard>; 2]>>,
    end: usize,
}

impl Pipe {
    /// The end of a player who is alone so far.
    pub fn new() -> Self {
        Self { queues: Rc::new(RefCell::new([[Heard::Alone].into(), [].into()])), end: 0 }
    }

    /// The other end, for a player who has just come.
    pub fn join(&self) -> Self {
        let mut queues = self.queues.borrow_mut();
        queues[1 - self.end].clear();
        queues.iter_mut().for_each(|queue| queue.push_back(Heard::Together));
        Self { queues: self.queues.clone(), end: 1 - self.end }
    }

    /// Tells the other end that this one has gone.
    pub fn hang_up(&self) {
        self.queues.borrow_mut()[1 - self.end].push_back(Heard::Alone);
    }
}

impl Wire for Pipe {
    fn send(&mut self, bytes: Vec<u8>) {
        self.queues.borrow_mut()[1 - self.end].push_back(Heard::Bytes(bytes));
    }

    fn receive(&mut self) -> Option<Heard> {
        self.queues.borrow_mut()[self.end].pop_front()
    }
}
