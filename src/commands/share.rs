//! `unpack` and `export`: a game's files, written out.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use trellis_content::{Manifest, Package, Root, Sources, quote};
use trellis_core::{Loaded, Project, inspect};

use super::output::new_folder;
use super::{Failure, Outcome, known, starter, write};
use crate::arguments::Export;
use crate::embedded;

/// Beside the program, this file makes it one game's own.
const STANDALONE: &str = "standalone.json";

#[derive(Serialize, Deserialize)]
pub struct Standalone {
    pub game: String,
    mods: Vec<String>,
    /// Names the folder of its players' files, so that two exports of one game have two.
    id: String,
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
        let exported = Project::default_data_folder().join("exported");
        let (data, shared) = (exported.join(format!("{}.{}", own.game, own.id)), exported.join(&own.game));
        // The first release kept the files of all a game's exports in one folder. Each now starts from a copy of it.
        if shared.is_dir() && !data.exists() {
            new_folder(&data, |data| copy_folder(&shared, data))?;
        }
        Ok(Some((own, Project { root: Root::Disk(folder.join("game")), fallback: embedded::root(), mods, data })))
    }
}

fn copy_folder(from: &Path, to: &Path) -> Outcome {
    let unreadable = |error| format!("{} cannot be read: {error}", from.display());
    for entry in from.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy_folder(&path, &copy)?;
        } else {
            write(&copy, std::fs::read(&path).map_err(unreadable)?)?;
            // Which of two profiles is the newer is told by their times.
            let modified = entry.metadata().and_then(|file| file.modified());
            modified.and_then(|time| std::fs::File::options().write(true).open(&copy)?.set_modified(time)).ok();
        }
    }
    Ok(())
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
    new_folder(folder, |folder| {
        copy_game(&sources, folder)?;
        embedded::unpack("scripts/engine/", &folder.join("scripts/engine"))?;
        starter::write_aliases(folder, ["engine", "lib", game].map(|id| (id, format!("./scripts/{id}"))))
    })?;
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

/// The `--id` that was given, or one that is the same whenever the title and the mods are.
fn export_id(export: &Export, sources: &Sources, mods: &[String]) -> Outcome<String> {
    match &export.id {
        Some(id) if Manifest::is_valid_id(id) => Ok(id.clone()),
        Some(_) => Err(Failure::Usage("--id may have only letters, digits, \"-\" and \"_\"".to_owned())),
        None => {
            let identity = serde_json::json!([export.title.as_ref().unwrap_or(&sources.game().title), mods]);
            Ok(format!("{:08x}", xxhash_rust::xxh3::xxh3_64(identity.to_string().as_bytes()) as u32))
        }
    }
}

pub fn export(project: &Project, export: &Export) -> Outcome {
    let game = known(project, &export.game)?;
    let loaded = Loaded::new(project.sources(game)?, &[])?;
    inspect(loaded.clone(), super::blind_stage())?;
    let (sources, program) = (&loaded.sources, format!("{game}{}", std::env::consts::EXE_SUFFIX));
    let mods: Vec<_> = sources.mods().iter().map(|package| package.manifest.id.clone()).collect();
    let own = Standalone { game: game.to_owned(), id: export_id(export, sources, &mods)?, mods };
    new_folder(&export.folder, |folder| {
        let root = folder.join("game");
        copy_game(sources, &root)?;
        export.title.iter().try_for_each(|title| retitle(sources, &root, title))?;
        export.icon.iter().try_for_each(|icon| add_icon(&root.join("content").join(game).join("art"), icon))?;
        for package in sources.mods() {
            let home = folder.join("mods").join(&package.manifest.id);
            played(package).try_for_each(|(key, bytes)| write(&home.join(key), bytes))?;
        }
        write(&folder.join(STANDALONE), serde_json::json!(own).to_string())?;
        embedded::unpack("licenses/", &folder.join("licenses"))?;
        write(&folder.join("licenses/trellis.txt"), include_str!("../../LICENSE"))?;
        let copied = std::env::current_exe().and_then(|own| std::fs::copy(own, folder.join(&program)));
        copied.map(drop).map_err(|error| format!("the program cannot be copied: {error}").into())
    })?;
    eprintln!("Run {} to play. Hand out the whole folder.", export.folder.join(program).display());
    eprintln!("An update with another title or other mods keeps its players' saves if you give it --id {}.", own.id);
    Ok(())
}
