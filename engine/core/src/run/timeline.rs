//! A run's history: a snapshot now and then, and every command. A *step* is one tick or one command, and a *position*
//! counts steps.

use serde::{Deserialize, Serialize};

use crate::state::{Snapshot, deflate, inflate};
use crate::vm::Rules;

/// A seek replays at most this much game time, or this many commands.
const KEYFRAME_SECONDS: u64 = 5;
const KEYFRAME_COMMANDS: usize = 32;
/// Past this, every other keyframe is let go.
const KEYFRAME_BYTES: usize = 128 << 20;

/// Why an epoch began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The run started.
    Start,
    /// A save was loaded.
    Load,
    /// The rules or content changed.
    Reload,
    /// The world was changed by hand.
    Edit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub ticks: u64,
    pub commands: usize,
}

impl Moment {
    pub fn position(self) -> u64 {
        self.ticks.saturating_add(self.commands as u64)
    }
}

#[derive(Clone)]
pub(crate) struct Command {
    /// How many ticks had run before it.
    pub tick: u64,
    pub name: String,
    pub args: Snapshot,
}

/// A world, compressed.
#[derive(Clone)]
pub(crate) struct Keyframe {
    pub at: Moment,
    pub packed: std::sync::Arc<[u8]>,
}

impl Keyframe {
    pub fn new(at: Moment, world: &Snapshot) -> Self {
        Self { at, packed: deflate(world.bytes()).into() }
    }

    pub fn world(&self) -> Snapshot {
        Snapshot::from_bytes(inflate(&self.packed).unwrap_or_default())
    }
}

/// A stretch of the run under one set of rules.
#[derive(Clone)]
pub(crate) struct Epoch {
    pub cause: Cause,
    pub rules: Rules,
    pub opening: Keyframe,
    pub keyframes: Vec<Keyframe>,
    /// The world's hash at rising positions.
    pub hashes: Vec<(u64, u64)>,
}

pub(crate) enum Step {
    Tick,
    Command(Command),
    /// The next epoch begins here.
    Epoch,
    End,
}

/// What had followed a moment, before an edit was made there.
#[derive(Clone)]
pub(crate) struct Future {
    pub from: Moment,
    pub commands: Vec<Command>,
    pub end: Moment,
}

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Tells runs apart in the profile's record of what it has paid.
    pub run_id: u64,
    /// Whose screen it was played at.
    pub player: u8,
    pub future: Option<Future>,
    /// The seed and set-up, unless the run came from a save.
    pub start: Option<(u64, Snapshot)>,
    pub epochs: Vec<Epoch>,
    pub commands: Vec<Command>,
    pub end: Moment,
    /// Where the live world is: the end, unless it has been wound back.
    pub now: Moment,
    pub epoch: usize,
}

impl Timeline {
    pub fn new(run_id: u64, start: Option<(u64, Snapshot)>, rules: Rules, world: &Snapshot) -> Self {
        let (cause, zero) = (if start.is_some() { Cause::Start } else { Cause::Load }, Moment::default());
        let mut timeline = Self {
            run_id,
            player: 1,
            future: None,
            start,
            epochs: Vec::new(),
            commands: Vec::new(),
            end: zero,
            now: zero,
            epoch: 0,
        };
        timeline.begin_epoch(cause, rules, world);
        timeline
    }

    pub fn is_wound_back(&self) -> bool {
        self.now != self.end || self.epoch + 1 < self.epochs.len()
    }

    /// Lets go of whatever followed the present.
    pub fn cut(&mut self) {
        if !self.is_wound_back() {
            return;
        }
        let position = self.now.position();
        self.epochs.truncate(self.epoch + 1);
        self.commands.truncate(self.now.commands);
        self.end = self.now;
        let epoch = &mut self.epochs[self.epoch];
        epoch.keyframes.retain(|keyframe| keyframe.at.position() <= position);
        epoch.hashes.retain(|(at, _)| *at <= position);
    }

    /// Like `cut`, but keeps the commands that followed, to be offered again.
    pub fn set_future_aside(&mut self) {
        if self.now != self.end {
            self.future =
                Some(Future { from: self.now, commands: self.commands[self.now.commands..].to_vec(), end: self.end });
        }
        self.cut();
    }

    pub fn begin_epoch(&mut self, cause: Cause, rules: Rules, world: &Snapshot) {
        self.set_future_aside();
        // An epoch in which nothing happened leaves nothing to go back to.
        let empty = self.epochs.pop_if(|last| self.epoch > 0 && last.opening.at == self.now);
        let cause = if empty.is_some_and(|empty| empty.cause == Cause::Edit) { Cause::Edit } else { cause };
        let (opening, hashes) = (Keyframe::new(self.now, world), vec![(self.now.position(), world.hash())]);
        self.epochs.push(Epoch { cause, rules, opening, keyframes: Vec::new(), hashes });
        self.epoch = self.epochs.len() - 1;
    }

