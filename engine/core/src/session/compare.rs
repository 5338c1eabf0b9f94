//! Replays a run's commands under the newest rules, beside the run as it was, to find where they part.

use std::time::{Duration, Instant};

use super::Session;
use crate::host::Host;
use crate::snapshot::Snapshot;
use crate::timeline::{Cause, Step};
use crate::{Difference, Fault, Machine, replay};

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
    old: Machine,
    new: Machine,
    begun: bool,
}

impl Session {
    /// Starts comparing the whole run with what the newest rules make of its commands.
    pub fn compare(&self) -> Result<Comparison, Fault> {
        let machine = &self.scene.machine;
        let timeline = machine.with_timeline(|timeline| timeline.clone()).map_err(|error| machine.fault(&error))?;
        let start = timeline.start.clone();
        let (old, new) =
            (replay::begin(Host::bare(), timeline)?, Machine::build(Host::bare(), self.scene.latest.clone(), None)?);
        let comparison = Comparison { old, new, begun: false };
        let started = match start {
            Some((seed, setup)) => comparison.new.call("start", (seed as f64, setup)),
            None => comparison.copy_across(),
        };
        started.map_err(|error| comparison.new.fault(&error))?;
        Ok(comparison)
    }
}

impl Comparison {
    fn copy_across(&self) -> mlua::Result<()> {
        self.new.call("attach", self.new.adopt(self.old.capture()?)?.state)
    }

    /// The share of the run compared so far.
    pub fn progress(&self) -> f64 {
        self.old
            .with_timeline(|timeline| timeline.now.position() as f64 / timeline.end.position().max(1) as f64)
            .unwrap_or(1.0)
    }

    /// Works for about `budget`. Gives `None` while there is more to do, then the divergence if there is one.
    pub fn advance(&mut self, budget: Duration) -> Result<Option<Option<Divergence>>, Fault> {
        let started = Instant::now();
        while started.elapsed() < budget {
            if let Some(next) = replay::enter_next_epoch(&self.old)? {
                self.old = next;
                let by_hand = self.old.with_timeline(|timeline| timeline.epochs[timeline.epoch].cause == Cause::Edit);
                by_hand
                    .and_then(|by_hand| if by_hand { self.copy_across() } else { Ok(()) })
                    .map_err(|error| self.new.fault(&error))?;
            } else if let Some(found) = self.compare_one().map_err(|error| self.old.fault(&error))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn compare_one(&mut self) -> mlua::Result<Option<Option<Divergence>>> {
        let (mut command, mut refusal) = (None, None);
        if std::mem::replace(&mut self.begun, true) {
            let step = self.old.with_timeline(|timeline| timeline.next())?;
            if !self.old.play_next()? {
                return Ok(Some(None));
            }
            refusal = self.new.take_step(&step).err().map(|error| self.new.fault(&error).message);
            command = if let Step::Command(command) = step { Some(command.name) } else { None };
        }
        let (mut before, after) = (self.old.capture()?, self.new.capture()?);
        if before != after {
            // A field that the new rules merely added is no difference.
            before = Snapshot::of_world(self.new.lua(), mlua::Value::Table(self.new.adopt(before)?.state))?;
        }
        if before == after && refusal.is_none() {
            return Ok(None);
        }
        let (now, differences) = (
            self.old.with_timeline(|timeline| timeline.now)?,
            before.to_data().differences(&after.to_data(), MOST_DIFFERENCES),
        );
        Ok(Some(Some(Divergence { position: now.position(), tick: now.ticks, command, refusal, differences })))
    }
}
