//! The relay: it pairs two players by a room's code and passes their frames on. It reads none of them, and stores nothing.
//!
//! A player connects to `/CODE?key=KEY`. The first two keys own a room's seats until both players have gone.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tungstenite::handshake::server::{Request, Response};
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::{Error, Message, WebSocket};

use super::socket::{MOST_FRAME_BYTES, limits};
use crate::platform::frames::{Notice, is_code};

const MOST_ROOMS: usize = 400;
/// Of those that have not taken a seat yet, too. With the rooms, this stays under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 900;
const MOST_FROM_ONE_ADDRESS: usize = 32;
/// A faster sender is slowed down. Each frame counts as at least `LEAST_FRAME_COST` bytes.
const BYTES_A_SECOND: f64 = 512.0 * 1024.0;
const LEAST_FRAME_COST: usize = 128;
const TO_TAKE_A_SEAT: Duration = Duration::from_secs(10);
const IDLE: Duration = Duration::from_secs(120);
const LONGEST_ALONE: Duration = Duration::from_secs(30 * 60);
/// A player who takes nothing in for this long is dropped.
const LONGEST_WRITE: Duration = Duration::from_secs(5);

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A connection that its own thread reads, and that the other player's thread writes to as well.
#[derive(Clone)]
struct Line(Arc<(TcpStream, Mutex<()>)>);

impl Read for Line {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0.0).read(buffer)
    }
}

impl Write for Line {
    /// Each write is whole, so two threads' frames never mix.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _turn = lock(&self.0.1);
        (&self.0.0).write_all(bytes).inspect_err(|_| self.close()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Line {
    fn send(&self, kind: Data, payload: Vec<u8>) {
        let mut bytes = Vec::new();
        Frame::message(payload, OpCode::Data(kind), true).format(&mut bytes).ok();
        self.clone().write_all(&bytes).ok();
    }

    fn tell(&self, notice: &Notice) {
        self.send(Data::Text, serde_json::to_vec(notice).unwrap_or_default());
    }

    fn close(&self) {
        self.0.0.shutdown(Shutdown::Both).ok();
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Each seat's key, with its player's connection if there is one.
type Room = Vec<(String, Option<Line>)>;

#[derive(Default)]
struct State {
    rooms: HashMap<String, Room>,
    /// Every connection, with where it comes from and, until it has a seat, since when.
    lines: Vec<(Line, IpAddr, Option<Instant>)>,
}

impl State {
    fn other(&self, code: &str, key: &str) -> Option<Line> {
        self.rooms.get(code)?.iter().find(|(own, _)| own != key)?.1.clone()
    }

    fn seat(&mut self, line: &Line, from: IpAddr, code: &str, key: &str) -> Result<(), &'static str> {
        self.lines.iter_mut().filter(|(own, ..)| own.is(line)).for_each(|entry| *entry = (line.clone(), from, None));
        if !is_code(code) || !is_code(key) {
            return Err("That is no room's code.");
        } else if self.is_crowded(from) {
            return Err("The relay has too many connections from your address.");
        } else if self.rooms.len() >= MOST_ROOMS && !self.rooms.contains_key(code) {
            return Err("The relay is full. Try again later.");
        }
        let room = self.rooms.entry(code.to_owned()).or_default();
        match room.iter().position(|(own, _)| own == key) {
            Some(seat) => room[seat].1.replace(line.clone()).iter().for_each(Line::close),
            None if room.len() < 2 => room.push((key.to_owned(), Some(line.clone()))),
            None => return Err("That room is full."),
        }
        Ok(())
    }

    /// This machine's own connections are not counted, as all of a proxy's come from there.
    fn is_crowded(&self, from: IpAddr) -> bool {
        !from.is_loopback() && self.lines.iter().filter(|(_, own, _)| *own == from).count() > MOST_FROM_ONE_ADDRESS
    }

    /// Returns whether the seat was still this connection's.
    fn unseat(&mut self, line: &Line, code: &str) -> bool {
        let Some(room) = self.rooms.get_mut(code) else { return false };
        let was_seated = room.iter_mut().any(|(_, own)| own.take_if(|own| own.is(line)).is_some());
        if room.iter().all(|(_, own)| own.is_none()) {
            self.rooms.remove(code);
        }
        was_seated
    }
}

/// Passes one player's frames on until they go, or returns why they are sent away.
fn pass_on(socket: &mut WebSocket<Line>, other: impl Fn() -> Option<Line>) -> Result<(), &'static str> {
    let (mut paid_until, mut last_together) = (Instant::now(), Instant::now());
    loop {
        let message = match socket.read() {
            Ok(message) => message,
            Err(Error::Capacity(_)) => return Err("A message was over 64 KiB, which is the limit."),
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Ok(());
            }
            Err(Error::Io(_) | Error::ConnectionClosed | Error::AlreadyClosed) => return Ok(()),
            Err(_) => return Err("What was sent is not a WebSocket message."),
        };
        let (now, cost) = (Instant::now(), message.len().clamp(LEAST_FRAME_COST, MOST_FRAME_BYTES));
        match (message, other().inspect(|_| last_together = now)) {
            _ if now - last_together > LONGEST_ALONE => return Err("Nobody has come in 30 minutes."),
            (Message::Binary(bytes), Some(other)) => other.send(Data::Binary, bytes.into()),
            (Message::Text(_), _) => socket.get_ref().tell(&Notice::Pong),
            _ => {}
        }
        paid_until = paid_until.max(now) + Duration::from_secs_f64(cost as f64 / BYTES_A_SECOND);
        std::thread::sleep((paid_until - now).saturating_sub(Duration::from_secs(1)));
    }
}

fn serve(state: &Mutex<State>, line: &Line, mut from: IpAddr) {
    let (mut code, mut key) = (String::new(), String::new());
    #[allow(clippy::result_large_err, reason = "tungstenite sets the callback's type")]
    let read_request = |request: &Request, response: Response| {
        code = request.uri().path().rsplit('/').next().unwrap_or_default().to_ascii_uppercase();
        key = request.uri().query().and_then(|query| query.strip_prefix("key=")).unwrap_or_default().to_owned();
        // A proxy on this machine adds the address that it serves at the end.
        let forwarded = request.headers().get_all("x-forwarded-for").iter().next_back().filter(|_| from.is_loopback());
        from = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()).unwrap_or(from);
        Ok(response)
    };
    let Ok(mut socket) = tungstenite::accept_hdr_with_config(line.clone(), read_request, Some(limits())) else {
        return;
    };
    let (seated, other) = (lock(state).seat(line, from, &code, &key), || lock(state).other(&code, &key));
    let served = seated.and_then(|()| {
        match other() {
            Some(other) => [line, &other].iter().for_each(|line| line.tell(&Notice::Together)),
            None => line.tell(&Notice::Alone),
        }
        pass_on(&mut socket, other)
    });
    served.unwrap_or_else(|why| line.tell(&Notice::Refused(why.to_owned())));
    let was_seated = lock(state).unseat(line, &code);
    other().filter(|_| was_seated).inspect(|other| other.tell(&Notice::Alone));
    // Closing with bytes unread would reset the connection, and could lose the reason on its way.
    line.0.0.shutdown(Shutdown::Write).ok();
    line.0.0.set_read_timeout(Some(LONGEST_WRITE)).ok();
    io::copy(&mut line.clone().take(4 * MOST_FRAME_BYTES as u64), &mut io::sink()).ok();
}

