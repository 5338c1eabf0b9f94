//! One game's folder of stored files, on disk or in memory. Paths inside it use "/".

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Storage {
    folder: Option<PathBuf>,
    memory: RefCell<BTreeMap<String, Vec<u8>>>,
    /// Lets a test play a full disk.
    pub failing: Cell<bool>,
    _lock: Option<File>,
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    super::read_capped(File::open(path)?)
}

/// Writes aside, syncs and renames, so that the file is whole, old or new, whenever the process dies.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let aside = path.with_added_extension("part");
    let written = File::create(&aside).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&aside, path)).inspect_err(|_| drop(fs::remove_file(&aside)))?;
    // Not every system can sync a folder; there the rename is as durable as it gets.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

impl Storage {
    pub fn in_memory() -> Self {
        Self { folder: None, memory: RefCell::default(), failing: Cell::new(false), _lock: None }
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::in_memory() }
    }

    /// Opens a folder that no other process may hold meanwhile. One that cannot be written opens all the same.
    pub fn claim(folder: PathBuf) -> Result<Self, String> {
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock"))).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            let remedy = "close it, or give this one a folder of its own with TRELLIS_DATA_DIR";
            return Err(format!("another copy of this game is using {}; {remedy}", folder.display()));
        }
        Ok(Self { _lock: lock, ..Self::at(folder) })
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| path.split('/').fold(folder.clone(), |whole, part| whole.join(part)))
    }

    /// A path as the player would look for it.
    pub fn shown(&self, path: &str) -> String {
        self.on_disk(path).map_or_else(|| path.to_owned(), |path| path.display().to_string())
    }

    pub fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        match self.on_disk(path).map(|path| read_file(&path)) {
            None => Ok(self.memory.borrow().get(path).cloned()),
            Some(Err(error)) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Some(read) => read.map(Some),
        }
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let written = match self.on_disk(path) {
            _ if self.failing.get() => Err(ErrorKind::StorageFull.into()),
            Some(path) => write_file(&path, bytes),
            None => {
                self.memory.borrow_mut().insert(path.to_owned(), bytes.to_vec());
                Ok(())
            }
        };
        written.map_err(|error| format!("{} could not be written: {error}", self.shown(path)))
    }

    pub fn remove(&self, path: &str) {
        self.memory.borrow_mut().remove(path);
        self.on_disk(path).map(fs::remove_file);
    }

    /// The names of the files in a folder, sorted. In memory, "" lists every path.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Some(path) = self.on_disk(folder) else {
            let memory = self.memory.borrow();
            return memory
                .keys()
                .filter_map(|path| Some(path.strip_prefix(folder)?.trim_start_matches('/').to_owned()))
                .collect();
        };
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    /// Makes sure that a folder which the player is told about exists.
    pub fn prepare(&self, folder: &str) {
        self.on_disk(folder).map(fs::create_dir_all);
    }
}
