//! The profile's file. It also lists the awards that it has paid, so that paying and noting it are one write.

use serde::{Deserialize, Serialize};

use super::envelope::Unreadable;
use super::{Format, Uses, backup_of};
use crate::Data;
use crate::host::Host;
use crate::snapshot::Snapshot;

/// A run older than this many others could be paid again.
const RUNS_REMEMBERED: usize = 256;

#[derive(Default, Serialize, Deserialize)]
struct Body {
    profile: Data,
    paid: Vec<(u64, Vec<String>)>,
    uses: Uses,
}

#[derive(Default)]
pub(crate) struct ProfileFile {
    path: String,
    /// False if the stored file could not be opened, which the player has been told.
    pub writable: bool,
    /// The fields and the migrations that they have had; `None` for a new profile.
    pub current: Option<Snapshot>,
    paid: Vec<(u64, Vec<String>)>,
}

/// Removes the ids from lists and keys, and the records that hold one from their lists. Returns whether `data` itself
/// must go.
fn prune(data: &mut Data, ids: &[&str], depth: usize) -> bool {
    let is_gone = |data: &Data| data.as_str().is_some_and(|text| ids.contains(&text));
    match data {
        Data::List(items) => items.retain_mut(|item| !prune(item, ids, depth + 1)),
        Data::Map(pairs) => {
            if depth > 1 && pairs.iter().any(|(key, value)| key.as_str().is_some() && is_gone(value)) {
                return true;
            }
            pairs.retain_mut(|(key, value)| !is_gone(key) && !prune(value, ids, depth + 1));
        }
        other => return is_gone(other),
    }
    false
}

impl ProfileFile {
    /// Falls back on the backup, and then on a new profile, and tells the player if it does.
    pub fn read(host: &Host, game: &str, path: &str) -> (Self, Uses) {
        let read = |path: &str| Format::Profile.read::<Body>(&host.storage, game, path);
        let (body, writable) = match read(path) {
            None => (read(&backup_of(path)).and_then(Result::ok), true),
            Some(Ok(body)) => (Some(body), true),
            Some(Err(why @ (Unreadable::Newer(_) | Unreadable::OutOfReach(_)))) => {
                host.notify(format!("Your profile cannot be opened, so progress will not be saved. {why}"));
                (None, false)
            }
            Some(Err(why)) => {
                let backup = read(&backup_of(path)).and_then(Result::ok);
                let instead = if backup.is_some() { "its backup is in use" } else { "a new one has been started" };
                host.notify(format!("Your profile cannot be opened, so {instead}. {why} It is kept as it is."));
                (backup, true)
            }
        };
        let current = body.as_ref().map(|body| Snapshot::from_data(&body.profile));
        let Body { paid, uses, .. } = body.unwrap_or_default();
        (Self { path: path.to_owned(), writable, current, paid }, uses)
    }

    /// The copy of this profile that is played while some content is missing, and what that copy uses.
    pub fn without(self, host: &Host, game: &str, missing: &Uses) -> (Self, Uses) {
        let ids: Vec<_> = missing.iter().map(|[_, id, _]| id.as_str()).collect();
        let name = xxhash_rust::xxh3::xxh3_64(format!("{}\n{}", self.path, ids.join("\n")).as_bytes());
        let (mut copy, uses) = Self::read(host, game, &format!("profile-{name:016x}.json"));
        if copy.current.is_none() {
            let mut profile = self.current.map(|current| current.to_data()).unwrap_or_default();
            prune(&mut profile, &ids, 0);
            (copy.current, copy.paid) = (Some(Snapshot::from_data(&profile)), self.paid);
        }
        (copy, uses)
    }

    /// After a failure the profile stays in memory, and the next write stores it all.
    pub fn write(&self, host: &Host, game: &str, uses: Uses) -> Result<(), String> {
        let current = self.current.as_ref().filter(|_| self.writable).ok_or("the stored one could not be opened")?;
        let sealed = Format::Profile.seal(game, &Body { profile: current.to_data(), paid: self.paid.clone(), uses });
        Format::Profile.write(&host.storage, game, &self.path, &sealed)
    }

    pub fn has_paid(&self, run: u64, key: &str) -> bool {
        self.paid.iter().any(|(own, keys)| *own == run && keys.iter().any(|paid| paid == key))
    }

    pub fn mark_paid(&mut self, run: u64, key: &str) {
        let known = self.paid.iter().position(|(own, _)| *own == run);
        let mut keys = known.map(|index| self.paid.remove(index).1).unwrap_or_default();
        keys.push(key.to_owned());
        self.paid.push((run, keys));
        self.paid.drain(..self.paid.len().saturating_sub(RUNS_REMEMBERED));
    }
}
