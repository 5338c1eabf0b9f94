//! What the editor may see and do of a running game.

use mlua::{Error, MultiValue, Table, Value};
use trellis_content::{Diagnostic, Place};

use super::Session;
use crate::script::compile::compile;
use crate::snapshot::Snapshot;
use crate::timeline::{Cause, Step};
use crate::{Data, Declaration, Fault, LogLine};

/// The modules that a console line has without requiring them.
const CONSOLE_MODULES: [&str; 9] =
    ["world", "run", "rules", "content", "space", "statuses", "effects", "data", "random"];

/// Where the run stands. A position counts ticks and commands together.
#[derive(Clone, Debug)]
pub struct TimelineView {
    /// The position of the live world.
    pub position: u64,
    /// The furthest position reached.
    pub length: u64,
    /// The ticks run by `position`.
    pub tick: u64,
    /// The ticks run by `length`.
    pub last_tick: u64,
    /// The name of the last command before `position`.
    pub last_command: Option<String>,
    /// Each start, load, reload and edit.
    pub epochs: Vec<EpochMark>,
    /// The memory that the history takes.
    pub bytes: usize,
}

/// The beginning of an epoch.
#[derive(Clone, Copy, Debug)]
pub struct EpochMark {
    /// Where it began.
    pub position: u64,
    /// Why.
    pub cause: Cause,
}

/// One of an entity's stats, as the game explains it.
#[derive(Clone, Debug)]
pub struct Stat {
    /// Its name.
    pub name: String,
    /// What it comes to.
    pub value: f64,
    /// What made it.
    pub parts: Vec<Part>,
}

/// One contribution to a stat.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it is.
    pub label: String,
    /// How it counts, such as "base", "add" or "mul".
    pub op: String,
    /// Its number.
    pub amount: f64,
    /// Where it was written, and its path for `Content::at`.
    pub origin: Option<(Place, String)>,
}

/// The time spent in one system or hook.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The system, wrapper or listener.
    pub declaration: Declaration,
    /// Its time, with that of what it called.
    pub seconds: f64,
    /// How often it ran.
    pub calls: u64,
}

/// What the game holds.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Living entities.
    pub entities: usize,
    /// Script memory, garbage included.
    pub script_bytes: usize,
}

impl Session {
    /// The run's history, if there is a run.
    pub fn timeline(&self) -> Option<TimelineView> {
        self.host().timeline.borrow().as_ref().map(|timeline| TimelineView {
            position: timeline.now.position(),
            length: timeline.end.position(),
            tick: timeline.now.ticks,
            last_tick: timeline.end.ticks,
            last_command: timeline.commands[..timeline.now.commands].last().map(|command| command.name.clone()),
            epochs: timeline
                .epochs
                .iter()
                .map(|epoch| EpochMark { position: epoch.opening.at.position(), cause: epoch.cause })
                .collect(),
            bytes: timeline.bytes(),
        })
    }

    /// Goes to a position, under the rules that the run had there, and pauses. What came after is kept until a new
    /// tick, command or edit replaces it; play then goes on under the newest rules.
    pub fn seek(&mut self, position: u64) -> Result<(), Fault> {
        self.set_time_scale(0.0);
        self.scene.fault = None;
        self.go_to(position)
    }

    /// The position just after a tick.
    pub fn position_of_tick(&self, tick: u64) -> u64 {
        self.scene.machine.with_timeline(|timeline| timeline.position_of_tick(tick)).unwrap_or_default()
    }

    /// Pauses and takes one step: the recorded one if the timeline is wound back, else a new tick.
    pub fn step(&mut self) {
        self.set_time_scale(0.0);
        let machine = self.scene.machine.clone();
        let stepped = match machine.with_timeline(|timeline| (timeline.next(), timeline.now.position())) {
            Ok((Step::End, _)) | Err(_) => machine.step(1).map(drop).map_err(|error| machine.fault(&error)),
            Ok((_, position)) => self.go_to(position + 1),
        };
        self.note(stepped);
    }

