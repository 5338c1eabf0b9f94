//! The replays that a player has kept or imported.

use super::envelope::Format;
use super::replay::Replay;
use super::store::Store;

const FOLDER: &str = "replays";
const IMPORTED: &str = "-imported";

fn path_of(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

/// Ids start with a rising number, so this is oldest first.
pub(crate) fn ids(store: &Store) -> Vec<String> {
    store.storage().list(FOLDER).iter().filter_map(|name| name.strip_suffix(".json").map(str::to_owned)).collect()
}

pub(crate) fn is_imported(id: &str) -> bool {
    id.ends_with(IMPORTED)
}

pub(crate) fn read(store: &Store, id: &str) -> Result<Replay, String> {
    let replay = ids(store).iter().find(|own| *own == id).and_then(|id| store.read(Format::Replay, &path_of(id)));
    replay.ok_or("There is no such replay.")?.map_err(|why| why.to_string())
}

/// Stores a replay and returns its id. Keeping one run twice gives the same id.
pub(crate) fn keep(store: &Store, replay: &Replay, is_imported: bool) -> Result<String, String> {
    let (ids, name) = (ids(store), format!("{}{}", replay.digest(), if is_imported { IMPORTED } else { "" }));
    let last = ids.iter().filter_map(|id| id.split('-').next()?.parse::<u32>().ok()).max().unwrap_or(0);
    let id = ids.into_iter().find(|id| id.ends_with(&name));
    let id = id.unwrap_or_else(|| format!("{:06}-{name}", last.saturating_add(1)));
    store.write_bytes(&path_of(&id), &replay.to_bytes()?).map(|()| id)
}

pub(crate) fn delete(store: &Store, id: &str) {
    store.storage().remove(&path_of(id));
}
