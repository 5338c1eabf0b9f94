//! `unpack` and `export`: a game's files, written out.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use trellis_content::{Package, Root, Sources, quote};
use trellis_core::{Loaded, Machine, Project};

use super::{Failure, Outcome, empty_folder, known, starter, write};
use crate::arguments::Export;
use crate::embedded;

/// Beside the program, this file makes it one game's own.
const STANDALONE: &str = "standalone.json";

#[derive(Serialize, Deserialize)]
pub struct Standalone {
    pub game: String,
    mods: Vec<String>,
}

impl Standalone {
    /// The game that this program was exported as, if it was, with its files and a data folder of its own.
    pub fn find() -> Outcome<Option<(Self, Project)>> {
        let Some(folder) = std::env::current_exe().ok().and_then(|program| program.parent().map(PathBuf::from)) else {
            return Ok(None);
        };
        let Ok(bytes) = std::fs::read(folder.join(STANDALONE)) else { return Ok(None) };
        let own: Self = serde_json::from_slice(&bytes)
            .map_err(|error| format!("{STANDALONE} is damaged ({error}); export the game again"))?;
        let mods = own.mods.iter().map(|id| folder.join("mods").join(id)).collect();
        let data = Project::default_data_folder().join("exported").join(&own.game);
        Ok(Some((own, Project { root: Root::Disk(folder.join("game")), fallback: embedded::root(), mods, data })))
    }
}

fn played(package: &Package) -> impl Iterator<Item = (&String, &[u8])> {
    package.files.iter().filter(|(key, _)| !key.starts_with("tests/")).map(|(key, file)| (key, &*file.bytes))
}

/// Writes the shared library and the game as a root.
pub fn copy_game(sources: &Sources, root: &Path) -> Outcome {
    for package in &sources.packages[..sources.packages.len() - sources.mods().len()] {
        for (key, bytes) in played(package) {
            let (folder, rest) = key.split_once('/').unwrap_or(("content", key));
            write(&root.join(folder).join(&package.manifest.id).join(rest), bytes)?;
        }
    }
    Ok(())
}

pub fn unpack(project: &Project, game: &str, folder: &Path) -> Outcome {
    let project = Project { root: embedded::root(), mods: Vec::new(), ..project.clone() };
    let sources = project.sources(known(&project, game)?)?;
    copy_game(&sources, empty_folder(folder)?)?;
    embedded::unpack("scripts/engine/", &folder.join("scripts/engine"))?;
    starter::write_aliases(folder, ["engine", "lib", game].map(|id| (id, format!("./scripts/{id}"))))?;
    eprintln!("Play it, and edit it as you do, with: trellis play {game} --root {}", folder.display());
    Ok(())
}

fn retitle(sources: &Sources, root: &Path, title: &str) -> Outcome {
    let game = sources.game();
    let texts = [("id", &*game.id), ("version", &game.version), ("title", title), ("description", &game.description)];
    let fields = texts.map(|(name, text)| format!("    {name}: {},\n", quote(text))).concat();
    write(
        &root.join("content").join(&game.id).join("game.ron"),
        format!("(\n{fields}    tick_rate: {},\n)\n", game.tick_rate),
    )
}

fn add_icon(art: &Path, icon: &Path) -> Outcome {
    let ending = icon
        .extension()
        .map(|ending| ending.to_string_lossy().to_lowercase())
        .filter(|ending| ending == "svg" || ending == "png");
    let ending = ending.ok_or_else(|| Failure::Usage("--icon must be an .svg or a .png".to_owned()))?;
    let bytes = std::fs::read(icon).map_err(|error| format!("{} cannot be read: {error}", icon.display()))?;
    ["icon.svg", "icon.png"].iter().for_each(|old| drop(std::fs::remove_file(art.join(old))));
    write(&art.join(format!("icon.{ending}")), bytes)
}

pub fn export(project: &Project, export: &Export) -> Outcome {
    let (game, folder) = (known(project, &export.game)?, empty_folder(&export.folder)?);
    let loaded = Loaded::new(project.sources(game)?, &[])?;
    Machine::inspect(loaded.clone(), Some(super::blind_stage()))?;
    let (sources, root) = (&loaded.sources, folder.join("game"));
    copy_game(sources, &root)?;
    export.title.iter().try_for_each(|title| retitle(sources, &root, title))?;
    export.icon.iter().try_for_each(|icon| add_icon(&root.join("content").join(game).join("art"), icon))?;
    for package in sources.mods() {
        played(package)
            .try_for_each(|(key, bytes)| write(&folder.join("mods").join(&package.manifest.id).join(key), bytes))?;
    }
    let mods = sources.mods().iter().map(|package| package.manifest.id.clone()).collect();
    write(&folder.join(STANDALONE), serde_json::json!(Standalone { game: game.to_owned(), mods }).to_string())?;
    embedded::unpack("licenses/", &folder.join("licenses"))?;
    write(&folder.join("licenses/trellis.txt"), include_str!("../../LICENSE"))?;
    let program = folder.join(format!("{game}{}", std::env::consts::EXE_SUFFIX));
    let copied = std::env::current_exe().and_then(|own| std::fs::copy(own, &program));
    copied.map_err(|error| format!("{} cannot be written: {error}", program.display()))?;
    eprintln!("Run {} to play. Hand out the whole folder.", program.display());
    Ok(())
}
