//! Joins the copies of a profile that format 1 could leave.
//!
//! While a mod was off, that format played on `profile-HASH.json`: a copy from which everything that named the mod's
//! ids had been cut. The player goes on from the newest file, and what was cut from it is put back from the others.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use super::store::Store;
use crate::run::Uses;
use crate::state::Data;

pub(super) const PROFILE: &str = "profile.json";
/// Where the original stays once the joined profile has taken its name.
const ORIGINAL: &str = "profile.before-joining.json";

/// What a profile's file holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Body {
    /// See `Stored` in `luau/kernel/profile_state.luau`.
    pub profile: Data,
    /// The keys of the awards that have been paid, by run, oldest first.
    pub paid: Vec<(u64, Vec<String>)>,
    pub uses: Uses,
}

/// The ids that mods added.
struct ModIds<'a>(BTreeSet<&'a str>);

impl ModIds<'_> {
    fn has(&self, data: &Data) -> bool {
        data.as_str().is_some_and(|text| self.0.contains(text))
    }

    /// Whether a copy lacked this value altogether: it is an id, or a record with one in a field.
    fn was_cut(&self, data: &Data) -> bool {
        let names_one =
            |pairs: &[(Data, Data)]| pairs.iter().any(|(key, value)| key.as_str().is_some() && self.has(value));
        self.has(data) || matches!(data, Data::Map(pairs) if names_one(pairs))
    }

    /// A value as a copy had it.
    fn cut(&self, data: &Data) -> Data {
        match data {
            Data::List(items) => {
                Data::List(items.iter().filter(|item| !self.was_cut(item)).map(|item| self.cut(item)).collect())
            }
            Data::Map(pairs) => {
                let kept = pairs.iter().filter(|(key, value)| !self.has(key) && !self.was_cut(value));
                let kept: Vec<_> = kept.map(|(key, value)| (key.clone(), self.cut(value))).collect();
                if kept.is_empty() { Data::List(Vec::new()) } else { Data::Map(kept) }
            }
            other => other.clone(),
        }
    }

    fn restore_items(&self, newer: &mut Vec<Data>, older: &[Data]) {
        let mut unmatched = newer.clone();
        for item in older.iter().filter(|item| self.was_cut(item) || self.cut(item) != **item) {
            if let Some(twin) = unmatched.iter().position(|own| own == item) {
                unmatched.swap_remove(twin);
            } else if self.was_cut(item) {
                newer.push(item.clone());
            } else if let Some(remnant) = newer.iter_mut().find(|own| **own == self.cut(item)) {
                *remnant = item.clone();
            }
        }
    }

    /// Puts back into `newer` what it lacks of the older's entries. With `takes_all`, any key that it lacks counts.
    fn restore(&self, newer: &mut Data, older: &Data, takes_all: bool) {
        if *newer == Data::List(Vec::new()) && matches!(older, Data::Map(_)) {
            *newer = Data::Map(Vec::new());
        }
        match (newer, older) {
            (Data::List(newer), Data::List(older)) => self.restore_items(newer, older),
            (Data::Map(newer), Data::Map(older)) => {
                for (key, value) in older {
                    match newer.iter_mut().find(|(own, _)| own == key) {
                        Some((_, own)) => self.restore(own, value, false),
                        None if takes_all || self.has(key) || self.was_cut(value) => {
                            newer.push((key.clone(), value.clone()))
                        }
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
}

fn take_in(newer: &mut Body, older: &Body, game: &str) {
    let of_mods = || older.uses.iter().filter(|[_, _, package]| package != game);
    let ids = ModIds(of_mods().map(|[_, id, _]| id.as_str()).collect());
    for part in ["fields", "migrations"] {
        if let Some(own) = newer.profile.child_mut(&part.into()) {
            ids.restore(own, older.profile.get(part), true);
        }
    }
    newer.uses.extend(of_mods().cloned());
    let unknown = older.paid.iter().filter(|(run, _)| newer.paid.iter().all(|(own, _)| own != run));
    newer.paid = unknown.chain(&newer.paid).cloned().collect();
}

/// The profile to go on from, if the one in `PROFILE` is of format 1 and has copies. Every file stays on disk.
pub(super) fn join(store: &Store, original: &Body) -> Option<Body> {
    if *original.profile.get("packages") != Data::Nil {
        return None;
    }
    let names = store.storage().list("");
    let copies = names.iter().filter(|name| name.starts_with("profile-") && name.ends_with(".json"));
    let copies = copies.filter_map(|name| Some((name.as_str(), store.read(Format::Profile, name)?.ok()?)));
    let mut all: Vec<(&str, Body)> = [(PROFILE, original.clone())].into_iter().chain(copies).collect();
    all.sort_by_key(|(name, _)| store.storage().modified(name));
    let (_, mut newest) = all.pop().filter(|_| !all.is_empty())?;
    all.iter().rev().for_each(|(_, older)| take_in(&mut newest, older, store.game()));
    // If this cannot be written yet, neither can the joined profile, and it is tried again first.
    store.write_or_queue(Format::Profile, ORIGINAL, original).ok();
    Some(newest)
}
