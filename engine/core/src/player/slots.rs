//! Save slots. A save that the present rules cannot load whole is never lost to a later write, and a run that has
//! changed since it was saved is saved again when the game closes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::envelope::{Format, Unreadable};
use super::exchange;
use super::save::{Examination, Save};
use super::store::{Store, backup_of};
use crate::run::Run;
use crate::state::{Data, Snapshot};
use crate::vm::Vm;

/// Takes a run that is open at the close, and that the game never gave a slot. `@lib/slots` offers it at the next start.
const LAST_RUN: &str = "last-run";

/// What a slot holds.
pub(crate) enum Slot {
    Empty,
    /// A file that is no valid save.
    Damaged(String),
    /// A file that may well be valid, and that this program cannot open.
    Unopenable(String),
    Saved(Box<Save>, Examination),
}

/// The slot that a run was last written to or loaded from.
struct Home {
    run_id: u64,
    slot: String,
    summary: Data,
    /// The live world's hash at that time; `None` if the write failed.
    hash: Option<u64>,
}

pub(crate) struct Slots {
    store: Rc<Store>,
    /// By slot, the hashes of a file that was written here and of the sources that it was written under. Replacing
    /// that file needs no further look.
    written: RefCell<BTreeMap<String, (u64, u64)>>,
    home: RefCell<Option<Home>>,
}

fn path_of(slot: &str) -> String {
    format!("saves/{slot}.json")
}

impl Slots {
    pub(super) fn new(store: Rc<Store>) -> Self {
        Self { store, written: RefCell::default(), home: RefCell::default() }
    }

    /// Reads a slot, or the save that it held before, and tries that against the VM's rules.
    pub fn inspect(&self, vm: &Vm, slot: &str, backup: bool) -> Slot {
        let path = if backup { backup_of(&path_of(slot)) } else { path_of(slot) };
        match self.store.read::<Save>(Format::Save, &path) {
            None => Slot::Empty,
            Some(Err(why @ (Unreadable::Newer(_) | Unreadable::OutOfReach(_)))) => Slot::Unopenable(why.to_string()),
            Some(Err(why)) => Slot::Damaged(why.to_string()),
            Some(Ok(save)) => {
                let examination = save.examine(vm);
                Slot::Saved(save.into(), examination)
            }
        }
    }

    /// The id and the world of the run in a slot, or why it cannot be played. It becomes that run's home.
    pub fn take_up(&self, vm: &Vm, slot: &str, backup: bool) -> Result<(u64, Snapshot), String> {
        let (save, world) = match self.inspect(vm, slot, backup) {
            Slot::Empty => return Err("The slot is empty.".to_owned()),
            Slot::Damaged(why) | Slot::Unopenable(why) => return Err(why),
            Slot::Saved(save, examination) => (save, examination.world?),
        };
        let Save { run_id, summary, .. } = *save;
        self.home.replace(Some(Home { run_id, slot: slot.to_owned(), summary, hash: Some(world.hash()) }));
        Ok((run_id, world))
    }

    /// Before a slot is replaced or emptied, moves a save that cannot be loaded whole to where it can be imported from.
    fn protect(&self, vm: &Vm, slot: &str) -> Result<(), String> {
        let Ok(Some(bytes)) = self.store.storage().read(&path_of(slot)) else { return Ok(()) };
        if self.written.borrow().get(slot) == Some(&(xxh3_64(&bytes), vm.sources().digest())) {
            return Ok(());
        }
        if matches!(self.inspect(vm, slot, false), Slot::Saved(_, found) if found.is_lossy || found.world.is_err()) {
            let path = exchange::hand_out(&self.store, &format!("{slot}-kept"), "save", &bytes)?;
            self.store
                .notify(format!("The save that was here needs other mods, so it is kept for you to import: {path}"));
        }
        Ok(())
    }

    fn replace(&self, vm: &Vm, slot: &str, sealed: &[u8]) -> Result<(), String> {
        self.protect(vm, slot)?;
        self.store.replace(Format::Save, &path_of(slot), sealed)
    }

    /// Saves the run, or one of its checkpoints. The inner error is the reason that it could not be stored.
    pub fn write(
        &self,
        run: &Run,
        slot: &str,
        summary: Data,
        checkpoint: Option<&str>,
    ) -> mlua::Result<Result<(), String>> {
        let (vm, save) = (run.vm(), Save::of(run, summary.clone(), checkpoint)?);
        let written = Format::Save.seal(self.store.game(), &save).and_then(|sealed| {
            self.replace(&vm, slot, &sealed)?;
            self.written.borrow_mut().insert(slot.to_owned(), (xxh3_64(&sealed), vm.sources().digest()));
            Ok(())
        });
        let hash = written.is_ok().then(|| vm.capture()).transpose()?.map(|world| world.hash());
        self.home.replace(Some(Home { run_id: save.run_id, slot: slot.to_owned(), summary, hash }));
        Ok(written)
    }

    /// Saves a run that has not ended, unless it is as it was last saved.
    pub fn write_at_close(&self, run: &Run) -> mlua::Result<Result<(), String>> {
        let Ok(run_id) = run.timeline(|timeline| timeline.run_id) else { return Ok(Ok(())) };
        let home = self.home.take().filter(|home| home.run_id == run_id);
        let (slot, summary, hash) =
            home.map_or((LAST_RUN.to_owned(), Data::Nil, None), |home| (home.slot, home.summary, home.hash));
        if run.outcome()?.is_some() || hash == Some(run.vm().capture()?.hash()) {
            return Ok(Ok(()));
        }
        self.write(run, &slot, summary, None)
    }

    pub fn delete(&self, vm: &Vm, slot: &str) -> Result<(), String> {
        self.protect(vm, slot)?;
        self.home.borrow_mut().take_if(|home| home.slot == slot);
        self.store.remove(Format::Save, &path_of(slot))
    }

    /// Copies a slot to the exchange folder, and returns the copy's path.
    pub fn export(&self, slot: &str) -> Result<String, String> {
        let bytes = self.store.storage().read(&path_of(slot)).ok().flatten().ok_or("The slot is empty.")?;
        exchange::hand_out(&self.store, slot, "save", &bytes)
    }

    /// Puts a file in a slot, if it is a save that can be played.
    pub fn import(&self, vm: &Vm, slot: &str, bytes: &[u8]) -> Result<(), String> {
        let save: Save = Format::Save.open(Some(self.store.game()), bytes).map_err(|why| why.to_string())?;
        save.examine(vm).world?;
        self.replace(vm, slot, bytes)?;
        // The run that lived here must not be written over what has just arrived.
        self.home.borrow_mut().take_if(|home| home.slot == slot);
        Ok(())
    }
}
