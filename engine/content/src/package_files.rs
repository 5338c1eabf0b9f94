//! The files of one package.

use std::collections::btree_map::{BTreeMap, ValuesMut};
use std::ops::Deref;

use rustc_hash::FxHashMap;

use crate::SourceFile;
use crate::names::folded;

/// Files by keys such as `scripts/main.luau`, `content/art/x.svg` and `tests/a_test.luau`. They can be read as a map,
/// but are added only through [`Self::insert`], so that each can also be found under another letter case.
#[derive(Clone, Debug, Default)]
pub struct PackageFiles {
    files: BTreeMap<String, SourceFile>,
    /// Each key, by its folded form.
    keys: FxHashMap<String, String>,
}

impl PackageFiles {
    /// Adds a file, and returns the one that had its key.
    pub fn insert(&mut self, key: String, file: SourceFile) -> Option<SourceFile> {
        self.keys.insert(folded(&key), key.clone());
        self.files.insert(key, file)
    }

    /// The file with exactly this key, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut SourceFile> {
        self.files.get_mut(key)
    }

    pub(crate) fn values_mut(&mut self) -> ValuesMut<'_, String, SourceFile> {
        self.files.values_mut()
    }

    /// The key that has this folded form, as the package spells it.
    pub(crate) fn spelling(&self, folded: &str) -> Option<&String> {
        self.keys.get(folded)
    }
}

impl From<BTreeMap<String, SourceFile>> for PackageFiles {
    fn from(files: BTreeMap<String, SourceFile>) -> Self {
        Self { keys: files.keys().map(|key| (folded(key), key.clone())).collect(), files }
    }
}

impl Deref for PackageFiles {
    type Target = BTreeMap<String, SourceFile>;

    fn deref(&self) -> &Self::Target {
        &self.files
    }
}
