//! One game's stored files, on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use super::files::{read_file, write_file};
use crate::platform::Storage;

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
