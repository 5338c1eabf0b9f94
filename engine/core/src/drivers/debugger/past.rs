//! A copy of a run, in which earlier moments are found and reached by playing its steps again.

use super::trail::Place;
use crate::bindings::run_of_rules;
use crate::run::{History, Moment, Run, Step, Timeline};
use crate::vm::{Fault, hear_lines};

/// How many steps are searched at a time. Each stretch begins with a seek.
const STRETCH: u64 = 300;

/// A moment that a search has passed, and how many calls deep it was.
pub(super) type Mark = (Place, u32);

pub(super) struct Past(Run);

/// What the copy prints has been printed once already.
fn quietly<R>(work: impl FnOnce() -> R) -> R {
    tracing::subscriber::with_default(tracing::subscriber::NoSubscriber::default(), work)
}

impl Past {
    pub fn new(mut timeline: Timeline) -> Result<Self, Fault> {
        (timeline.now, timeline.epoch) = (Moment::default(), 0);
        let (heard, rules) = (hear_lines(false), timeline.epochs[0].rules.load());
        let run = rules.and_then(|rules| quietly(|| run_of_rules(rules, History::Snapshots)));
        hear_lines(heard);
        let run = run?;
        run.open(Some(timeline)).map_err(|error| run.vm().fault(&error))?;
        Ok(Self(run))
    }

    pub fn position(&self) -> u64 {
        self.0.timeline(|timeline| timeline.now.position()).unwrap_or_default()
    }

    pub fn seek(&self, position: u64) -> Result<(), Fault> {
        quietly(|| self.0.seek(position))
    }

    /// Takes the next step. Returns false at the end, or if it fails, as the last one of an error's replay does.
    pub fn step(&self) -> Result<bool, Fault> {
        if matches!(self.0.timeline(Timeline::next), Ok(Step::Epoch)) {
            return quietly(|| self.0.enter_next_epoch());
        }
        let is_last = self.0.timeline(|timeline| timeline.now.position() + 1 >= timeline.end.position());
        match (self.0.play_next(), is_last) {
            (Err(_), Ok(true)) => Ok(false),
            (taken, _) => taken.map_err(|error| self.0.vm().fault(&error)),
        }
    }

    /// Puts the world right after a step that may have failed half way.
    pub fn recover(&self) -> Result<(), Fault> {
        quietly(|| self.0.undo()).map_err(|error| self.0.vm().fault(&error))
    }

    /// Searches backwards from a place, a stretch at a time. `play` plays from the first position that it is given to
    /// the second, and returns what it found before that place.
    pub fn search(
        &self,
        from: Place,
        is_near: bool,
        mut play: impl FnMut(u64, u64) -> Result<Option<Place>, Fault>,
    ) -> Result<Option<Place>, Fault> {
        let (mut end, mut stretch) = (from.position + u64::from(from.spot.is_some()), if is_near { 1 } else { 8 });
        while end > 0 {
            let start = end.saturating_sub(stretch);
            if let Some(found) = quietly(|| play(start, end))? {
                return Ok(Some(found));
            }
            (end, stretch) = (start, (stretch * 4).min(STRETCH));
        }
        Ok(None)
    }
}
