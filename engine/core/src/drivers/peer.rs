//! A bot in a room: what `trellis join --bot` runs, and a test's friend. It has the rules alone, and no profile.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::{Rc, Weak};
use std::time::Duration;

use mlua::{Error, Function, Result, Value};
use serde::Serialize;

use super::online::keep_evidence;
use crate::bindings::{arguments, run_of_rules};
use crate::online::{Ending, Invitation, Meeting, Stage, Table, Venue};
use crate::platform::{Folder, Instant, Storage, unique_number, write_file};
use crate::player::Replay;
use crate::run::{History, Run};
use crate::state::{Data, hex};
use crate::vm::{Fault, Loaded};

/// How long a bot sleeps while it waits, as fast as it can go and in real time.
const NAPS: (Duration, Duration) = (Duration::from_micros(200), Duration::from_millis(2));
/// A machine that was asleep has not been waiting.
const LONGEST_GAP: f64 = 1.0;

pub(super) struct Peer {
    run: Run,
    storage: Rc<dyn Storage>,
    pub meeting: RefCell<Meeting>,
    bot: String,
    options: BTreeMap<String, String>,
    /// The bot in its seat, with the id of the run, and the turn at which it thinks next.
    seated: RefCell<Option<(u64, Function)>>,
    next_thought: Cell<u64>,
    /// When the command that is on its way was posted, and the longest that any took to land.
    posted_at: Cell<Option<Instant>>,
    slowest_landing: Cell<Duration>,
}

impl Table for Peer {
    fn run(&self) -> &Run {
        &self.run
    }

    fn keep_evidence(&self) -> Option<String> {
        keep_evidence(&self.run, &*self.storage)
    }
}

impl Peer {
    pub fn new(
        loaded: Loaded,
        storage: Rc<dyn Storage>,
        room: Invitation,
        bot: Option<&str>,
        options: BTreeMap<String, String>,
    ) -> std::result::Result<Rc<Self>, Fault> {
        let run = run_of_rules(loaded, History::Hashes)?;
        let bot = run.vm().kernel().find_bot(bot).map_err(|error| run.vm().fault(&error))?;
        let meeting = Meeting::new(&run, storage.clone(), room, false)?.into();
        let (seated, next_thought, posted_at, slowest_landing) = Default::default();
        Ok(Rc::new(Self { run, storage, meeting, bot, options, seated, next_thought, posted_at, slowest_landing }))
    }

    /// Enters for the next run, unless it has.
    pub fn enter(&self, seed: u64) -> Result<()> {
        let mut meeting = self.meeting.borrow_mut();
        if matches!(meeting.stage(), Stage::Lobby | Stage::Over) && !meeting.readiness().0 {
            let entry = self.run.vm().kernel().online_entry(seed as f64, self.options.clone())?;
            meeting
                .ready(&self.run, entry)?
                .map_or(Ok(()), |why| Err(Error::runtime(format!("the bot's entry is refused: {why}"))))?;
        }
        Ok(())
    }

    fn seat(self: &Rc<Self>, player: u8) -> Result<Function> {
        let (vm, own) = (self.run.vm(), Rc::downgrade(self));
        let find = |own: &Weak<Self>| own.upgrade().ok_or_else(|| Error::runtime("the bot has left"));
        let viewer = own.clone();
        let look = vm.lua().create_function(move |_, ()| find(&viewer)?.run.vm().kernel().view(player))?;
        let send = vm.lua().create_function(move |lua, (name, args): (String, Value)| {
            let own = find(&own)?;
            let refusal = own.meeting.borrow_mut().post(&own.run, &name, arguments(lua, args)?.to_data())?;
            Ok((refusal.is_none(), refusal))
        })?;
        vm.kernel().seat_bot(&self.bot, look, send, player)
    }

    /// The bot waits for its commands to land before it thinks again, or it would repeat them.
    fn think(self: &Rc<Self>) -> Result<()> {
        let has_posted = || self.meeting.borrow().posted().next().is_some();
        let (player, turn) = (self.meeting.borrow().player(), self.meeting.borrow().turn());
        let Some(player) = player.filter(|_| !has_posted()) else { return Ok(()) };
        self.posted_at.take().inspect(|since| self.slowest_landing.update(|slowest| slowest.max(since.elapsed())));
        let run_id = self.run.timeline(|timeline| timeline.run_id)?;
        if self.seated.borrow().as_ref().is_none_or(|(own, _)| *own != run_id) {
            self.seated.replace(Some((run_id, self.seat(player)?)));
            self.next_thought.set(0);
        }
        if let Some((_, seated)) = self.seated.borrow().as_ref().filter(|_| turn >= self.next_thought.get()) {
            self.next_thought.set(turn.saturating_add((self.run.vm().kernel().think(seated)? as u64).max(1)));
            self.posted_at.set(has_posted().then(Instant::now));
        }
        Ok(())
    }

