//! The scripts and RON that a replay carries.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::ErrorKind;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::files::Reader;
use crate::names::is_key;
use crate::sources::{LIB, is_rule_file};
use crate::{Diagnostic, Manifest, Package, SourceFile, Sources};

const MAX_PACKAGES: usize = 1000;

/// A file that is no longer than this stands in the bundle itself.
const SHORT: usize = 64;

/// Every package's manifest, scripts and RON, with no path of the machine that they came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    packages: Vec<BundledPackage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BundledPackage {
    id: String,
    files: BTreeMap<String, Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Text {
    Short(String),
    /// An index into the [`Texts`].
    Shared {
        text: usize,
    },
}

/// The files of many bundles, each held once however many have it.
#[derive(Default)]
pub struct Texts {
    files: Vec<SourceFile>,
    by_hash: FxHashMap<u64, usize>,
}

impl Texts {
    /// Takes back what `to_strings` gave.
    pub fn from_strings(texts: Vec<String>) -> Self {
        Self {
            files: texts.into_iter().map(|text| SourceFile::new("", None, text.as_bytes())).collect(),
            ..Self::default()
        }
    }

    /// The form in which they are stored.
    pub fn to_strings(&self) -> Vec<Cow<'_, str>> {
        self.files.iter().map(|file| file.lossy_text().into()).collect()
    }

    fn add(&mut self, file: &SourceFile) -> Text {
        if file.bytes.len() <= SHORT {
            return Text::Short(file.lossy_text().into());
        }
        let text = *self.by_hash.entry(file.hash).or_insert_with(|| {
            self.files.push(file.clone());
            self.files.len() - 1
        });
        Text::Shared { text }
    }
}

impl BundledPackage {
    fn unpack(&self, texts: &Texts, is_mod: bool) -> Result<Package, Vec<Diagnostic>> {
        let (id, mut reader) = (&self.id, Reader::default());
        for (key, text) in self.files.iter().filter(|(key, _)| is_key(key) && is_rule_file(key)) {
            let shown = if is_mod { format!("mods/{id}/{key}") } else { key.replacen('/', &format!("/{id}/"), 1) };
            let file = match text {
                Text::Short(text) => Some(SourceFile::new(&shown, None, text.as_bytes())),
                Text::Shared { text } => {
                    texts.files.get(*text).map(|file| SourceFile { path: (*shown).into(), ..file.clone() })
                }
            };
            reader.admit(key, &shown, file.ok_or_else(|| ErrorKind::NotFound.into()));
        }
        Package::assemble(reader, id, is_mod)
    }
}

impl Sources {
    /// What a replay needs to play again. The files themselves go into `texts`.
    pub fn to_bundle(&self, texts: &mut Texts) -> Bundle {
        let pack = |package: &Package| BundledPackage {
            id: package.manifest.id.clone(),
            files: package.rule_files().map(|(key, file)| (key.clone(), texts.add(file))).collect(),
        };
        Bundle { packages: self.packages.iter().map(pack).collect() }
    }

    /// Unpacks a bundle, which may come from anyone. Art and sound come from the same packages in `assets`.
    pub fn from_bundle(bundle: &Bundle, texts: &Texts, assets: Option<&Sources>) -> Result<Sources, Box<Diagnostic>> {
        let damaged = |why: &str| {
            let fault = Diagnostic::error(format!("the rules that this file carries are damaged: {why}"));
            Box::new(fault.help("use another copy of the file").shown_bare())
        };
        let packages = &bundle.packages;
        let named = packages.iter().skip(1).all(|package| Manifest::is_valid_id(&package.id));
        if !(2..=MAX_PACKAGES).contains(&packages.len()) || packages[0].id != LIB || !named {
            return Err(damaged("they are not a library, a game and its mods"));
        }
        let unpacked = packages.iter().enumerate().map(|(index, package)| package.unpack(texts, index >= 2)).collect();
        let mut sources = Self::in_order(unpacked).map_err(|faults| damaged(&faults[0].message))?;
        sources.bundled = true;
        for package in &mut sources.packages {
            let files =
                assets.and_then(|assets| assets.package(&package.manifest.id)).into_iter().flat_map(|p| p.files.iter());
            for (key, file) in files.filter(|(key, _)| key.starts_with("content/") && !is_rule_file(key)) {
                package.files.insert(key.clone(), file.clone());
            }
        }
        Ok(sources)
    }
}
