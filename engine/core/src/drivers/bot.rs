//! A bot at the controls. It knows the game's view, and acts only by commands.

use mlua::{Result, Value};

use crate::bindings::arguments;
use crate::run::{Run, StepResult};

/// A run that goes past any of these is called a timeout.
const MOST_GAME_SECONDS: u64 = 12 * 3600;
const MOST_COMMANDS: usize = 1_000_000;
const MOST_IDLE_THOUGHTS: u32 = 1000;

pub(super) enum Ending {
    Outcome(String),
    Stopped,
    Timeout,
}

/// Lets a bot, or else the game's best, play the current run. `settle` deals with what came of each step, and returns
/// the reason if it was refused. `go_on` is asked after each thought and the ticks that follow it.
pub(super) fn play(
    run: &Run,
    bot: Option<&str>,
    settle: impl Fn(StepResult) -> Result<Option<String>>,
    mut go_on: impl FnMut() -> Result<bool>,
) -> Result<Ending> {
    let vm = run.vm();
    let (kernel, most_ticks) = (vm.kernel(), MOST_GAME_SECONDS * u64::from(vm.loaded().tick_rate()));
    vm.lua().scope(|scope| {
        let look = scope.create_function(|_, ()| kernel.view(1))?;
        let send = scope.create_function(|lua, (name, args): (String, Value)| {
            settle(run.send(&name, &arguments(lua, args)?)).map(|refusal| (refusal.is_none(), refusal))
        })?;
        let seated = kernel.seat_bot(&kernel.find_bot(bot)?, look, send, 1)?;
        let (mut last, mut idle) = (None, 0);
        loop {
            let now = run.timeline(|timeline| timeline.now)?;
            idle = if last.replace(now) == Some(now) { idle + 1 } else { 0 };
            if let Some(outcome) = run.outcome()? {
                return Ok(Ending::Outcome(outcome));
            } else if idle >= MOST_IDLE_THOUGHTS || now.ticks >= most_ticks || now.commands >= MOST_COMMANDS {
                return Ok(Ending::Timeout);
            }
            vm.warm_up()?;
            for _ in 0..(kernel.think(&seated)? as u64).clamp(1, most_ticks - now.ticks) {
                if settle(run.tick())?.is_some() {
                    break;
                }
            }
            if !go_on()? {
                return Ok(Ending::Stopped);
            }
        }
    })
}
