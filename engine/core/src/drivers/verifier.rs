//! Plays a replay through with no window, and checks every hash.

use serde::Serialize;

use crate::bindings::check_replay;
use crate::player::{Format, Replay, Save};
use crate::run::Run;
use crate::state::{Data, hex};
use crate::vm::Fault;

/// What a replay came to.
#[derive(Debug, Serialize)]
pub struct Verified {
    /// How many ticks ran.
    pub ticks: u64,
    /// How many commands were sent.
    pub commands: usize,
    /// How the run ended, if it did.
    pub outcome: Option<String>,
    /// The final world's hash.
    pub hash: String,
}

/// Verifies a replay under its own rules. With `restore_every`, the world goes through a save file into a fresh VM
/// each time that many steps (ticks or commands) have passed.
pub fn verify(replay: &Replay, restore_every: Option<u64>) -> Result<Verified, Fault> {
    let mut steps = 0u64;
    let run = check_replay(replay, |run| {
        steps += 1;
        if restore_every.is_some_and(|every| steps.is_multiple_of(every)) { through_a_save(run) } else { Ok(()) }
    })?;
    let summarise = || {
        let (end, hash) = (run.timeline(|timeline| timeline.now)?, hex(run.vm().capture()?.hash()));
        Ok(Verified { ticks: end.ticks, commands: end.commands, outcome: run.outcome()?, hash })
    };
    summarise().map_err(|error| run.vm().fault(&error))
}

fn through_a_save(run: &Run) -> Result<(), Fault> {
    let vm = run.vm();
    let fault = |error| vm.fault(&error);
    let file = Format::Save.seal(&vm.sources().game().id, &Save::of(run, Data::Nil, None).map_err(fault)?)?;
    let save: Save = Format::Save.open(None, &file).map_err(|why| why.to_string())?;
    let fresh = run.build_vm(vm.loaded().clone())?;
    let (before, after) = (vm.capture().map_err(fault)?, save.examine(&fresh).world?);
    if let Some(change) = (after != before).then(|| before.to_data().differences(&after.to_data(), 1)) {
        let change = change.first().map(ToString::to_string).unwrap_or_default();
        return Err(format!("saving and loading changed the world: {change}").into());
    }
    fresh.kernel().attach(Some(after)).map_err(fault)?;
    run.replace_vm(fresh);
    Ok(())
}
