//! Moving state under other rules: a reload, a load, an edit by hand.

use std::collections::BTreeMap;

use mlua::{Function, Result, Table, Value};
use trellis_content::Diagnostic;

use super::Machine;
use crate::host::Mode;
use crate::snapshot::Snapshot;
use crate::timeline::Cause;
use crate::{Loaded, stored::Uses};

/// Strings that state holds, each with one place where it stands.
pub(crate) type Mentions = BTreeMap<String, String>;

/// A stored world, made to fit this machine's rules but not yet attached.
pub(crate) struct Adopted {
    pub state: Table,
    /// What the rules no longer declare, and has been dropped.
    pub losses: Vec<String>,
    /// Why it cannot be played.
    pub faults: Vec<String>,
}

impl Machine {
    pub(crate) fn adopt(&self, world: Snapshot) -> Result<Adopted> {
        let state: Table = self.lua().convert(world)?;
        let findings: Table = self.call("adopt", &state)?;
        // A world that cannot be indexed or hashed must fail here, while the real one is safe.
        let put_back: Function = self.call("stand_in", &state)?;
        let captured = self.capture();
        self.call_function::<()>(&put_back, ())?;
        captured?;
        Ok(Adopted { state, losses: findings.get("losses")?, faults: findings.get("faults")? })
    }

    /// The content that some state refers to.
    pub(crate) fn uses(&self, mentions: &Mentions) -> Uses {
        let used = self.0.loaded.own_ids().filter(|(id, ..)| mentions.contains_key(*id));
        used.map(|(id, kind, package)| [kind, id, package].map(str::to_owned)).collect()
    }

    /// Of the content that state referred to, what it still does and these rules lack.
    pub(crate) fn orphans(&self, uses: &Uses, mentions: &Mentions) -> Vec<String> {
        let missing = uses.iter().filter(|[kind, id, _]| mentions.contains_key(id) && !self.0.loaded.has(kind, id));
        missing
            .map(|[kind, id, package]| {
                format!("\"{id}\" ({kind}, from \"{package}\") is gone, and {} uses it", mentions[id])
            })
            .collect()
    }

    /// A new machine on the same host, with this one's view and profile and no world.
    pub(crate) fn rebuilt(&self, loaded: Loaded) -> std::result::Result<Machine, Vec<Diagnostic>> {
        let new = Machine::build(self.host().clone(), loaded, None)?;
        let carry = || {
            new.call::<()>("adopt_views", Snapshot::of(self.lua(), self.call("views", ())?, "view")?)?;
            new.call::<Value>("adopt_profile", self.call::<Snapshot>("profile", ())?)
        };
        if self.host().mode != Mode::Bare {
            carry().map_err(|error| new.refuse(&error))?;
        }
        Ok(new)
    }

    fn refuse(&self, error: &mlua::Error) -> Vec<Diagnostic> {
        vec![self.fault(error).to_diagnostic(self.sources())]
    }

    /// Builds the new rules beside these, and moves everything across. On an error, nothing has changed.
    pub(crate) fn reload(&self, loaded: Loaded) -> std::result::Result<Machine, Vec<Diagnostic>> {
        let new = self.rebuilt(loaded)?;
        let obstacles = self.hand_over(&new).map_err(|error| new.refuse(&error))?;
        if obstacles.is_empty() {
            return Ok(new);
        }
        let help = "put it back, or declare game.rename or game.migration, or make this edit between runs";
        let refusal = |obstacle| Diagnostic::error(format!("this edit would orphan live state: {obstacle}")).help(help);
        Err(obstacles.into_iter().map(|obstacle| refusal(obstacle).shown_in(new.sources())).collect())
    }

    fn hand_over(&self, new: &Machine) -> Result<Vec<String>> {
        let (before, after) = (&self.0.loaded, &new.0.loaded);
        let kept: rustc_hash::FxHashSet<_> = after.own_ids().map(|(id, kind, _)| (id, kind)).collect();
        let removed = before.own_ids().filter(|(id, kind, _)| !kept.contains(&(*id, *kind)));
        let removed: Uses = removed.map(|(id, kind, package)| [kind, id, package].map(str::to_owned)).collect();
        let (findings, mentions): (Table, Mentions) =
            new.call("adopt_profile", self.call::<Snapshot>("profile", ())?)?;
        let mut obstacles = [findings.get("faults")?, new.orphans(&removed, &mentions)].concat();
        if self.is_running() {
            self.fall_back()?;
            let world = self.capture()?;
            let adopted = new.adopt(world.clone())?;
            obstacles.extend(adopted.losses.iter().map(|loss| format!("nothing declares {loss} any more")));
            obstacles.extend(adopted.faults);
            if !removed.is_empty() {
                obstacles.extend(new.orphans(&removed, &new.call("mentions", &adopted.state)?));
            }
            if obstacles.is_empty() {
                new.call::<()>("attach", adopted.state)?;
                let moved = new.capture()?;
                self.with_timeline(|timeline| {
                    timeline.cut();
                    timeline.add_hash(world.hash());
                    timeline.begin_epoch(Cause::Reload, after.rules(), &moved);
                })?;
            }
        }
        if obstacles.is_empty() {
            self.host().profile.borrow_mut().current = Some(new.call("profile", ())?);
            self.host().world_was_replaced();
        }
        Ok(obstacles)
    }

    /// Lets `change` alter the world directly, and take steps too. Each direct change becomes an epoch, and an error
    /// undoes the one under way.
    pub(crate) fn edit<R>(&self, change: impl FnOnce() -> Result<R>) -> Result<R> {
        let host = self.host();
        let audited = host.audited.replace(Some(0));
        let result = self.mark_audited().and_then(|()| change()).and_then(|result| {
            let stepped_to = host.audited.get();
            self.audit()?;
            if host.audited.get() != stepped_to {
                // Attaching afresh drops whatever was derived from the world as it was.
                self.call::<()>("attach", self.capture()?)?;
                host.world_was_replaced();
            }
            Ok(result)
        });
        host.audited.set(audited);
        // The error goes to whoever made the edit, and does not pause the game.
        result.or_else(|error| self.undo().map(|()| host.failure.take()).and(Err(error)))
    }
}
