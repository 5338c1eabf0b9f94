//! Checks a stranger's replay by playing it through, a slice of time at a go.

use std::time::Duration;

use super::rules_alone::{run_from_start, step_through};
use crate::platform::Instant;
use crate::player::Replay;
use crate::run::{Run, Timeline};
use crate::vm::Fault;

/// The time for checking one, in all.
const LIMIT: Duration = Duration::from_secs(60);

type Outcome<T> = Result<T, String>;

/// An offered replay that is being played through.
pub(crate) struct Import {
    pub offer: String,
    pub replay: Replay,
    /// None once every hash has held.
    run: Option<Run>,
    spent: Duration,
}

fn does_not_hold(fault: Fault) -> String {
    format!("The replay does not hold: {}", fault.message)
}

impl Import {
    pub fn new(offer: &str, replay: Replay) -> Outcome<Self> {
        let run = run_from_start(replay.timeline(None)?).map_err(does_not_hold)?;
        Ok(Self { offer: offer.to_owned(), replay, run: Some(run), spent: Duration::ZERO })
    }

    /// Plays on for a while, and returns the share that is done.
    pub fn advance(&mut self, time: Duration) -> Outcome<f64> {
        let started = Instant::now();
        while let Some(run) = &self.run {
            let look = |all: &Timeline| (all.epochs[all.epoch].rules.digest, all.now.position(), all.end.position());
            let (claimed, position, length) = run.timeline(look).map_err(|error| error.to_string())?;
            if claimed != 0 && claimed != run.vm().loaded().digest {
                return Err(does_not_hold("its rules are not the ones that it names".to_owned().into()));
            } else if self.spent + started.elapsed() > LIMIT {
                let limit = LIMIT.as_secs();
                return Err(does_not_hold(
                    format!("it takes over {limit} seconds to check, which is the limit").into(),
                ));
            } else if started.elapsed() > time {
                self.spent += started.elapsed();
                return Ok(position as f64 / (length + 1) as f64);
            } else if !step_through(run).map_err(does_not_hold)? {
                self.run = None;
            }
        }
        Ok(1.0)
    }
}
