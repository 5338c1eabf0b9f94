//! The rules that a player has, in enough detail to name a difference.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::vm::Loaded;

/// Rises with any change to the messages, or to what the engine makes of the same commands.
const PROTOCOL: u32 = 1;
/// Keeps a greeting within a frame. Beyond these, a difference is still found, but not named.
const MOST_FILES: usize = 600;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    engine: String,
    game: String,
    digest: u64,
    /// The versions of the packages that have rules.
    packages: BTreeMap<String, String>,
    files: BTreeMap<String, u32>,
}

/// A stranger's text, fit to be shown.
pub(super) fn tame(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(100).collect()
}

fn first_difference<'a, T: PartialEq>(
    own: &'a BTreeMap<String, T>,
    other: &'a BTreeMap<String, T>,
) -> Option<&'a String> {
    BTreeSet::from_iter(own.keys().chain(other.keys())).into_iter().find(|key| own.get(*key) != other.get(*key))
}

impl Identity {
    pub fn of(loaded: &Loaded) -> Self {
        let packages =
            loaded.sources.packages.iter().filter(|own| !loaded.written.cosmetic_mods.contains(&own.manifest.id));
        let files = packages.clone().flat_map(|own| {
            own.rule_hashes().map(|(key, hash)| (format!("{key} of {}", own.manifest.id), hash as u32))
        });
        Self {
            engine: format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION")),
            game: loaded.sources.game().id.clone(),
            digest: loaded.digest,
            packages: packages.map(|own| (own.manifest.id.clone(), own.manifest.version.clone())).collect(),
            files: files.take(MOST_FILES).collect(),
        }
    }

    /// Why the two cannot play each other.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let what = if self.engine != other.engine {
            format!("you have Trellis {}, and they have {}", self.engine, tame(&other.engine))
        } else if self.game != other.game {
            format!("you are playing \"{}\", and they are playing \"{}\"", self.game, tame(&other.game))
        } else if self.digest == other.digest {
            return None;
        } else if let Some(id) = first_difference(&self.packages, &other.packages) {
            match (self.packages.get(id), other.packages.get(id), tame(id)) {
                (Some(own), Some(theirs), id) => format!("you have \"{id}\" {own}, and they have {}", tame(theirs)),
                (Some(_), _, id) => format!("only you have the mod \"{id}\""),
                (.., id) => format!("only they have the mod \"{id}\""),
            }
        } else {
            let file = first_difference(&self.files, &other.files);
            file.map_or("a file or the order of the mods differs".to_owned(), |file| format!("{} differs", tame(file)))
        };
        Some(format!("The other player's rules are not yours: {what}. Both need the same version and mods."))
    }
}
