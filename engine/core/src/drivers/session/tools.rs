//! What the editor may see and do of a running game.

use mlua::{Error, Table, Value};
use trellis_content::{Diagnostic, Place};

use super::compare::Comparison;
use super::sitting::Session;
use crate::bindings::Game;
use crate::drivers::editing::Editing;
use crate::run::{Cause, Origin, Step, Timeline, adopt};
use crate::state::{Data, Snapshot};
use crate::vm::{Declaration, Fault, LogLine, Vm};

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

/// Lets `change` alter the world by hand, and take steps too. Each change by hand becomes an epoch, and an error undoes
/// the one under way. That error goes to whoever made the edit, and does not pause the game.
fn edit<R>(game: &Game, change: impl FnOnce(&Vm) -> mlua::Result<R>) -> Result<R, Fault> {
    let (vm, editing) = (game.run().vm(), Editing::over(game.driver()));
    let make = || {
        editing.accept_world(game)?;
        let result = game.with_driver(editing.clone(), || change(&vm))?;
        if let Some(world) = editing.record_changes(game)? {
            // Attaching afresh drops whatever was derived from the world as it was.
            vm.kernel().attach(Some(world))?;
            game.run().note_replacement();
        }
        Ok(result)
    };
    make().map_err(|error| {
        game.take_failure();
        vm.fault(&game.run().undo().err().unwrap_or(error))
    })
}

impl Session {
    /// The run's history, if there is a run.
    pub fn timeline(&self) -> Option<TimelineView> {
        let view = |timeline: &Timeline| TimelineView {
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
        };
        self.game().run().timeline(view).ok()
    }

    /// Goes to a position, under the rules that the run had there, and pauses. What came after is kept until a new
    /// tick, command or edit replaces it; play then goes on under the newest rules.
    pub fn seek(&mut self, position: u64) -> Result<(), Fault> {
        self.set_time_scale(0.0);
        self.scene_mut().take_fault();
        self.scene().seek(position)
    }

    /// The position just after a tick.
    pub fn position_of_tick(&self, tick: u64) -> u64 {
        self.game().run().timeline(|timeline| timeline.position_of_tick(tick)).unwrap_or_default()
    }

    /// Pauses and takes one step: the recorded one if the timeline is wound back, else a new tick.
    pub fn step(&mut self) {
        self.set_time_scale(0.0);
        let game = self.game();
        let stepped = match game.run().timeline(|timeline| (timeline.next(), timeline.now.position())) {
            Ok((Step::End, _)) | Err(_) => game.driver().tick(game).map(drop).map_err(|error| self.vm().fault(&error)),
            Ok((_, position)) => self.scene().seek(position + 1),
        };
        self.scene_mut().note(stepped);
    }

    /// Starts comparing the whole run with what the newest rules make of its commands.
    pub fn compare(&self) -> Result<Comparison, Fault> {
        let timeline = self.game().run().timeline(Timeline::clone).map_err(|error| self.vm().fault(&error))?;
        Comparison::new(timeline, self.scene().latest().clone())
    }

    /// Scales the game's own speed: 0 pauses, 1 leaves it alone.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.game().pace().set_scale(scale.clamp(0.0, 100.0));
    }

    /// See [`Self::set_time_scale`].
    pub fn time_scale(&self) -> f64 {
        self.game().pace().scale()
    }

    /// Rises whenever the world is replaced from outside.
    pub fn generation(&self) -> u64 {
        self.game().run().generation()
    }

    fn world(&self) -> Option<Snapshot> {
        self.vm().capture().ok().filter(|_| self.game().run().is_active())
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
        self.scene().stay_offline()?;
        let mut state = self.state().unwrap_or_default();
        edit(self.game(), |vm| {
            let slot = keys.iter().try_fold(&mut state, |data, key| data.child_mut(key));
            *slot.ok_or_else(|| Error::runtime("that value is no longer in the world"))? = value;
            let adopted = adopt(vm, Snapshot::from_data(&state), &Origin::of(vm, vm.loaded())?)?;
            adopted
                .faults
                .first()
                .map_or_else(|| vm.kernel().attach(Some(adopted.world)), |fault| Err(Error::runtime(fault)))
        })
    }

    /// Runs a line of Luau on the live world, and returns its results as text. It may change the world directly, which
    /// starts an epoch. `require` works as in the game's `main.luau`.
    pub fn eval(&mut self, source: &str) -> Result<String, Fault> {
        self.scene().stay_offline()?;
        edit(self.game(), |vm| {
            let results = vm.kernel().run_directly(&vm.compile_line(source)?)?;
            let shown = results.into_iter().map(|value| vm.kernel().show(value));
            Ok(shown.collect::<mlua::Result<Vec<_>>>()?.join("\t"))
        })
    }

    /// An entity's stats, from the game's `game.explain`.
    pub fn explain(&self, entity: u64) -> Result<Vec<Stat>, Fault> {
        let vm = self.vm();
        let part = |part: Table| {
            let origin = vm.locate(&part.get::<Value>("entry")?, &part.get("field")?)?;
            Ok(Part { label: part.get("label")?, op: part.get("op")?, amount: part.get("amount")?, origin })
        };
        let stat = |stat: Table| {
            let parts = stat.get::<Vec<Table>>("parts")?.into_iter().map(part).collect::<mlua::Result<_>>()?;
            Ok(Stat { name: stat.get("name")?, value: stat.get("value")?, parts })
        };
        let stats = vm.kernel().explain(entity).and_then(|stats| stats.into_iter().map(stat).collect());
        stats.map_err(|error| vm.fault(&error))
    }

    /// Turns the timing of systems and hooks on or off, until the next reload.
    pub fn set_profiling(&mut self, on: bool) {
        self.vm().kernel().set_profiling(on).ok();
    }

    /// The timings gathered since the last call.
    pub fn take_samples(&mut self) -> Vec<Sample> {
        let vm = self.vm();
        let sample = |sample: &Data| Sample {
            declaration: vm.declaration(sample.get("declaration")),
            seconds: sample.get("seconds").as_f64().unwrap_or_default(),
            calls: sample.get("calls").as_f64().unwrap_or_default() as u64,
        };
        vm.kernel().take_samples().unwrap_or_default().items().iter().map(sample).collect()
    }

    /// What the game holds now.
    pub fn usage(&self) -> Usage {
        let vm = self.vm();
        Usage { entities: vm.kernel().entity_count().unwrap_or_default(), script_bytes: vm.lua().used_memory() }
    }

    /// The latest lines printed, oldest first.
    pub fn log(&self) -> Vec<LogLine> {
        self.game().log().lines()
    }

    /// The warnings about the rules now running.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.vm().diagnostics()
    }

    /// Whether the game's own files come from disk, so that edits can be saved to them.
    pub fn is_editable(&self) -> bool {
        let game = self.disk_sources().package(&self.disk_sources().game().id);
        !self.scene().is_replay() && game.is_some_and(|game| game.files.values().any(|file| file.disk.is_some()))
    }
}
