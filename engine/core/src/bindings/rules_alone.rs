//! Runs that have no screens, profile or storage: what bots play, and what a replay is checked in.

use std::rc::Rc;

use mlua::{Error, Function, Lua, Table};
use trellis_content::Diagnostic;

use crate::player::Replay;
use crate::run::{History, Loader, Moment, Run, Timeline};
use crate::vm::{Entry, Fault, Loaded, Vm};

struct RulesAlone;

/// A rules module may require `run` or `saves` for the screens that share it. Here, every function of those refuses.
fn absent_module(lua: &Lua, module: &str) -> mlua::Result<Table> {
    let module = module.to_owned();
    let index = lua.create_function(move |lua, (_, name): (Table, String)| -> mlua::Result<Function> {
        let refusal = format!("{module}.{name} is for screens and tests, once they are running; rules cannot call it");
        lua.create_function(move |_, ()| Err::<(), _>(Error::runtime(&refusal)))
    })?;
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([("__index", index)])?)).map(|()| table)
}

impl Loader for RulesAlone {
    fn load(&self, loaded: Loaded, _: Option<&Vm>) -> Result<Rc<Vm>, Vec<Diagnostic>> {
        Vm::load(loaded, &Entry::RulesAlone, Rc::new(absent_module), Rc::default())
    }
}

/// Loads a game's rules and nothing else.
pub(crate) fn run_of_rules(loaded: Loaded, history: History) -> Result<Run, Vec<Diagnostic>> {
    Run::new(Rc::new(RulesAlone), loaded, history)
}

/// A run at the start of a timeline. One that has its set-up is started from that, so an illegal set-up is refused.
pub(crate) fn run_from_start(mut timeline: Timeline) -> Result<Run, Fault> {
    let run = run_of_rules(timeline.epochs[0].rules.load()?, History::Commands)?;
    (timeline.now, timeline.epoch) = (Moment::default(), 0);
    let (vm, start) = (run.vm(), timeline.start.clone());
    let begin = || {
        run.open(Some(timeline))?;
        start.map_or(Ok(None), |(seed, setup)| vm.kernel().start(seed as f64, setup))?;
        run.check_hash()
    };
    begin().map_err(|error| vm.fault(&error))?;
    Ok(run)
}

/// Takes a recorded run's next step or epoch, and checks its hash. Returns false at the end.
pub(super) fn step_through(run: &Run) -> Result<bool, Fault> {
    Ok(run.play_next().map_err(|error| run.vm().fault(&error))? || run.enter_next_epoch()?)
}

/// Plays a replay through under its own rules, checks every hash, and returns the run at its end. `after_step` may
/// stop it with a fault.
pub(crate) fn check_replay(
    replay: &Replay,
    mut after_step: impl FnMut(&Run) -> Result<(), Fault>,
) -> Result<Run, Fault> {
    let run = run_from_start(replay.timeline(None)?)?;
    while step_through(&run)? {
        after_step(&run)?;
    }
    Ok(run)
}