    /// Adds a command, or a tick, at the present.
    pub fn record(&mut self, command: Option<(&str, &Snapshot)>) {
        self.cut();
        match command {
            Some((name, args)) => {
                self.commands.push(Command { tick: self.now.ticks, name: name.to_owned(), args: args.clone() });
                self.now.commands += 1;
            }
            None => self.now.ticks += 1,
        }
        self.end = self.now;
    }

    /// Lets go of the step that was just recorded.
    pub fn forget_last(&mut self) {
        let after_tick = self.now.ticks;
        if self.commands.last().is_some_and(|last| last.tick == after_tick) {
            self.now.commands -= 1;
        } else {
            self.now.ticks = after_tick.saturating_sub(1);
        }
        self.cut();
    }

    /// What was recorded after the present.
    pub fn next(&self) -> Step {
        if self.epochs.get(self.epoch + 1).is_some_and(|next| next.opening.at.position() <= self.now.position()) {
            return Step::Epoch;
        }
        match self.commands.get(self.now.commands) {
            Some(command) if command.tick <= self.now.ticks => Step::Command(command.clone()),
            _ if self.now.ticks < self.end.ticks => Step::Tick,
            _ => Step::End,
        }
    }

    /// Whether a keyframe is due once one more command, or one more tick, has been taken.
    pub fn wants_keyframe(&self, tick_rate: u32, after_command: bool) -> bool {
        let (epoch, position) = (&self.epochs[self.epoch], self.now.position());
        let last =
            epoch.keyframes.iter().rfind(|keyframe| keyframe.at.position() <= position).unwrap_or(&epoch.opening).at;
        if after_command {
            self.now.commands + 1 >= last.commands + KEYFRAME_COMMANDS
        } else {
            (self.now.ticks + 1).is_multiple_of(KEYFRAME_SECONDS * u64::from(tick_rate))
        }
    }

    pub fn add_keyframe(&mut self, world: &Snapshot, seekable: bool) {
        let keyframes = &mut self.epochs[self.epoch].keyframes;
        if keyframes.last().is_some_and(|last| last.at.position() >= self.now.position()) {
            return;
        } else if !seekable {
            *keyframes = vec![Keyframe { at: self.now, packed: Default::default() }];
            return;
        }
        keyframes.push(Keyframe::new(self.now, world));
        let all = self.epochs.iter().flat_map(|epoch| &epoch.keyframes);
        if all.map(|keyframe| keyframe.packed.len()).sum::<usize>() > KEYFRAME_BYTES {
            for epoch in &mut self.epochs {
                let mut left = epoch.keyframes.len();
                epoch.keyframes.retain(|_| {
                    left -= 1;
                    left % 2 == 0
                });
            }
        }
    }

    pub fn add_hash(&mut self, hash: u64) {
        let (position, hashes) = (self.now.position(), &mut self.epochs[self.epoch].hashes);
        if hashes.last().is_none_or(|(at, _)| *at < position) {
            hashes.push((position, hash));
        }
    }

    /// The hash that the run had at the present, if one was taken.
    pub fn recorded_hash(&self) -> Option<u64> {
        let hashes = &self.epochs[self.epoch].hashes;
        hashes.binary_search_by_key(&self.now.position(), |(at, _)| *at).ok().map(|index| hashes[index].1)
    }

    /// The last epoch that had begun by a position.
    pub fn epoch_at(&self, position: u64) -> usize {
        self.epochs.iter().rposition(|epoch| epoch.opening.at.position() <= position).unwrap_or(0)
    }

    /// The last snapshot of an epoch that is not after a position.
    pub fn keyframe_before(&self, epoch: usize, position: u64) -> &Keyframe {
        let epoch = &self.epochs[epoch];
        let kept = |keyframe: &&Keyframe| keyframe.at.position() <= position && !keyframe.packed.is_empty();
        epoch.keyframes.iter().rfind(kept).unwrap_or(&epoch.opening)
    }

    /// The position just after a tick, before the commands that followed it.
    pub fn position_of_tick(&self, tick: u64) -> u64 {
        let tick = tick.min(self.end.ticks);
        tick + self.commands.partition_point(|command| command.tick < tick) as u64
    }

    pub fn bytes(&self) -> usize {
        let keyframes = self.epochs.iter().flat_map(|epoch| epoch.keyframes.iter().chain([&epoch.opening]));
        let commands = self.commands.iter().map(|command| size_of::<Command>() + command.args.bytes().len());
        keyframes.map(|keyframe| keyframe.packed.len()).chain(commands).sum()
    }
}
