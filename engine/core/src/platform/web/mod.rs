//! A browser. It has no threads and makes no machine code. Its files are held in memory, and the page is told of each
//! change, which it stores.

mod socket;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use mlua::{Lua, ffi};
use trellis_content::ModSource;

pub(crate) use self::socket::{Relay, Socket, own_address};
use super::Storage;

/// Stores a file with the millisecond at which it was written, or with no bytes removes it.
pub type Keep = fn(path: &str, bytes: Option<&[u8]>, written: f64);

#[derive(Default)]
struct Disk {
    files: BTreeMap<PathBuf, (Arc<[u8]>, f64)>,
    keep: Option<Keep>,
}

thread_local!(static DISK: RefCell<Disk> = RefCell::default());

/// Starts from the files that the page had stored, each with when it was written.
pub fn mount(files: impl IntoIterator<Item = (String, Vec<u8>, f64)>, keep: Keep) {
    let files = files.into_iter().map(|(path, bytes, written)| (path.into(), (bytes.into(), written))).collect();
    DISK.set(Disk { files, keep: Some(keep) });
}

/// Writes a file, or with no bytes removes it. Returns what was there.
pub fn replace_file(path: &Path, bytes: Option<&[u8]>) -> Option<Arc<[u8]>> {
    DISK.with_borrow_mut(|disk| {
        let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64;
        // A page's clock is coarse, and two writes must still be told apart.
        let written = disk.files.values().map(|(_, written)| written + 0.01).fold(now, f64::max);
        let before = match bytes {
            Some(bytes) => disk.files.insert(path.to_owned(), (bytes.into(), written)),
            None => disk.files.remove(path),
        };
        disk.keep.inspect(|keep| keep(&path.to_string_lossy(), bytes, written));
        before.map(|(bytes, _)| bytes)
    })
}

fn find(path: &Path) -> Option<(Arc<[u8]>, f64)> {
    DISK.with_borrow(|disk| disk.files.get(path).cloned())
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    find(path).map(|(bytes, _)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
}

/// Replaces a file. If the page cannot store it, the page says so and tries again.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, Some(bytes));
    Ok(())
}

/// Only a desktop records to a named file.
pub(crate) fn keep_aside(_: &Path) -> io::Result<Option<PathBuf>> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn data_folder() -> PathBuf {
    "data".into()
}

pub(crate) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let inside = |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    DISK.with_borrow(|disk| disk.files.keys().filter_map(inside).collect::<BTreeSet<_>>()).into_iter().collect()
}

pub(crate) fn mod_at(path: &Path) -> ModSource {
    ModSource::Zip(path.to_owned(), find(path).map(|(bytes, _)| bytes).unwrap_or_default())
}

/// Here a mod is always a zip.
pub(crate) fn write_mod(parent: &Path, id: &str, files: &[(String, String)]) -> io::Result<PathBuf> {
    let path = parent.join(format!("{id}.zip"));
    if find(&path).is_some() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let zip = trellis_content::zip(files.iter().map(|(key, text)| (key.as_str(), text.as_bytes())))?;
    write_file(&path, &zip).map(|()| path)
}

pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn at(root: PathBuf) -> Self {
        Self(root)
    }

    /// The page has already made sure that no other tab is playing this game.
    pub fn claim(root: PathBuf) -> Result<Self, String> {
        Ok(Self(root))
    }
}

impl Storage for Folder {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(read_file(&self.0.join(path)).ok())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        write_file(&self.0.join(path), bytes)
    }

    fn remove(&self, path: &str) {
        replace_file(&self.0.join(path), None);
    }

    fn list(&self, folder: &str) -> Vec<String> {
        paths_in(&self.0.join(folder)).iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    fn modified(&self, path: &str) -> Option<Duration> {
        Duration::try_from_secs_f64(find(&self.0.join(path))?.1 / 1000.0).ok()
    }

    fn shown(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }
}

/// Nothing changes behind the game's back.
pub(crate) struct Watcher;

impl Watcher {
    pub fn new(_: &Path, _: &[PathBuf]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn take_due(&mut self) -> Option<bool> {
        None
    }

    pub fn look_again(&mut self) {}
}

pub(crate) const CAN_LISTEN: bool = false;
pub(crate) const HAS_FOLDERS: bool = false;
pub(crate) const HAS_THREADS: bool = false;

pub(crate) fn repeat(_: Duration, _: impl FnMut() -> bool) {}

pub(crate) fn share_out<T>(jobs: impl Iterator<Item = T>, work: impl Fn(T)) {
    jobs.for_each(work);
}

/// The stack is the browser's, and cannot be made larger.
pub(crate) fn with_stack<R>(_: usize, work: impl FnOnce() -> R) -> R {
    work()
}

pub(crate) fn stop_compiling_on_load(_: &Lua) {}

pub(crate) unsafe fn compile_natively(_: *mut ffi::lua_State) {}