    /// Scales the game's own speed: 0 pauses, 1 leaves it alone.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.host().time_scale.set(scale.clamp(0.0, 100.0));
    }

    /// See [`Self::set_time_scale`].
    pub fn time_scale(&self) -> f64 {
        self.host().time_scale.get()
    }

    /// Rises whenever the world is replaced from outside.
    pub fn generation(&self) -> u64 {
        self.host().generation.get()
    }

    fn world(&self) -> Option<Snapshot> {
        self.scene.machine.capture().ok().filter(|_| self.scene.machine.is_running())
    }

    /// A copy of the world: `components` (by name, then entity), `resources`, `entities`, `tick` and the rest.
    pub fn state(&self) -> Option<Data> {
        self.world().map(|world| world.to_data())
    }

    /// The world's hash.
    pub fn hash(&self) -> Option<u64> {
        self.world().map(|world| world.hash())
    }

    /// Changes the value under these keys of [`Self::state`], as an epoch of the timeline.
    pub fn edit(&mut self, keys: &[Data], value: Data) -> Result<(), Fault> {
        let machine = &self.scene.machine;
        let change = || {
            let mut state = machine.capture()?.to_data();
            let slot = keys.iter().try_fold(&mut state, |data, key| data.child_mut(key));
            *slot
                .filter(|_| machine.is_running())
                .ok_or_else(|| Error::runtime("that value is no longer in the world"))? = value;
            let adopted = machine.adopt(Snapshot::from_data(&state))?;
            adopted
                .faults
                .first()
                .map_or_else(|| machine.call("attach", adopted.state), |fault| Err(Error::runtime(fault)))
        };
        machine.edit(change).map_err(|error| machine.fault(&error))
    }

    /// Runs a line of Luau on the live world, and returns its results as text. It may change the world directly, which
    /// starts an epoch. `require` works as in the game's `main.luau`.
    pub fn eval(&mut self, source: &str) -> Result<String, Fault> {
        let machine = &self.scene.machine;
        let run = || {
            let game = machine
                .sources()
                .packages
                .iter()
                .position(|package| package.manifest.id == machine.sources().game().id);
            let environment = machine.modules().environment(machine, game.unwrap_or(0), "scripts/console.lua")?;
            for name in CONSOLE_MODULES {
                environment.raw_set(name, machine.engine_module(name)?)?;
            }
            let line = compile(machine, "console", &format!("return {source}"), environment.clone())
                .or_else(|_| compile(machine, "console", source, environment))?;
            let results: MultiValue = machine.call("meddle", line)?;
            let shown = results.into_iter().map(|value| machine.call("show", value));
            Ok(shown.collect::<mlua::Result<Vec<String>>>()?.join("\t"))
        };
        machine.edit(run).map_err(|error| machine.fault(&error))
    }

    /// An entity's stats, from the game's `game.explain`.
    pub fn explain(&self, entity: u64) -> Result<Vec<Stat>, Fault> {
        let machine = &self.scene.machine;
        let content = machine.loaded().content;
        let part = |part: Table| {
            let origin =
                machine.content_tables().locate(&content, &part.get::<Value>("entry")?, &part.get("field")?)?;
            Ok(Part { label: part.get("label")?, op: part.get("op")?, amount: part.get("amount")?, origin })
        };
        let stat = |stat: Table| {
            let parts = stat.get::<Vec<Table>>("parts")?.into_iter().map(part).collect::<mlua::Result<_>>()?;
            Ok(Stat { name: stat.get("name")?, value: stat.get("value")?, parts })
        };
        let stats =
            machine.call::<Vec<Table>>("explain", entity).and_then(|stats| stats.into_iter().map(stat).collect());
        stats.map_err(|error| machine.fault(&error))
    }

    /// Turns the timing of systems and hooks on or off, until the next reload.
    pub fn set_profiling(&mut self, on: bool) {
        self.scene.machine.call::<()>("set_profiling", on).ok();
    }

    /// The timings gathered since the last call.
    pub fn take_samples(&mut self) -> Vec<Sample> {
        let machine = &self.scene.machine;
        let sample = |sample: &Data| Sample {
            declaration: machine.declaration(sample.get("declaration")),
            seconds: sample.get("seconds").as_f64().unwrap_or_default(),
            calls: sample.get("calls").as_f64().unwrap_or_default() as u64,
        };
        machine.call::<Data>("take_samples", ()).unwrap_or_default().items().iter().map(sample).collect()
    }

    /// What the game holds now.
    pub fn usage(&self) -> Usage {
        let machine = &self.scene.machine;
        Usage {
            entities: machine.call("entity_count", ()).unwrap_or_default(),
            script_bytes: machine.lua().used_memory(),
        }
    }

    /// The latest lines printed, oldest first.
    pub fn log(&self) -> Vec<LogLine> {
        self.host().log.borrow().iter().cloned().collect()
    }

    /// The warnings about the rules now running.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.scene.machine.warnings()
    }

    /// Whether the game's own files come from disk, so that edits can be saved to them.
    pub fn is_editable(&self) -> bool {
        let game = self.scene.on_disk.package(&self.scene.on_disk.game().id);
        !self.scene.machine.is_watching()
            && game.is_some_and(|game| game.files.values().any(|file| file.disk.is_some()))
    }

    /// The places that this session works with.
    pub fn project(&self) -> &crate::Project {
        &self.project
    }
}
