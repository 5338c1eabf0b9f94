//! A saved run, and what loading it under the present rules would mean.

use std::collections::BTreeMap;

use mlua::Error;
use serde::{Deserialize, Serialize};

use crate::platform::timestamp;
use crate::run::{Origin, Run, Uses, adopt, uses};
use crate::state::{Data, Snapshot};
use crate::vm::Vm;

/// What a save's file holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub saved_at: String,
    pub summary: Data,
    pub run_id: u64,
    /// The version of each mod in use, by id.
    mods: BTreeMap<String, String>,
    uses: Uses,
    /// See `Origin::fields`. The first release's saves lack it.
    #[serde(default)]
    fields: Data,
    world: Data,
}

/// What loading a save would mean.
pub(crate) struct Examination {
    /// The mods that it was saved with, and that are not loaded.
    pub missing_mods: Vec<String>,
    /// Sentences on how the mods differ, and on what loading would drop.
    pub changes: Vec<String>,
    /// Whether loading would drop anything.
    pub is_lossy: bool,
    /// The world, fitted to the present rules, or why it cannot be.
    pub world: Result<Snapshot, String>,
}

fn is_cosmetic(vm: &Vm, id: &str) -> bool {
    vm.loaded().content.cosmetic_mods.contains(id)
}

/// The loaded mods that a run can depend on, with their versions.
fn mods_of(vm: &Vm) -> BTreeMap<String, String> {
    let manifests = vm.sources().mods().iter().map(|package| &package.manifest).filter(|own| !is_cosmetic(vm, &own.id));
    manifests.map(|manifest| (manifest.id.clone(), manifest.version.clone())).collect()
}

impl Save {
    /// The run as it is, or one of its checkpoints.
    pub fn of(run: &Run, summary: Data, checkpoint: Option<&str>) -> mlua::Result<Self> {
        let (vm, run_id) = (run.vm(), run.timeline(|timeline| timeline.run_id)?);
        let mut world = vm.capture()?.to_data();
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
        let mentions = vm.limits().with_spare_memory(|| vm.kernel().mentions(None))?;
        let (uses, fields) = (uses(vm.loaded(), &mentions), vm.kernel().fields()?);
        Ok(Self { saved_at: timestamp(), summary, run_id, mods: mods_of(&vm), uses, fields, world })
    }

    /// Tries it against a VM's rules, and leaves that VM's own world alone.
    pub fn examine(&self, vm: &Vm) -> Examination {
        let mut packages = vm.loaded().package_ids();
        packages.splice(2.., self.mods.keys().cloned());
        let missing = self.uses.iter().filter(|[kind, id, _]| !vm.loaded().has(kind, id)).cloned().collect();
        let origin = Origin { fields: self.fields.clone(), packages, missing };
        let (losses, world) = match adopt(vm, Snapshot::from_data(&self.world), &origin) {
            Ok(adopted) if adopted.faults.is_empty() => (adopted.losses, Ok(adopted.world)),
            Ok(adopted) => {
                let faults = adopted.faults[..adopted.faults.len().min(3)].join("; ");
                (adopted.losses, Err(format!("It does not fit the game as it is now: {faults}.")))
            }
            Err(error) => {
                let why = vm.fault(&error).message;
                (Vec::new(), Err(format!("It does not hold a world that this game can play: {why}.")))
            }
        };
        let (loaded, mut saved) = (mods_of(vm), self.mods.clone());
        saved.retain(|id, _| !is_cosmetic(vm, id));
        let dropped = losses.iter().map(|loss| format!("Loading drops {loss}."));
        Examination {
            missing_mods: saved.keys().filter(|id| !loaded.contains_key(*id)).cloned().collect(),
            changes: changed_mods(&saved, &loaded).into_iter().chain(dropped).collect(),
            is_lossy: !losses.is_empty(),
            world,
        }
    }
}

fn changed_mods(saved: &BTreeMap<String, String>, loaded: &BTreeMap<String, String>) -> Vec<String> {
    let changed = saved.iter().filter_map(|(id, version)| match loaded.get(id) {
        None => Some(format!("It was saved with the mod \"{id}\" {version}, which is off or missing.")),
        Some(now) if now != version => Some(format!("The mod \"{id}\" was {version}, and is now {now}.")),
        Some(_) => None,
    });
    let added = loaded.keys().filter(|id| !saved.contains_key(*id));
    changed.chain(added.map(|id| format!("It was saved without the mod \"{id}\"."))).collect()
}
