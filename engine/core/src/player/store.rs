//! One game's stored files, each in its format, with what the player must be told about them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::envelope::{Format, Unreadable};
use crate::platform::Storage;
use crate::vm::Log;

/// The file that `path` replaced last.
pub(super) fn backup_of(path: &str) -> String {
    format!("{path}.backup")
}

pub(crate) struct Store {
    storage: Rc<dyn Storage>,
    game: String,
    log: Rc<Log>,
    /// Files that could not be written, and are tried again until they can.
    unwritten: RefCell<BTreeMap<String, (Format, Vec<u8>)>>,
    notices: RefCell<Vec<String>>,
}

impl Store {
    pub fn new(storage: Rc<dyn Storage>, game: &str, log: Rc<Log>) -> Self {
        Self { storage, game: game.to_owned(), log, unwritten: RefCell::default(), notices: RefCell::default() }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    pub fn shared_storage(&self) -> Rc<dyn Storage> {
        self.storage.clone()
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    /// Tells the player something, once however often it is said before they look.
    pub fn notify(&self, notice: String) {
        let mut notices = self.notices.borrow_mut();
        if !notices.contains(&notice) {
            self.log.error(notice.clone());
            notices.push(notice);
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }

    /// A file's body, or `None` if there is no such file.
    pub(super) fn read<T: DeserializeOwned>(&self, format: Format, path: &str) -> Option<Result<T, Unreadable>> {
        let unwritten = self.unwritten.borrow().get(path).map(|(_, bytes)| bytes.clone());
        match unwritten.map_or_else(|| self.storage.read(path), |bytes| Ok(Some(bytes))) {
            Ok(bytes) => bytes.map(|bytes| format.open(Some(&self.game), &bytes)),
            Err(error) => Some(Err(Unreadable::OutOfReach(error))),
        }
    }

    /// Writes bytes as they are, over whatever is there.
    pub fn write_bytes(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let written = self.storage.write(path, bytes);
        written.map_err(|error| format!("{} could not be written: {error}", self.storage.shown(path)))
    }

    /// The bytes of a file that is about to go, if they are valid. If they are not, they are first kept for good.
    fn take_leave_of(&self, format: Format, path: &str) -> Result<Option<Vec<u8>>, String> {
        let old = self.storage.read(path);
        match old.map_err(|error| format!("{} cannot be read: {error}", self.storage.shown(path)))? {
            Some(old) if format.open::<serde::de::IgnoredAny>(Some(&self.game), &old).is_err() => {
                self.write_bytes(&format!("{path}.unreadable-{:08x}", xxh3_64(&old) as u32), &old).map(|()| None)
            }
            old => Ok(old),
        }
    }

    /// Replaces a file with what `Format::seal` made. A valid one that was there becomes its backup.
    pub(super) fn replace(&self, format: Format, path: &str, sealed: &[u8]) -> Result<(), String> {
        match self.take_leave_of(format, path)? {
            Some(old) if old == sealed => return Ok(()),
            Some(old) => self.write_bytes(&backup_of(path), &old)?,
            None => {}
        }
        self.write_bytes(path, sealed)
    }

    /// Removes a file and its backup.
    pub(super) fn remove(&self, format: Format, path: &str) -> Result<(), String> {
        self.take_leave_of(format, path)?;
        [&backup_of(path), path].iter().for_each(|path| self.storage.remove(path));
        Ok(())
    }

    /// Writes a file now, or not at all.
    pub(super) fn write(&self, format: Format, path: &str, body: &impl Serialize) -> Result<(), String> {
        self.replace(format, path, &format.seal(&self.game, body)?)?;
        self.unwritten.borrow_mut().remove(path);
        Ok(())
    }

    /// Writes a file. If that fails, the reason is returned, and the file waits for `retry`.
    pub(super) fn write_or_queue(&self, format: Format, path: &str, body: &impl Serialize) -> Result<(), String> {
        let sealed = format.seal(&self.game, body)?;
        let written = self.replace(format, path, &sealed);
        let mut unwritten = self.unwritten.borrow_mut();
        match written {
            Ok(()) => unwritten.remove(path),
            Err(_) => unwritten.insert(path.to_owned(), (format, sealed)),
        };
        written
    }

    /// Tries again to write what is waiting. Returns why any of it still cannot be.
    pub fn retry(&self) -> Result<(), String> {
        let mut outcome = Ok(());
        for (path, (format, sealed)) in self.unwritten.take() {
            if let Err(why) = self.replace(format, &path, &sealed) {
                self.unwritten.borrow_mut().insert(path, (format, sealed));
                outcome = Err(why);
            }
        }
        outcome
    }
}
