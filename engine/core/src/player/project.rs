//! Where games, mods and the player's files are found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use trellis_content::{Diagnostic, Manifest, Root, Severity, SourceFile, Sources, is_beside_the_point, read_manifest};

use super::envelope::Format;
use super::store::{Store, backup_of};
use crate::platform::{Folder, data_folder, mod_at, paths_in, write_mod};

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

/// A folder or a zip in the mods' folder.
pub(crate) struct Installed {
    pub path: PathBuf,
    pub manifest: Result<Manifest, Vec<Diagnostic>>,
    pub enabled: bool,
}

impl Project {
    /// `TRELLIS_DATA_DIR`, or the platform's data folder.
    pub fn default_data_folder() -> PathBuf {
        data_folder()
    }

    /// A game's files, with the mods named on the command line.
    pub fn sources(&self, game: &str) -> Result<Sources, Vec<Diagnostic>> {
        self.sources_with(game, &self.mods)
    }

    pub(crate) fn sources_with(&self, game: &str, mods: &[PathBuf]) -> Result<Sources, Vec<Diagnostic>> {
        let has = |root: &Root| root.game_ids().iter().any(|id| id == game);
        let root = if !has(&self.root) && has(&self.fallback) { &self.fallback } else { &self.root };
        Sources::load(root, &self.fallback, game, mods.iter().map(|path| mod_at(path)))
    }

    /// The files that a player plays with: those of `sources`, and the installed mods that are turned on.
    pub(crate) fn played_sources(&self, game: &str) -> Result<Sources, Vec<Diagnostic>> {
        if game == LAUNCHER {
            return self.launcher_sources();
        }
        let named: Vec<_> = self.mods.iter().filter_map(|path| Some(read_manifest(mod_at(path)).ok()?.id)).collect();
        let is_wanted =
            |found: &Installed| found.enabled && found.manifest.as_ref().is_ok_and(|own| !named.contains(&own.id));
        let installed = self.installed(game).into_iter().filter(is_wanted).map(|found| found.path);
        let mods: Vec<_> = self.mods.iter().cloned().chain(installed).collect();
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

    /// Writes a new mod into a folder, from its files' paths and texts, and returns where it is.
    pub fn write_mod(parent: &Path, id: &str, files: &[(String, String)]) -> std::io::Result<PathBuf> {
        write_mod(parent, id, files)
    }

    /// A web page lists games of which it has fetched only the manifest and the cover.
    pub(crate) fn has_files_of(&self, game: &str) -> bool {
        matches!(self.root, Root::Disk(_)) || self.root.has("scripts", game)
    }

    /// A warning for each thing in the mods' folder that is no mod.
    pub fn unusable_mods(&self) -> Vec<Diagnostic> {
        let faults = self.installed(LAUNCHER).into_iter().filter_map(|installed| installed.manifest.err()).flatten();
        let warn = |fault: Diagnostic| Diagnostic { severity: Severity::Warning, rendered: String::new(), ..fault };
        faults.map(warn).collect()
    }

    pub(crate) fn mods_folder(&self) -> PathBuf {
        self.data.join("mods")
    }

    /// The folders and zips, apart from the installed mods, whose changes should reach a running game.
    pub(crate) fn watched_paths(&self) -> Vec<PathBuf> {
        let own =
            if let Root::Disk(root) = &self.root { vec![root.join("scripts"), root.join("content")] } else { vec![] };
        [own, self.mods.clone()].concat()
    }

    fn store(&self) -> Store {
        Store::new(Rc::new(Folder::at(self.data.clone())), LAUNCHER, Rc::default())
    }

    /// Each is "GAME/MOD". The first release wrote a bare "MOD", which stands for every game.
    fn disabled(&self) -> BTreeSet<String> {
        let read = |path: &str| self.store().read(Format::Preferences, path).and_then(Result::ok);
        read(DISABLED).or_else(|| read(&backup_of(DISABLED))).unwrap_or_default()
    }

    /// Turns a mod on or off for one game. It is on from when it is copied in until it is turned off.
    pub(crate) fn enable_mod(&self, game: &str, id: &str, enabled: bool) -> Result<(), String> {
        let mut disabled = self.disabled();
        if disabled.remove(id) {
            let games = [self.root.game_ids(), self.fallback.game_ids()].concat();
            let named = self.installed(game).into_iter().filter_map(|found| found.manifest.ok()?.game);
            disabled.extend(games.into_iter().chain(named).map(|game| format!("{game}/{id}")));
        }
        let entry = format!("{game}/{id}");
        if enabled {
            disabled.remove(&entry)
        } else {
            disabled.insert(entry)
        };
        self.store().write(Format::Preferences, DISABLED, &disabled)
    }

    /// Everything in the mods' folder, of whatever game, and whether it is on for this one.
    pub(crate) fn installed(&self, game: &str) -> Vec<Installed> {
        let (disabled, mut paths) = (self.disabled(), paths_in(&self.mods_folder()));
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // A mod may happen to be named like a readme, as "credits-roll" is.
            !name.starts_with('.') && (!is_beside_the_point(&name) || read_manifest(mod_at(path)).is_ok())
        });
        let is_on = |own: &Manifest| {
            own.is_for(game) && !disabled.contains(&own.id) && !disabled.contains(&format!("{game}/{}", own.id))
        };
        let describe = |path: PathBuf| {
            let manifest = read_manifest(mod_at(&path));
            Installed { enabled: manifest.as_ref().is_ok_and(is_on), manifest, path }
        };
        let mut installed: Vec<_> = paths.into_iter().map(describe).collect();
        let all: Vec<_> = installed.iter().filter_map(|found| found.manifest.clone().ok()).collect();
        for found in &mut installed {
            let Ok(own) = &found.manifest else { continue };
            let replaces =
                |other: &&Manifest| (&other.id, &other.game) == (&own.id, &own.game) && other.is_newer_than(own);
            if let Some(newer) = all.iter().find(replaces).filter(|_| own.is_for(game)) {
                let message =
                    format!("version {} of \"{}\" is installed too, and is used instead", newer.version, own.id);
                (found.manifest, found.enabled) = (Err(vec![Diagnostic::warning(message)]), false);
            }
        }
        installed
    }

    /// Whether all of these mods are installed for a game, whether on or off.
    pub(crate) fn has_installed(&self, game: &str, ids: &[String]) -> bool {
        let installed: Vec<_> = self.installed(game).into_iter().filter_map(|found| found.manifest.ok()).collect();
        ids.iter().all(|id| installed.iter().any(|manifest| manifest.id == *id && manifest.is_for(game)))
    }
}
