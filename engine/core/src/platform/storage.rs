//! Where one game's stored files live: a folder on disk, or memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

/// The most that one stored file, or anything compressed inside one, may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read_capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it holds over 256 MiB, which is the limit"));
    }
    Ok(bytes)
}

/// A tree of files, named by paths with "/" in them.
pub(crate) trait Storage {
    /// A file's bytes, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces a file. Whenever the process dies, the file is whole: the old one or the new.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &str);

    /// The names of what a folder holds, sorted.
    fn list(&self, folder: &str) -> Vec<String>;

    /// When a file was last written. Only the order of two answers means anything.
    fn modified(&self, path: &str) -> Option<Duration>;

    /// A path as the player would look for it.
    fn shown(&self, path: &str) -> String;

    /// Makes sure that a folder which the player is told about exists.
    fn create_folder(&self, _folder: &str) {}
}

/// Files that last as long as this value. The folder "" lists every path.
#[derive(Default)]
pub(crate) struct Memory {
    /// Each file, with the number of the write that made it.
    files: RefCell<BTreeMap<String, (Vec<u8>, u64)>>,
    writes: Cell<u64>,
    is_full: Cell<bool>,
}

impl Memory {
    /// Makes writes fail as on a full disk, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.is_full.set(is_full);
    }
}

impl Storage for Memory {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(path).map(|(bytes, _)| bytes.clone()))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.get() {
            return Err(ErrorKind::StorageFull.into());
        }
        self.writes.set(self.writes.get() + 1);
        self.files.borrow_mut().insert(path.to_owned(), (bytes.to_vec(), self.writes.get()));
        Ok(())
    }

    fn remove(&self, path: &str) {
        self.files.borrow_mut().remove(path);
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let files = self.files.borrow();
        files.keys().filter_map(|path| Some(path.strip_prefix(folder)?.trim_start_matches('/').to_owned())).collect()
    }

    fn modified(&self, path: &str) -> Option<Duration> {
        self.files.borrow().get(path).map(|(_, write)| Duration::from_secs(*write))
    }

    fn shown(&self, path: &str) -> String {
        path.to_owned()
    }
}
