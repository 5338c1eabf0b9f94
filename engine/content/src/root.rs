//! Where the base games and the shared library come from.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use crate::files::Reader;
use crate::names::is_key;
use crate::{Manifest, SourceFile};

/// A tree that holds `scripts/ID`, `content/ID` and `tests/ID` for each game.
#[derive(Clone, Debug)]
pub enum Root {
    /// A folder.
    Disk(PathBuf),
    /// Files built into the program, by paths such as `scripts/x/main.luau`.
    Embedded(Arc<Vec<(String, &'static [u8])>>),
}

impl Root {
    /// The games that a player can choose, by id. One whose manifest is broken is listed under its folder's name, so
    /// that loading it reports the fault.
    pub fn games(&self) -> Vec<Manifest> {
        self.game_ids().iter().map(|id| self.manifest(id)).filter(|manifest| !manifest.hidden).collect()
    }

    /// The name of every folder of `content/` that has a `game.ron`, sorted.
    pub fn game_ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = match self {
            Self::Disk(folder) => {
                let entries = fs::read_dir(folder.join("content")).into_iter().flatten().flatten();
                let games = entries.filter(|entry| entry.path().join("game.ron").is_file());
                games.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
            Self::Embedded(files) => {
                let ids = files.iter().filter_map(|(path, _)| path.strip_prefix("content/")?.strip_suffix("/game.ron"));
                ids.filter(|id| !id.contains('/')).map(str::to_owned).collect()
            }
        };
        ids.retain(|id| !id.starts_with('.'));
        ids.sort();
        ids
    }

    pub(crate) fn manifest(&self, id: &str) -> Manifest {
        let (path, key) = (format!("content/{id}/game.ron"), "content/game.ron");
        let mut reader = Reader::default();
        match self {
            Self::Disk(folder) => reader.add(key, &path, None, fs::File::open(folder.join(&path))),
            Self::Embedded(files) => {
                let found = files.iter().filter(|(other, _)| *other == path);
                found.for_each(|(_, bytes)| reader.add(key, &path, None, Ok(*bytes)));
            }
        }
        let parse = |file: &SourceFile| Manifest::parse(file, Some(id)).ok();
        reader.files.get(key).and_then(parse).unwrap_or_else(|| Manifest::named(id))
    }

    /// Whether it has a package's `scripts`, `content` or `tests`.
    pub fn has(&self, folder: &str, id: &str) -> bool {
        match self {
            Self::Disk(root) => root.join(folder).join(id).is_dir(),
            Self::Embedded(files) => {
                let prefix = format!("{folder}/{id}/");
                files.iter().any(|(path, _)| path.starts_with(&prefix))
            }
        }
    }

    /// Reads `FOLDER/ID/**` under the keys `FOLDER/**`.
    pub(crate) fn read(&self, folder: &str, id: &str, reader: &mut Reader) {
        let shown = format!("{folder}/{id}");
        match self {
            Self::Disk(root) => {
                if let Ok(real) = fs::canonicalize(root.join(&shown)) {
                    reader.add_path(&real, folder, &shown, &real);
                }
            }
            Self::Embedded(files) => {
                for (path, bytes) in files.iter() {
                    let rest = path.strip_prefix(&shown).filter(|rest| rest.starts_with('/'));
                    if let Some(key) = rest.map(|rest| format!("{folder}{rest}")).filter(|key| is_key(key)) {
                        reader.add(&key, path, None, Ok(*bytes));
                    }
                }
            }
        }
    }
}
