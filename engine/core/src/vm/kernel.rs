//! Every call from Rust into Luau, declared once with its types and the phase that it runs in.
//! `luau/kernel/kernel.luau` is the other half.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{FromLua, Function, IntoLua, Lua, MultiValue, Result, Table, Value};

use super::limits::Limits;
use super::phase::{Phase, Phases};
use crate::state::{Data, Snapshot};

/// A whole world, checked to be data that comes back from a save as it was.
pub(crate) struct World(pub Snapshot);

impl FromLua for World {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Snapshot::of_world(lua, value).map(Self)
    }
}

/// A profile command that a step has asked for. `key` keeps it from being paid twice in one run.
pub(crate) struct Award {
    pub key: String,
    pub command: String,
    pub args: Snapshot,
}

impl FromLua for Award {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let award = Table::from_lua(value, lua)?;
        Ok(Self { key: award.get("key")?, command: award.get("name")?, args: award.get("args")? })
    }
}

/// Who the run's events are kept for.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Nobody,
    Screens,
    /// The driver's own script, during a stretch that the screens skip.
    Driver,
}

impl IntoLua for Audience {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        ["nobody", "screens", "driver"][self as usize].into_lua(lua)
    }
}

/// The ids that some state holds, by kind, each with one place where it stands. Those of the kind "*" are strings in
/// state that declares no references, and may or may not be ids.
pub(crate) type Mentions = BTreeMap<String, BTreeMap<String, String>>;

/// What came of fitting a stored profile to the rules.
pub(crate) struct ProfileFindings {
    /// Why it cannot be used.
    pub faults: Vec<String>,
    /// What the game's repairs want the player told.
    pub notices: Vec<String>,
    /// The missing ids for which something has just been set aside.
    pub departed: Vec<String>,
    /// The ids for which something has come back.
    pub returned: Vec<String>,
}

impl FromLua for ProfileFindings {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let [faults, notices, departed, returned] =
            ["faults", "notices", "departed", "returned"].map(|key| table.get(key));
        Ok(Self { faults: faults?, notices: notices?, departed: departed?, returned: returned? })
    }
}

