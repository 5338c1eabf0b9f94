//! All that one player has of one game.

use std::cell::RefCell;
use std::rc::Rc;

use super::envelope::Format;
use super::exchange::Dropped;
use super::profile::Profile;
use super::slots::Slots;
use super::store::{Store, backup_of};
use crate::platform::{Memory, Storage};
use crate::state::Data;
use crate::vm::{Log, Vm};

const PREFERENCES: &str = "preferences";
/// The preference that holds the tag of the language which the player chose.
pub(crate) const LANGUAGE: &str = "trellis-language";

pub(crate) struct Player {
    store: Rc<Store>,
    profile: Profile,
    slots: Slots,
    /// The files that have been dropped on the window, oldest first.
    dropped: RefCell<Vec<Dropped>>,
}

impl Player {
    /// Opens a game's storage, and gives the VM the profile that is there.
    pub fn open(storage: Rc<dyn Storage>, vm: &Vm, log: Rc<Log>) -> mlua::Result<Self> {
        let store = Rc::new(Store::new(storage, &vm.sources().game().id, log));
        let (profile, slots) = (Profile::open(store.clone(), vm)?, Slots::new(store.clone()));
        Ok(Self { store, profile, slots, dropped: RefCell::default() })
    }

    /// Storage for scripts that must not reach the player's own, such as a replay's. It has the same preferences.
    pub fn scratch_storage(own: &dyn Storage) -> Rc<dyn Storage> {
        let scratch = Memory::default();
        for path in own.list(PREFERENCES).iter().map(|name| format!("{PREFERENCES}/{name}")) {
            own.read(&path).into_iter().flatten().try_for_each(|bytes| scratch.write(&path, &bytes)).ok();
        }
        Rc::new(scratch)
    }

    /// The language that the player has chosen for a game. It is needed before the game can load.
    pub fn language(storage: &dyn Storage, game: &str) -> Option<String> {
        let bytes = storage.read(&format!("{PREFERENCES}/{LANGUAGE}.json")).ok()??;
        Format::Preferences.open(Some(game), &bytes).ok()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn slots(&self) -> &Slots {
        &self.slots
    }

    pub fn drop_file(&self, file: Dropped) {
        self.dropped.borrow_mut().push(file);
    }

    pub fn dropped_files(&self) -> Vec<Dropped> {
        self.dropped.borrow().clone()
    }

    /// A table of preferences, or `Nil`.
    pub fn recall(&self, name: &str) -> Data {
        let path = format!("{PREFERENCES}/{name}.json");
        let read = |path: &str| self.store.read(Format::Preferences, path);
        read(&path).unwrap_or(Ok(Data::Nil)).unwrap_or_else(|why| {
            self.store.notify(format!("Your {name} could not be opened, so earlier ones are in use. {why}"));
            read(&backup_of(&path)).and_then(Result::ok).unwrap_or_default()
        })
    }

    pub fn remember(&self, name: &str, value: &Data) {
        if let Err(why) = self.store.write_or_queue(Format::Preferences, &format!("{PREFERENCES}/{name}.json"), value) {
            self.store.notify(format!("Your {name} could not be saved yet: {why}."));
        }
    }
}
