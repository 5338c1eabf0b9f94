//! A bot at the controls.

use mlua::{Function, Result};

use super::Machine;
use crate::Data;
use crate::snapshot::Snapshot;

/// A run that goes past any of these is called a timeout.
const MOST_GAME_SECONDS: u64 = 12 * 3600;
const MOST_COMMANDS: usize = 1_000_000;
const MOST_IDLE_THOUGHTS: u32 = 1000;

pub(crate) enum Ending {
    Outcome(String),
    Stopped,
    Timeout,
}

impl Machine {
    /// Starts the run that the game's `setup` makes for a bot.
    pub(crate) fn start_for_bot(&self, seed: u64, options: Data) -> Result<()> {
        let options = if options == Data::Nil { Data::List(Vec::new()) } else { options };
        self.start(seed, self.call::<Snapshot>("setup", (seed as f64, options))?)
    }

    /// Lets a bot play the current run. `go_on` is asked after each thought and the ticks that follow it.
    pub(crate) fn pilot(&self, bot: Option<&str>, mut go_on: impl FnMut() -> Result<bool>) -> Result<Ending> {
        let (_, think): (String, Function) = self.call("seat", bot)?;
        let most_ticks = MOST_GAME_SECONDS * u64::from(self.tick_rate());
        let (mut last, mut idle) = (None, 0);
        loop {
            let now = self.with_timeline(|timeline| timeline.now)?;
            idle = if last.replace(now) == Some(now) { idle + 1 } else { 0 };
            if let Data::Text(outcome) = self.ask("outcome")? {
                return Ok(Ending::Outcome(outcome));
            } else if idle >= MOST_IDLE_THOUGHTS || now.ticks >= most_ticks || now.commands >= MOST_COMMANDS {
                return Ok(Ending::Timeout);
            }
            self.warm_up()?;
            let wait: f64 = self.call_function(&think, ())?;
            self.step((wait as u64).clamp(1, most_ticks - now.ticks))?;
            if !go_on()? {
                return Ok(Ending::Stopped);
            }
        }
    }
}