    /// Lets some seconds pass. If it is not to keep time, it takes every turn that it can. Returns whether it took any.
    pub fn pass(self: &Rc<Self>, seconds: f64, keeps_time: bool) -> Result<bool> {
        let (meeting, before) = (|| self.meeting.borrow_mut(), self.meeting.borrow().turn());
        let play = || {
            meeting().listen(&**self, seconds)?;
            if keeps_time {
                meeting().keep_time(&**self, seconds, || true)?;
            }
            self.think()?;
            while !keeps_time && meeting().take_turn(&**self)? {
                self.think()?;
            }
            Ok(meeting().turn() != before)
        };
        let played = play();
        meeting().speak();
        played
    }
}

/// What a bot is to do in a room.
pub struct Visit<'a> {
    /// The relay's address.
    pub relay: &'a str,
    /// The room's code.
    pub code: &'a str,
    /// The default is the game's best.
    pub bot: Option<&'a str>,
    /// The choices for its entry.
    pub options: BTreeMap<String, String>,
    /// Whether turns follow the clock. If not, they go as fast as the two players can.
    pub keeps_time: bool,
    /// Where its replay goes. The default is beside its ticket, under `data`.
    pub record: Option<&'a Path>,
    /// The game's data folder.
    pub data: &'a Path,
}

/// What came of a bot's run online.
#[derive(Serialize)]
pub struct Played {
    /// How it ended, as player 1 has it.
    pub outcome: Option<String>,
    /// The bot's seat.
    pub player: u8,
    /// How many ticks ran.
    pub ticks: u64,
    /// The final world's hash.
    pub hash: String,
    /// Why it was not played out, if it was not.
    pub concession: Option<String>,
    /// How many turns were due, and had to wait for the other player.
    pub stalls: u64,
    /// The longest that one of its commands took to land.
    pub slowest_landing_ms: u128,
    /// Where its replay is.
    pub replay: String,
}

/// Has a bot play one run in a room. If this is killed, doing the same again takes the run up where it was.
pub fn visit(loaded: Loaded, visit: Visit) -> std::result::Result<Played, Fault> {
    let room = Invitation::read(&format!("{}/{}", visit.relay, visit.code), &Venue::default())?;
    // Both players may be on this machine. Each takes the first folder that is free, as a killed one's is.
    let folder = |seat| visit.data.join("online").join(format!("{}-{seat}", room.code));
    let storage =
        Rc::new((1..=3).find_map(|seat| Folder::claim(folder(seat)).ok()).ok_or("That room is full.".to_owned())?);
    let peer = Peer::new(loaded, storage.clone(), room, visit.bot, visit.options)?;
    let (vm, mut last, mut player) = (peer.run.vm(), Instant::now(), 1);
    let (stage, fault) = (|| peer.meeting.borrow().stage(), |error| vm.fault(&error));
    peer.meeting.borrow_mut().connect();
    while !matches!(stage(), Stage::Over | Stage::Failed) {
        peer.enter(unique_number() % 1_000_000_000).map_err(fault)?;
        let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64().min(LONGEST_GAP);
        if !peer.pass(seconds, visit.keeps_time).map_err(fault)? {
            std::thread::sleep(if visit.keeps_time || stage() != Stage::Playing { NAPS.1 } else { NAPS.0 });
        }
        player = peer.meeting.borrow().player().unwrap_or(player);
    }
    let meeting = peer.meeting.borrow();
    let replay = visit.record.map_or_else(|| storage.shown("last.replay.json").into(), Path::to_owned);
    if peer.run.is_active() {
        let bytes = Replay::of(&peer.run, Data::Nil).map_err(fault)?.to_bytes()?;
        write_file(&replay, &bytes).map_err(|error| format!("{} cannot be written: {error}", replay.display()))?;
    }
    let concession = match meeting.ending() {
        Some(Ending::Finished) => None,
        Some(Ending::Conceded(why)) => Some(why.clone()),
        _ => return Err(meeting.message().unwrap_or_default().into()),
    };
    Ok(Played {
        outcome: peer.run.outcome().map_err(fault)?,
        player,
        ticks: peer.run.timeline(|timeline| timeline.now.ticks).map_err(fault)?,
        hash: hex(vm.capture().map_err(fault)?.hash()),
        concession,
        stalls: meeting.stalls.0,
        slowest_landing_ms: peer.slowest_landing.get().as_millis(),
        replay: replay.display().to_string(),
    })
}
