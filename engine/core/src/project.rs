//! Where games, mods and the player's files are found.

use std::collections::BTreeSet;
use std::path::PathBuf;

use trellis_content::{Diagnostic, Manifest, Root, SourceFile, Sources, read_manifest};

use crate::stored::{Format, Storage};
use crate::{Data, Loaded, Machine};

/// The id of the hidden game that bare `trellis` plays.
pub(crate) const LAUNCHER: &str = "launcher";
const DISABLED: &str = "disabled-mods.json";

/// The places that a command works with.
#[derive(Clone)]
pub struct Project {
    /// Holds `scripts/` and `content/`.
    pub root: Root,
    /// Supplies the shared library, the launcher and any game that `root` lacks.
    pub fallback: Root,
    /// The mods named on the command line.
    pub mods: Vec<PathBuf>,
    /// Holds a folder for each game's saves, and `mods/`.
    pub data: PathBuf,
}

struct Installed {
    path: PathBuf,
    manifest: Result<Manifest, Vec<Diagnostic>>,
    enabled: bool,
}

impl Project {
    /// `TRELLIS_DATA_DIR`, or the platform's data folder.
    pub fn default_data_folder() -> PathBuf {
        let platform =
            || directories::ProjectDirs::from("", "", "trellis").map(|folders| folders.data_dir().to_owned());
        let chosen = std::env::var_os("TRELLIS_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(platform).unwrap_or_else(|| "trellis-data".into())
    }

    /// A game's files, with the mods named on the command line.
    pub fn sources(&self, game: &str) -> Result<Sources, Vec<Diagnostic>> {
        self.sources_with(game, &self.mods)
    }

    fn sources_with(&self, game: &str, mods: &[PathBuf]) -> Result<Sources, Vec<Diagnostic>> {
        let has = |root: &Root| root.game_ids().iter().any(|id| id == game);
        let root = if !has(&self.root) && has(&self.fallback) { &self.fallback } else { &self.root };
        Sources::load(root, &self.fallback, game, mods)
    }

    /// The files that a player plays with: those of `sources`, and the installed mods that are turned on.
    pub(crate) fn played_sources(&self, game: &str) -> Result<Sources, Vec<Diagnostic>> {
        if game == LAUNCHER {
            return self.launcher_sources();
        }
        let named: Vec<_> = self.mods.iter().filter_map(|path| Some((read_manifest(path).ok()?, path))).collect();
        let mut mods = self.mods.clone();
        for found in self.installed().into_iter().filter(|found| found.enabled) {
            match found.manifest {
                Ok(manifest) if manifest.is_for(game) && named.iter().all(|(own, _)| own.id != manifest.id) => {
                    mods.push(found.path)
                }
                _ => {}
            }
        }
        self.sources_with(game, &mods)
    }

    /// The launcher gets each game's cover as the art "covers/GAME".
    fn launcher_sources(&self) -> Result<Sources, Vec<Diagnostic>> {
        let mut sources = self.sources_with(LAUNCHER, &[])?;
        for game in self.root.games() {
            let cover: Option<SourceFile> =
                self.sources_with(&game.id, &[]).ok().and_then(|own| own.art("cover").cloned());
            if let (Some(cover), Some(launcher)) = (cover, sources.packages.last_mut()) {
                let ending = cover.path.rsplit('.').next().unwrap_or("svg");
                launcher.files.insert(format!("content/art/covers/{}.{ending}", game.id), cover.clone());
            }
        }
        Ok(sources)
    }

    pub(crate) fn mods_folder(&self) -> PathBuf {
        self.data.join("mods")
    }

    fn disabled(&self) -> BTreeSet<String> {
        Format::Preferences
            .read(&Storage::at(self.data.clone()), LAUNCHER, DISABLED)
            .and_then(Result::ok)
            .unwrap_or_default()
    }

    /// A mod is on from when it is copied in until it is turned off.
    pub(crate) fn enable_mod(&self, id: &str, enabled: bool) -> Result<(), String> {
        let mut disabled = self.disabled();
        if enabled {
            disabled.remove(id)
        } else {
            disabled.insert(id.to_owned())
        };
        Storage::at(self.data.clone()).write(DISABLED, &Format::Preferences.seal(LAUNCHER, &disabled))
    }

    fn installed(&self) -> Vec<Installed> {
        let (disabled, folder) = (self.disabled(), self.mods_folder());
        let names = Storage::at(folder.clone()).list("");
        let paths = names.iter().filter(|name| !name.starts_with('.')).map(|name| folder.join(name));
        let describe = |path: PathBuf| {
            let manifest = read_manifest(&path);
            Installed { enabled: manifest.as_ref().is_ok_and(|own| !disabled.contains(&own.id)), manifest, path }
        };
        paths
            .filter(|path| path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")))
            .map(describe)
            .collect()
    }

    /// What `app.installed` returns.
    pub(crate) fn describe_installed(&self) -> Data {
        let installed = self.installed();
        let describe = |game: &Manifest| {
            let own: Vec<_> = installed
                .iter()
                .filter(|found| found.manifest.as_ref().map_or(true, |own| own.is_for(&game.id)))
                .collect();
            let enabled: Vec<_> = own.iter().filter(|found| found.enabled).map(|found| found.path.clone()).collect();
            let faults = if enabled.is_empty() { Vec::new() } else { self.faults(&game.id, &enabled) };
            let mods = own.iter().map(|found| found.describe(&game.id, &faults)).collect();
            let texts = [("id", &game.id), ("title", &game.title), ("description", &game.description)];
            Data::record(
                texts.map(|(name, text)| (name, text.as_str().into())).into_iter().chain([("mods", Data::List(mods))]),
            )
        };
        let folder = self.mods_folder().display().to_string();
        Data::record([
            ("games", Data::List(self.root.games().iter().map(describe).collect())),
            ("folder", Data::Text(folder)),
        ])
    }

    fn faults(&self, game: &str, mods: &[PathBuf]) -> Vec<Diagnostic> {
        let loaded = self.sources_with(game, mods).and_then(|sources| Loaded::new(sources, &[]));
        loaded
            .and_then(|loaded| Machine::inspect(loaded, None))
            .map_or_else(|faults| faults, |machine| machine.warnings())
    }
}

impl Installed {
    /// `faults` are those of all the game's enabled mods together.
    fn describe(&self, game: &str, faults: &[Diagnostic]) -> Data {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let (id, version, title, description) = match &self.manifest {
            Ok(own) => (&*own.id, &*own.version, &*own.title, &*own.description),
            Err(_) => (&*name, "", &*name, ""),
        };
        let concerns = |fault: &&Diagnostic| {
            let places = fault.place.iter().chain(fault.related.iter().map(|(place, _)| place));
            self.enabled
                && (places.clone().any(|place| &*place.package == id) || fault.message.contains(&format!("\"{id}\"")))
        };
        let faults = self.manifest.as_ref().err().into_iter().flatten().chain(faults.iter().filter(concerns));
        let line = |fault: &Diagnostic| match &fault.place {
            Some(place) => {
                format!("{}:{}: {}", place.file.rsplit('/').next().unwrap_or_default(), place.line, fault.message)
            }
            None => fault.message.clone(),
        };
        let texts = [("id", id), ("version", version), ("game", game), ("title", title), ("description", description)];
        let rest =
            [("enabled", Data::Bool(self.enabled)), ("faults", Data::List(faults.map(line).map(Data::Text).collect()))];
        Data::record(texts.map(|(name, text)| (name, text.into())).into_iter().chain(rest))
    }
}
