//! Replays a run's commands under the newest rules, beside the run as it was, to find where they part.

use std::rc::Rc;
use std::time::Duration;

use crate::bindings::{run_from_start, run_of_rules};
use crate::platform::Instant;
use crate::run::{Cause, History, Origin, Run, Step, Timeline, adopt, take_step};
use crate::state::{Difference, Snapshot};
use crate::vm::{Fault, Loaded, Vm};

const MOST_DIFFERENCES: usize = 40;

/// The first step after which the two differ.
#[derive(Clone, Debug)]
pub struct Divergence {
    /// Its position on the timeline.
    pub position: u64,
    /// The ticks run by then.
    pub tick: u64,
    /// Its name, if it is a command.
    pub command: Option<String>,
    /// Why the new rules could not take the step at all.
    pub refusal: Option<String>,
    /// From the run as it was to the run under the new rules.
    pub differences: Vec<Difference>,
}

/// A comparison under way. It works on copies, a slice of time at a go.
pub struct Comparison {
    old: Run,
    new: Rc<Vm>,
    has_begun: bool,
}

impl Comparison {
    pub(super) fn new(timeline: Timeline, latest: Loaded) -> Result<Self, Fault> {
        let start = timeline.start.clone();
        let (old, new) = (run_from_start(timeline)?, run_of_rules(latest, History::Commands)?.vm());
        let comparison = Self { old, new, has_begun: false };
        let started = match start {
            Some((seed, setup)) => comparison.new.kernel().start(seed as f64, setup).map(drop),
            None => comparison.copy_across(),
        };
        started.map_err(|error| comparison.new.fault(&error))?;
        Ok(comparison)
    }

    /// The old run's world as the new rules would take it over.
    fn adopted(&self) -> mlua::Result<Snapshot> {
        let old = self.old.vm();
        Ok(adopt(&self.new, old.capture()?, &Origin::of(&old, self.new.loaded())?)?.world)
    }

    fn copy_across(&self) -> mlua::Result<()> {
        self.new.kernel().attach(Some(self.adopted()?))
    }

    /// The share of the run compared so far.
    pub fn progress(&self) -> f64 {
        let share = |timeline: &Timeline| timeline.now.position() as f64 / timeline.end.position().max(1) as f64;
        self.old.timeline(share).unwrap_or(1.0)
    }

    /// Works for about `budget`. Gives `None` while there is more to do, then the divergence if there is one.
    pub fn advance(&mut self, budget: Duration) -> Result<Option<Option<Divergence>>, Fault> {
        let started = Instant::now();
        while started.elapsed() < budget {
            if self.old.enter_next_epoch()? {
                let by_hand = self.old.timeline(|timeline| timeline.epochs[timeline.epoch].cause == Cause::Edit);
                let copied = by_hand.and_then(|by_hand| if by_hand { self.copy_across() } else { Ok(()) });
                copied.map_err(|error| self.new.fault(&error))?;
            } else if let Some(found) = self.compare_one().map_err(|error| self.old.vm().fault(&error))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn compare_one(&mut self) -> mlua::Result<Option<Option<Divergence>>> {
        let (mut command, mut refusal) = (None, None);
        if std::mem::replace(&mut self.has_begun, true) {
            let step = self.old.timeline(Timeline::next)?;
            if !self.old.play_next()? {
                return Ok(Some(None));
            }
            refusal = take_step(&self.new, &step).err().map(|error| self.new.fault(&error).message);
            command = if let Step::Command(command) = step { Some(command.name) } else { None };
        }
        let (mut before, after) = (self.old.vm().capture()?, self.new.capture()?);
        if before != after {
            // A field that the new rules merely added is no difference.
            before = self.adopted()?;
        }
        if before == after && refusal.is_none() {
            return Ok(None);
        }
        let now = self.old.timeline(|timeline| timeline.now)?;
        let differences = before.to_data().differences(&after.to_data(), MOST_DIFFERENCES);
        Ok(Some(Some(Divergence { position: now.position(), tick: now.ticks, command, refusal, differences })))
    }
}
