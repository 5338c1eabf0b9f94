//! The folder through which saves and replays go to other players and come from them.

use std::path::PathBuf;

use super::store::Store;
use crate::platform::read_file;

const FOLDER: &str = "exchange";

/// A file that the player may import.
pub(crate) struct Offer {
    /// What `take` knows it by.
    pub id: String,
    pub name: String,
    pub is_dropped: bool,
}

/// Puts a file in the folder under a name that nothing else has, and returns its path. `what` is "save" or "replay".
pub(crate) fn hand_out(store: &Store, stem: &str, what: &str, bytes: &[u8]) -> Result<String, String> {
    let named = |number: u32| {
        format!("{FOLDER}/{stem}{}.{what}.json", if number > 1 { format!("-{number}") } else { String::new() })
    };
    let is_free = |path: &String| store.storage().read(path).ok().flatten().is_none_or(|old| old == bytes);
    let path = (1..).map(named).find(is_free).unwrap_or_default();
    store.write_bytes(&path, bytes).map(|()| store.storage().shown(&path))
}

/// The dropped files, newest first, then those in the folder whose names do not end in `unwanted`; and its path.
pub(crate) fn offers(store: &Store, dropped: &[PathBuf], unwanted: &str) -> (Vec<Offer>, String) {
    store.storage().create_folder(FOLDER);
    let dropped = dropped.iter().enumerate().rev().map(|(index, path)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Offer { id: format!("dropped/{index}"), name, is_dropped: true }
    });
    let names = store.storage().list(FOLDER).into_iter();
    let placed = names.filter(|name| !name.ends_with(unwanted) && !name.starts_with('.'));
    let placed = placed.map(|name| Offer { id: name.clone(), name, is_dropped: false });
    (dropped.chain(placed).collect(), store.storage().shown(FOLDER))
}

/// The bytes of a file that `offers` listed.
pub(crate) fn take(store: &Store, dropped: &[PathBuf], id: &str) -> Result<Vec<u8>, String> {
    let storage = store.storage();
    let read = match id.strip_prefix("dropped/").and_then(|index| dropped.get(index.parse::<usize>().ok()?)) {
        Some(path) => read_file(path).map(Some),
        None if storage.list(FOLDER).iter().any(|name| name == id) => storage.read(&format!("{FOLDER}/{id}")),
        None => Ok(None),
    };
    let bytes = read.map_err(|error| format!("The file cannot be read: {error}."))?;
    bytes.ok_or_else(|| "The file is no longer there.".to_owned())
}
