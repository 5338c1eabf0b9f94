//! What a script may declare, read and write right now. This file alone decides; the rest of the engine asks it.

use std::cell::{Cell, OnceCell};

use mlua::{Function, Lua, Result, Table};

/// What the VM is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// Each package's `main`, and all that it requires, is running for the first time.
    LoadingRules,
    /// Each package's `app` is.
    LoadingScreens,
    /// A script that a driver names is, in place of the screens. It may add rules, as a test does.
    LoadingDriver,
    /// A run's start, a command or a tick.
    Step,
    /// The rules answer a question: a check, a view, a report, a migration.
    Query,
    /// A bot thinks.
    Bot,
    /// A value is worked out that must be the same whenever it is asked for, as by `data.memo`.
    Constant,
    /// A frame, a profile command or a close hook.
    Screens,
    /// A script that may change the world by hand: a test's case, a console line, or a preview on its copy.
    Direct,
    /// Only the engine's own code runs.
    Engine,
}

const ALL: [Phase; 10] = {
    use Phase::*;
    [LoadingRules, LoadingScreens, LoadingDriver, Step, Query, Bot, Constant, Screens, Direct, Engine]
};

impl Phase {
    /// Whether systems, commands, listeners and all else that is part of a run may be declared.
    fn declares_rules(self) -> bool {
        matches!(self, Self::LoadingRules | Self::LoadingDriver)
    }

    /// Whether views, the frame and all else that is no part of a run may be declared.
    fn declares_screens(self) -> bool {
        self.declares_rules() || self == Self::LoadingScreens
    }

    /// Whether the world can be seen. If not, scripts see an empty one.
    fn reads_world(self) -> bool {
        self.writes_world() || self.locks_world()
    }

    fn writes_world(self) -> bool {
        matches!(self, Self::Step | Self::Direct | Self::Engine)
    }

    /// Whether the world's tables are made read-only, so that a write fails at its own line.
    fn locks_world(self) -> bool {
        matches!(self, Self::Query | Self::Screens)
    }

    /// Whether the code is the rules' own, which must do the same in play, in `sim` and in a replay. It reaches no
    /// view, input or screen's module, and walks tables only in a fixed order.
    pub fn is_rules(self) -> bool {
        matches!(self, Self::LoadingRules | Self::Step | Self::Query | Self::Bot | Self::Constant)
    }

    /// Whether the script may send commands, read the profile and reach storage.
    pub fn drives_run(self) -> bool {
        matches!(self, Self::Screens | Self::Direct)
    }

    /// What to do instead, for a script that tried to change what it may not.
    fn advice(self) -> &'static str {
        match self {
            Self::LoadingRules | Self::LoadingScreens | Self::LoadingDriver => {
                "there is no world while scripts load, and content and what the rules hold are frozen; use a Patch in \
                 RON, rules.wrap or data.copy, and change the world in `start`, a command or a system"
            }
            Self::Step | Self::Direct | Self::Engine => {
                "content, globals and the tables of the rules' modules are frozen, as no save holds them; keep state \
                 in world.resource and a cache in data.memo or world.cache, or change a data.copy"
            }
            Self::Query => {
                "a check, view or report cannot change the world or what modules hold; do this in `apply` or a system, \
                 or keep a cache in data.memo or world.cache"
            }
            Self::Bot => {
                "a bot knows only the game's view, acts only through turn.send, and keeps notes in turn.memory"
            }
            Self::Constant => "what data.memo keeps can depend only on its arguments and content; use world.cache",
            Self::Screens => {
                "screens cannot change the world, the profile, content or what the rules' modules hold; send a \
                 command with run.send or profile.send, or change a data.copy"
            }
        }
    }

    /// The form in which `luau/base/live.luau` reads it.
    fn to_table(self, lua: &Lua, is_guarded: bool) -> Result<Table> {
        let table = lua.create_table_from([
            ("declares_rules", self.declares_rules() || (self.declares_screens() && !is_guarded)),
            ("declares_screens", self.declares_screens()),
            ("reads_world", self.reads_world()),
            ("writes_world", self.writes_world()),
            ("locks_world", self.locks_world() && is_guarded),
            ("reads_view", !self.is_rules()),
            ("drives_run", self.drives_run()),
        ])?;
        table.raw_set("advice", self.advice()).map(|()| table)
    }
}

/// One VM's phase, kept in step with its Luau half.
pub(crate) struct Phases {
    is_guarded: bool,
    /// `None` between calls.
    current: Cell<Option<Phase>>,
    /// The phase that Luau was last told of. It is told only of a change, so a run of ticks never locks the world.
    told: Cell<Option<Phase>>,
    build: Cell<Option<u32>>,
    builds: Cell<u32>,
    /// Luau's `live.enter`, and its argument for each phase.
    luau: OnceCell<(Function, Vec<Table>)>,
}

impl Phases {
    /// See `Loaded::is_guarded`.
    pub fn new(is_guarded: bool) -> Self {
        let (current, told, build, builds, luau) = Default::default();
        Self { is_guarded, current, told, build, builds, luau }
    }

    pub fn connect(&self, lua: &Lua, enter: Function) -> Result<()> {
        let tables = ALL.iter().map(|phase| phase.to_table(lua, self.is_guarded)).collect::<Result<_>>()?;
        self.luau.get_or_init(|| (enter, tables));
        Ok(())
    }

    pub fn current(&self) -> Phase {
        self.current.get().unwrap_or(Phase::Engine)
    }

    pub fn is_guarded(&self) -> bool {
        self.is_guarded
    }

    /// While constants are being built (the rules load, or a memo is worked out), a number for that one build.
    pub fn build(&self) -> Option<u32> {
        self.build.get()
    }

    fn tell_luau(&self, phase: Phase) -> Result<()> {
        if let Some((enter, tables)) = self.luau.get().filter(|_| self.told.get() != Some(phase)) {
            self.told.set(None);
            enter.call::<()>(&tables[phase as usize])?;
            self.told.set(Some(phase));
        }
        Ok(())
    }

    /// Does some work in a phase, and goes back to the one before.
    pub fn during<R>(&self, phase: Phase, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let is_build = self.is_guarded && matches!(phase, Phase::LoadingRules | Phase::Constant);
        let build = is_build.then(|| self.builds.replace(self.builds.get().wrapping_add(1)));
        let (outer, outer_build) = (self.current.replace(Some(phase)), self.build.replace(build));
        let result = self.tell_luau(phase).and_then(|()| work());
        self.current.set(outer);
        self.build.set(outer_build);
        let restored = outer.map_or(Ok(()), |outer| self.tell_luau(outer));
        result.and_then(|result| restored.map(|()| result))
    }
}
