//! `unpack`: a built-in game's files, written out.

use std::path::Path;

use trellis_content::{Package, Sources};
use trellis_core::Project;

use super::output::new_folder;
use super::{Outcome, known, starter, write};
use crate::embedded;

/// A package's files, without its tests.
pub fn played(package: &Package) -> impl Iterator<Item = (&String, &[u8])> {
    package.files.iter().filter(|(key, _)| !key.starts_with("tests/")).map(|(key, file)| (key, &*file.bytes))
}

/// The files of the shared library and the game, by their paths in a root.
pub fn root_files(sources: &Sources) -> impl Iterator<Item = (String, &[u8])> {
    sources.packages[..2].iter().flat_map(|package| {
        played(package).map(|(key, bytes)| (key.replacen('/', &format!("/{}/", package.manifest.id), 1), bytes))
    })
}

pub fn copy_game(sources: &Sources, root: &Path) -> Outcome {
    root_files(sources).try_for_each(|(path, bytes)| write(&root.join(path), bytes))
}

pub fn unpack(project: &Project, game: &str, folder: &Path) -> Outcome {
    let project = Project { root: embedded::root(), mods: Vec::new(), ..project.clone() };
    let sources = project.sources(known(&project, game)?)?;
    new_folder(folder, |folder| {
        copy_game(&sources, folder)?;
        embedded::unpack("scripts/engine/", &folder.join("scripts/engine"))?;
        starter::write_aliases(folder, ["engine", "lib", game].map(|id| (id, format!("./scripts/{id}"))))
    })?;
    eprintln!("Play it, and edit it as you do, with: trellis play {game} --root {}", folder.display());
    Ok(())
}