fn admit(state: &Arc<Mutex<State>>, stream: TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IDLE))?;
    stream.set_write_timeout(Some(LONGEST_WRITE))?;
    let (from, line) = (stream.peer_addr()?.ip(), Line(Arc::new((stream, Mutex::default()))));
    {
        let mut state = lock(state);
        let is_late = |since: &Option<Instant>| since.is_some_and(|since| since.elapsed() > TO_TAKE_A_SEAT);
        state.lines.iter().filter(|(.., since)| is_late(since)).for_each(|(line, ..)| line.close());
        if state.lines.len() >= MOST_CONNECTIONS || state.is_crowded(from) {
            return Ok(());
        }
        state.lines.push((line.clone(), from, Some(Instant::now())));
    }
    let forget = |state: &Mutex<State>, line: &Line| lock(state).lines.retain(|(own, ..)| !own.is(line));
    let (shared, own) = (state.clone(), line.clone());
    let work = move || {
        serve(&shared, &own, from);
        forget(&shared, &own);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).map(drop).inspect_err(|_| forget(state, &line))
}

/// A relay on threads of its own. Once this is dropped, nobody new gets in.
pub struct Relay {
    address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
}

impl Relay {
    /// Starts listening at an address such as `127.0.0.1:7464`.
    pub fn listen(address: &str) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        let relay = Self { address: listener.local_addr()?, is_stopped: Arc::default() };
        let (is_stopped, state) = (relay.is_stopped.clone(), Arc::default());
        std::thread::spawn(move || {
            for stream in listener.incoming().take_while(|_| !is_stopped.load(Ordering::Relaxed)) {
                // The usual cause is having no file or thread to spare, which trying again at once would not mend.
                if stream.and_then(|stream| admit(&state, stream)).is_err() {
                    std::thread::sleep(Duration::from_millis(10));
                }
            }
        });
        Ok(relay)
    }

    /// The `ws://` address at which others reach it.
    pub fn url(&self) -> String {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or_else(own_address);
        format!("ws://{}", SocketAddr::new(ip, self.address.port()))
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        // The listener looks at that only when someone knocks.
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
        TcpStream::connect((ip, self.address.port())).ok();
    }
}

/// This machine's address on its network.
pub(crate) fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable =
        interfaces.filter(|own| own.is_oper_up() && own.ip().is_ipv4() && !own.is_loopback() && !own.is_link_local());
    // A home's network is nearly always 192.168, and the others are more often a container's or a VPN's.
    let rank = |ip: &IpAddr| !ip.to_string().starts_with("192.168.");
    usable.map(|own| own.ip()).min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST.into())
}
