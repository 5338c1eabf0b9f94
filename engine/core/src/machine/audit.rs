//! Under test, the world is hashed after every step and frame, to catch the changes that no step made.

use mlua::{Error, Result};

use super::Machine;
use crate::timeline::Cause;

impl Machine {
    /// Under test, takes note of what has changed the world since the last step: a test may, and a screen may not.
    pub(crate) fn audit(&self) -> Result<()> {
        let host = self.host();
        if host.audited.get().is_none() || host.imagining.get() || !self.is_running() {
            return Ok(());
        } else if host.drawing.get() {
            let change = self.unrecorded_change()?;
            return change
                .map_or(Ok(()), |change| Err(Error::runtime(format!("a screen changed the world: {change}"))));
        }
        let world = self.capture()?;
        if host.audited.replace(Some(world.hash())) != Some(world.hash()) {
            self.with_timeline(|timeline| timeline.begin_epoch(Cause::Edit, self.0.loaded.rules(), &world))?;
        }
        Ok(())
    }

    pub(crate) fn mark_audited(&self) -> Result<()> {
        if self.host().audited.get().is_some() && self.is_running() {
            self.host().audited.set(Some(self.capture()?.hash()));
        }
        Ok(())
    }

    /// Under test, describes and undoes a change that no step made.
    pub(super) fn unrecorded_change(&self) -> Result<Option<String>> {
        let Some(expected) = self.host().audited.get().filter(|_| self.is_running()) else { return Ok(None) };
        let changed = self.capture()?;
        if changed.hash() == expected {
            return Ok(None);
        }
        self.limits().apart(|| self.undo())?;
        let differences = self.capture()?.to_data().differences(&changed.to_data(), 3);
        Ok(Some(differences.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")))
    }
}
