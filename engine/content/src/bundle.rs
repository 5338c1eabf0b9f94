//! The scripts and RON that a replay carries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::{Reader, is_key};
use crate::sources::{LIB, is_rule_file};
use crate::{Diagnostic, Manifest, Package, Sources};

const MAX_PACKAGES: usize = 1000;

/// Every package's manifest, scripts and RON, with no path of the machine that they came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    packages: Vec<BundledPackage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BundledPackage {
    id: String,
    files: BTreeMap<String, String>,
}

impl Bundle {
    /// The id of its game, unless it is damaged.
    pub fn game(&self) -> Option<&str> {
        self.packages.get(1).map(|package| package.id.as_str())
    }
}

impl BundledPackage {
    fn unpack(&self, is_mod: bool) -> Result<Package, Vec<Diagnostic>> {
        let (id, mut reader) = (&self.id, Reader::default());
        for (key, text) in self.files.iter().filter(|(key, _)| is_key(key) && is_rule_file(key)) {
            let shown = if is_mod { format!("mods/{id}/{key}") } else { key.replacen('/', &format!("/{id}/"), 1) };
            reader.add(key, &shown, None, Ok(text.as_bytes()));
        }
        Package::assemble(reader, id, is_mod)
    }
}

impl Sources {
    /// What a replay needs to play again.
    pub fn to_bundle(&self) -> Bundle {
        let pack = |package: &Package| BundledPackage {
            id: package.manifest.id.clone(),
            files: package
                .rule_files()
                .map(|(key, file)| (key.clone(), String::from_utf8_lossy(&file.bytes).into()))
                .collect(),
        };
        Bundle { packages: self.packages.iter().map(pack).collect() }
    }

    /// Unpacks a bundle, which may come from anyone. Art and sound come from the same packages in `assets`.
    pub fn from_bundle(bundle: Bundle, assets: Option<&Sources>) -> Result<Sources, Box<Diagnostic>> {
        let damaged = |why: &str| {
            let fault = Diagnostic::error(format!("the rules that this file carries are damaged: {why}"));
            Box::new(fault.help("use another copy of the file").shown_bare())
        };
        let packages = &bundle.packages;
        let named = packages.iter().skip(1).all(|package| Manifest::is_valid_id(&package.id));
        if !(2..=MAX_PACKAGES).contains(&packages.len()) || packages[0].id != LIB || !named {
            return Err(damaged("they are not a library, a game and its mods"));
        }
        let unpacked = packages.iter().enumerate().map(|(index, package)| package.unpack(index >= 2)).collect();
        let mut sources = Self::in_order(unpacked).map_err(|faults| damaged(&faults[0].message))?;
        sources.bundled = true;
        for package in &mut sources.packages {
            let files =
                assets.and_then(|assets| assets.package(&package.manifest.id)).into_iter().flat_map(|p| &p.files);
            let wanted = files.filter(|(key, _)| key.starts_with("content/") && !is_rule_file(key));
            package.files.extend(wanted.map(|(key, file)| (key.clone(), file.clone())));
        }
        Ok(sources)
    }
}
