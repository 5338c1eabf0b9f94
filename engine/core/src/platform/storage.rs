//! Where one game's stored files live: a folder on disk, or memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use super::files::{read_file, write_file};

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

/// A folder on disk.
pub(crate) struct Folder {
    root: PathBuf,
    _lock: Option<File>,
}

impl Folder {
    pub fn at(root: PathBuf) -> Self {
        Self { root, _lock: None }
    }

    /// Opens a folder that no other process may hold meanwhile. One that cannot be written opens all the same.
    pub fn claim(root: PathBuf) -> Result<Self, String> {
        let lock = fs::create_dir_all(&root).and_then(|()| File::create(root.join("lock"))).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            let remedy = "close it, or give this one a folder of its own with TRELLIS_DATA_DIR";
            return Err(format!("another copy of this game is using {}; {remedy}", root.display()));
        }
        Ok(Self { root, _lock: lock })
    }

    fn join(&self, path: &str) -> PathBuf {
        path.split('/').fold(self.root.clone(), |whole, part| whole.join(part))
    }
}

impl Storage for Folder {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        match read_file(&self.join(path)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        write_file(&self.join(path), bytes)
    }

    fn remove(&self, path: &str) {
        fs::remove_file(self.join(path)).ok();
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    fn modified(&self, path: &str) -> Option<Duration> {
        fs::metadata(self.join(path)).and_then(|file| file.modified()).ok()?.duration_since(UNIX_EPOCH).ok()
    }

    fn shown(&self, path: &str) -> String {
        self.join(path).display().to_string()
    }

    fn create_folder(&self, folder: &str) {
        fs::create_dir_all(self.join(folder)).ok();
    }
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