/// Declares each call as `PHASE fn name(arguments) -> Result`. `Any` stays in the caller's phase, and suits only a
/// quick call that runs no script.
macro_rules! calls {
    (@phase Any) => { None };
    (@phase $phase:ident) => { Some(Phase::$phase) };
    ($($(#[$doc:meta])* $phase:ident fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        /// One VM's entry points.
        pub(crate) struct Kernel {
            limits: Rc<Limits>,
            phases: Rc<Phases>,
            $($name: Function,)*
        }

        impl Kernel {
            pub(super) fn new(entries: &Table, limits: Rc<Limits>, phases: Rc<Phases>) -> Result<Self> {
                Ok(Self { limits, phases, $($name: entries.get(stringify!($name))?,)* })
            }

            /// Does some work in a phase, under the limits. The engine's own is not timed.
            pub fn during<R>(&self, phase: Phase, work: impl FnOnce() -> Result<R>) -> Result<R> {
                let work = || self.phases.during(phase, work);
                if phase == Phase::Engine { self.limits.call_untimed(work) } else { self.limits.call(work) }
            }

            $(
                $(#[$doc])*
                pub fn $name(&self, $($argument: $type),*) -> Result<$result> {
                    let call = || self.$name.call(($($argument,)*));
                    match calls!(@phase $phase) {
                        Some(phase) => self.during(phase, call),
                        None => self.limits.call(call),
                    }
                }
            )*
        }
    };
}

calls! {
    /// Finishes the declaring of renames, once all rules have loaded.
    Any fn settle_renames() -> ();
    /// Runs every `content.check`.
    Query fn check_content() -> ();
    /// Everything that the scripts have declared, in order.
    Any fn declarations() -> Data;
    /// The test cases that were declared, and the patches and the language that they all share.
    Any fn cases() -> (Vec<Table>, Data, Option<String>);

    /// Attaches a new world and has the game fill it.
    Step fn start(seed: f64, setup: Snapshot) -> Option<Vec<Award>>;
    /// Why a command would be refused.
    Query fn check(name: &str, args: Snapshot) -> Option<String>;
    /// Carries out a command that has passed its check.
    Step fn apply(name: &str, args: Snapshot) -> Option<Vec<Award>>;
    /// Runs a tick, unless the game stands still. Returns whether it ran.
    Step fn tick() -> (bool, Option<Vec<Award>>);

    Query fn is_ticking() -> bool;
    Query fn outcome() -> Option<String>;
    Query fn view(player: u8) -> Value;
    Query fn progress() -> Data;
    Query fn report() -> Data;
    /// An entity's stats, from every `game.explain`.
    Query fn explain(entity: u64) -> Vec<Table>;

    /// The attached world.
    Engine fn state() -> World;
    /// Replaces the attached world, or takes it away.
    Engine fn attach(world: Option<Snapshot>) -> ();
    /// The attached world itself, to give to `reattach`.
    Any fn attached() -> Table;
    /// Attaches a world that is to be thrown away, and so is never locked.
    Any fn attach_copy(world: impl IntoLua) -> ();
    Any fn reattach(instance: &Table) -> ();
    Any fn entity_count() -> usize;
    /// How many rows of bodies there are, and the names of their sprites.
    Any fn sprites() -> (usize, Vec<String>);

    /// Which fields have defaults under these rules.
    Any fn fields() -> Data;
    /// The first of the three stages in which a stored world is fitted to these rules. `fields` are as they were.
    Engine fn begin_adoption(world: Snapshot, fields: Data) -> Table;
    /// The second, which runs the migrations of the packages that the world was stored with.
    Query fn migrate(adoption: &Table, packages: BTreeMap<&str, bool>) -> ();
    /// The last. Returns the world, what was dropped from it, and why it cannot be played.
    Engine fn finish_adoption(adoption: &Table) -> (Table, Vec<String>, Vec<String>);
    /// The ids in a world that is not attached, or else in the one that is.
    Engine fn mentions(world: Option<&Table>) -> Mentions;

    /// The set-up for a bot's run.
    Query fn setup(seed: f64, options: BTreeMap<String, String>) -> Snapshot;
    /// The name of the bot that is wanted, or else of the game's best.
    Any fn find_bot(wanted: Option<&str>) -> String;
    /// Readies a bot for the attached run, and returns what `think` takes.
    Query fn seat_bot(name: &str, look: Function, send: Function, player: u8) -> Function;
    /// Has a bot think once. Returns how many ticks may pass before it thinks again.
    Bot fn think(bot: &Function) -> f64;

    /// Whether the game has opted in to online play. The four calls after this one need that.
    Any fn is_online() -> bool;
    /// A bot's entry.
    Query fn online_entry(seed: f64, options: BTreeMap<String, String>) -> Data;
    /// Why an entry is not legal.
    Query fn check_entry(entry: Snapshot) -> Option<String>;
    Query fn online_setup(seed: f64, first: Snapshot, second: Snapshot) -> Snapshot;
    /// The name of the command by which a player gives up.
    Any fn concession() -> String;

    /// Fits a stored profile to these rules, or makes a new one. It is known to have met the `certain` packages.
    Query fn adopt_profile(stored: Option<Snapshot>, loaded: Vec<String>, certain: Vec<String>) -> ProfileFindings;
    Any fn profile() -> Snapshot;
    /// Goes back to what `profile` returned.
    Any fn restore_profile(stored: Snapshot) -> ();
    Any fn profile_mentions() -> Mentions;
    Screens fn check_profile(name: &str, args: Snapshot) -> Option<String>;
    /// Returns the command's result, and whether it must be undone if it cannot be stored.
    Screens fn apply_profile(name: &str, args: Snapshot) -> (Value, bool);

    Screens fn frame(dt: f64) -> ();
    Any fn close_hook_count() -> usize;
    /// Runs one `app.on_close`, counted from 1.
    Screens fn run_close_hook(index: usize) -> ();
    Any fn views() -> Value;
    /// Takes over what `views` returned in another VM, or starts every view afresh.
    Any fn adopt_views(views: Option<Snapshot>) -> ();
    /// Returns the audience that there was, in the form that this takes.
    Any fn set_audience(audience: impl IntoLua) -> Value;
    Any fn forget_events() -> ();

    /// Calls a function that may change the world by hand.
    Direct fn run_directly(body: &Function) -> MultiValue;
    /// A value as text.
    Any fn show(value: Value) -> String;
    /// Starts noting calls afresh, and with an entity only those about it. It is for a VM that will be thrown away.
    Any fn begin_journal(entity: Option<u64>) -> ();
    Any fn take_journal() -> Data;
    Any fn set_profiling(on: bool) -> ();
    /// The timings gathered since the last call.
    Any fn take_samples() -> Data;
}
