//! How saves and replays go to other players and come from them.
//!
//! An export is first written to the exchange folder, where it stays unless the player chooses a place for it. So it is
//! not lost on a system that has no file dialog.

use std::rc::Rc;

use super::store::Store;

const FOLDER: &str = "exchange";

/// A file that the player has dropped on the window or picked in a dialog: its name, and its bytes or why there are none.
pub(crate) type Dropped = (String, Result<Rc<[u8]>, String>);

/// A file in the exchange folder, on its way out.
#[derive(Clone, Debug)]
pub struct Export {
    /// The name to suggest.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// The file that `hand_out` gave this path for.
pub(crate) fn find(store: &Store, shown: &str) -> Option<Export> {
    let storage = store.storage();
    let name = storage.list(FOLDER).into_iter().find(|name| storage.shown(&format!("{FOLDER}/{name}")) == shown)?;
    Some(Export { bytes: storage.read(&format!("{FOLDER}/{name}")).ok()??, name })
}

/// Takes a file out of the folder, now that the player has it at `path`.
pub(crate) fn forget(store: &Store, file: &Export, path: &std::path::Path) {
    let own = format!("{FOLDER}/{}", file.name);
    let real = |path: &std::path::Path| path.canonicalize().ok();
    if real(store.storage().shown(&own).as_ref()) != real(path) {
        store.storage().remove(&own);
    }
}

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
pub(crate) fn offers(store: &Store, dropped: &[Dropped], unwanted: &str) -> (Vec<Offer>, String) {
    store.storage().create_folder(FOLDER);
    let dropped = dropped.iter().enumerate().rev().map(|(index, (name, _))| Offer {
        id: format!("dropped/{index}"),
        name: name.clone(),
        is_dropped: true,
    });
    let names = store.storage().list(FOLDER).into_iter();
    let placed = names.filter(|name| !name.ends_with(unwanted) && !name.starts_with('.'));
    let placed = placed.map(|name| Offer { id: name.clone(), name, is_dropped: false });
    (dropped.chain(placed).collect(), store.storage().shown(FOLDER))
}

/// The bytes of a file that `offers` listed.
pub(crate) fn take(store: &Store, dropped: &[Dropped], id: &str) -> Result<Vec<u8>, String> {
    let storage = store.storage();
    let read = match id.strip_prefix("dropped/").and_then(|index| dropped.get(index.parse::<usize>().ok()?)) {
        Some((_, bytes)) => {
            bytes.as_ref().map(|bytes| Some(bytes.to_vec())).map_err(|why| std::io::Error::other(&**why))
        }
        None if storage.list(FOLDER).iter().any(|name| name == id) => storage.read(&format!("{FOLDER}/{id}")),
        None => Ok(None),
    };
    let bytes = read.map_err(|error| format!("The file cannot be read: {error}."))?;
    bytes.ok_or_else(|| "The file is no longer there.".to_owned())
}
