//! A saved run, and what loading it under the present rules would mean.

use std::collections::BTreeMap;

use mlua::{Error, Table};
use serde::{Deserialize, Serialize};

use super::{Format, Uses, now};
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;
use crate::{Data, Machine};

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub saved_at: String,
    pub summary: Data,
    run_id: u64,
    /// The version of each mod in use, by id.
    mods: BTreeMap<String, String>,
    uses: Uses,
    world: Data,
}

/// A save that these rules can play.
pub(crate) struct Ready {
    state: Table,
    run_id: u64,
}

fn mods_of(machine: &Machine) -> BTreeMap<String, String> {
    machine
        .sources()
        .mods()
        .iter()
        .map(|package| (package.manifest.id.clone(), package.manifest.version.clone()))
        .collect()
}

impl Save {
    /// The current run, or one of its checkpoints, as a file.
    pub fn seal(machine: &Machine, summary: Data, checkpoint: Option<&str>) -> mlua::Result<Vec<u8>> {
        let run_id = machine.with_timeline(|timeline| timeline.run_id)?;
        let mut world = machine.capture()?.to_data();
        if let Some(name) = checkpoint {
            let checkpoints = world.get("checkpoints").clone();
            let Data::Bytes(packed) = checkpoints.get(name) else {
                return Err(Error::runtime(format!(
                    "there is no checkpoint \"{name}\"; take it with world.checkpoint"
                )));
            };
            world = Snapshot::from_bytes(packed.clone()).to_data();
            world.child_mut(&"checkpoints".into()).into_iter().for_each(|slot| *slot = checkpoints.clone());
        }
        let uses = machine.uses(&machine.call("mentions", world.clone())?);
        let save = Self { saved_at: now(), summary, run_id, mods: mods_of(machine), uses, world };
        Ok(Format::Save.seal(&machine.sources().game().id, &save))
    }

    /// Returns what would change on loading, and the world or the reason that it cannot be played.
    pub fn examine(&self, machine: &Machine) -> (Vec<String>, Result<Ready, String>) {
        let mut changes = self.changed_mods(&mods_of(machine));
        let mut adopt = || -> mlua::Result<_> {
            let adopted = machine.adopt(Snapshot::from_data(&self.world))?;
            changes.extend(adopted.losses.iter().map(|loss| format!("Loading drops {loss}.")));
            let orphans = machine.orphans(&self.uses, &machine.call("mentions", &adopted.state)?);
            Ok((adopted.state, [orphans, adopted.faults].concat()))
        };
        let ready = match adopt() {
            Ok((state, faults)) if faults.is_empty() => Ok(Ready { state, run_id: self.run_id }),
            Ok((_, faults)) => {
                Err(format!("It does not fit the game as it is now: {}.", faults[..faults.len().min(3)].join("; ")))
            }
            Err(error) => {
                Err(format!("It does not hold a world that this game can play: {}.", machine.fault(&error).message))
            }
        };
        (changes, ready)
    }

    fn changed_mods(&self, loaded: &BTreeMap<String, String>) -> Vec<String> {
        let saved = self.mods.iter().filter_map(|(id, version)| match loaded.get(id) {
            None => Some(format!("It was saved with the mod \"{id}\" {version}, which is missing.")),
            Some(now) if now != version => Some(format!("The mod \"{id}\" was {version}, and is now {now}.")),
            Some(_) => None,
        });
        let added = loaded.keys().filter(|id| !self.mods.contains_key(*id));
        saved.chain(added.map(|id| format!("It was saved without the mod \"{id}\"."))).collect()
    }
}

impl Ready {
    /// Puts the saved world in place of the live one, and leaves the timeline alone.
    pub fn attach(&self, machine: &Machine) -> mlua::Result<()> {
        machine.call("attach", &self.state)
    }

    pub fn play(self, machine: &Machine) -> mlua::Result<()> {
        self.attach(machine)?;
        machine.call::<()>("forget_events", ())?;
        machine.open(Timeline::new(self.run_id, None, machine.loaded().rules(), &machine.capture()?))
    }
}
