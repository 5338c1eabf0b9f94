//! `export`: a game with a player that holds nothing else, for a desktop or a web page.

mod desktop;
mod web;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use trellis_content::{Manifest, Sources, quote};
use trellis_core::{Loaded, Project, inspect};

use super::output::new_folder;
use super::unpack::{played, root_files};
use super::{Failure, Outcome, known, write};
use crate::arguments::{Export, Target};
use crate::embedded;

type Files = BTreeMap<String, Vec<u8>>;

/// A game as it is handed out.
struct Game {
    id: String,
    title: String,
    /// It and the shared library, as a root.
    files: Files,
    /// Each mod's files, by its id.
    mods: Vec<(String, Files)>,
}

impl Game {
    fn new(sources: &Sources) -> Self {
        let copy = |package| played(package).map(|(key, bytes)| (key.clone(), bytes.to_vec())).collect();
        Self {
            id: sources.game().id.clone(),
            title: sources.game().title.clone(),
            files: root_files(sources).map(|(path, bytes)| (path, bytes.to_vec())).collect(),
            mods: sources.mods().iter().map(|package| (package.manifest.id.clone(), copy(package))).collect(),
        }
    }

    /// A game that passes every check.
    fn load(project: &Project, id: &str) -> Outcome<(Self, Manifest)> {
        let loaded = Loaded::new(project.sources(known(project, id)?)?, &[])?;
        inspect(loaded.clone(), super::blind_stage())?;
        Ok((Self::new(&loaded.sources), loaded.sources.game().clone()))
    }

    fn retitle(&mut self, game: &Manifest, title: &str) {
        let texts =
            [("id", &*game.id), ("version", &game.version), ("title", title), ("description", &game.description)];
        let fields = texts.map(|(name, text)| format!("    {name}: {},\n", quote(text))).concat();
        let authors = Vec::from_iter(game.authors.iter().map(|author| quote(author))).join(", ");
        let manifest = format!("(\n{fields}    authors: [{authors}],\n    tick_rate: {},\n)\n", game.tick_rate);
        self.files.insert(format!("content/{}/game.ron", self.id), manifest.into());
        self.title = title.to_owned();
    }

    /// The file of one of its own pictures, by path.
    fn art(&self, name: &str) -> Option<(&String, &Vec<u8>)> {
        self.files.iter().find(|(path, _)| path.starts_with(&format!("content/{}/art/{name}.", self.id)))
    }

    fn set_icon(&mut self, icon: &Path) -> Outcome {
        let ending = icon.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        let ending = ending.filter(|ending| ending == "svg" || ending == "png");
        let ending = ending.ok_or_else(|| Failure::Usage("--icon must be an .svg or a .png".to_owned()))?;
        let stem = format!("content/{}/art/icon.", self.id);
        self.files.retain(|path, _| !path.starts_with(&stem));
        self.files.insert(stem + &ending, read(icon)?);
        Ok(())
    }
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path).map_err(|error| format!("{} cannot be read: {error}", path.display()).into())
}

impl Target {
    const HOST: Self = match () {
        () if cfg!(windows) => Self::Windows,
        () if cfg!(target_os = "macos") => Self::Macos,
        () => Self::Linux,
    };

    /// Its player, which comes in the release archive or is built beside this program.
    fn player(self) -> Outcome<PathBuf> {
        let (name, file, recipe) = match self {
            Self::Web => ("web", "player_bg.wasm", "`./dev web`"),
            Self::Windows => ("windows", "trellis-player.exe", "`./dev package --target windows`"),
            Self::Linux => ("linux", "trellis-player", "`./dev package` on Linux"),
            Self::Macos => ("macos", "trellis-player", "`./dev package` on a Mac"),
        };
        let program = std::env::current_exe().and_then(|own| own.canonicalize()).unwrap_or_default();
        let shelved = program.with_file_name("players").join(name).join(file);
        let beside = (self == Self::HOST).then(|| program.with_file_name(file));
        beside.into_iter().chain([shelved.clone()]).find(|path| path.is_file()).ok_or_else(|| {
            let remedy =
                format!("copy `players/{name}` from a release archive, or build it in a checkout with {recipe}");
            format!("there is no player for {name} at {}; {remedy}", shelved.display()).into()
        })
    }
}

/// The `--id` that was given, or one that is the same whenever the title and the mods are.
fn export_id(export: &Export, game: &Game) -> Outcome<String> {
    match &export.id {
        Some(id) if Manifest::is_valid_id(id) => Ok(id.clone()),
        Some(_) => Err(Failure::Usage("--id may have only letters, digits, \"-\" and \"_\"".to_owned())),
        None => {
            let identity = serde_json::json!([game.title, Vec::from_iter(game.mods.iter().map(|(id, _)| id))]);
            Ok(format!("{:08x}", xxhash_rust::xxh3::xxh3_64(identity.to_string().as_bytes()) as u32))
        }
    }
}

pub fn export(project: &Project, export: &Export) -> Outcome {
    let target = export.target.unwrap_or(Target::HOST);
    if target != Target::Web && (export.editor || !export.also.is_empty()) {
        return Err(Failure::Usage("--also and --editor are for --target web".to_owned()));
    }
    let (mut game, manifest) = Game::load(project, &export.game)?;
    export.title.iter().for_each(|title| game.retitle(&manifest, title));
    export.icon.iter().try_for_each(|icon| game.set_icon(icon))?;
    let (id, player) = (export_id(export, &game)?, target.player()?);
    let mut advice = String::new();
    new_folder(&export.folder, |folder| {
        advice = match target {
            Target::Web => web::write_site(project, export, game, &id, &player, folder)?,
            _ => desktop::write_game(target, export, &game, &id, &player, folder)?,
        };
        embedded::unpack("licenses/", &folder.join("licenses"))?;
        write(&folder.join("licenses/trellis.txt"), include_str!("../../../LICENSE"))
    })?;
    eprintln!("{} holds the game. {advice}", export.folder.display());
    let id = match (&export.id, target) {
        (None, Target::Web) if export.also.is_empty() => format!("{}-{id}", export.game),
        (None, Target::Web) => web::LAUNCHER.to_owned(),
        _ => id,
    };
    eprintln!(
        "An update with another title, or other mods or games, keeps its players' saves if you give it --id {id}."
    );
    Ok(())
}
