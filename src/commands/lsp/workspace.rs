//! The open documents, the game that each belongs to, and what checking that game finds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lsp_types::Position;
use serde_json::{Value, json};
use trellis_content::{Content, Diagnostic, Root, Sources, read_manifest};
use trellis_core::Project;

use super::answers::Asked;
use super::positions::{location, offset_of, real, uri_of};
use crate::commands::check::check_sources;

/// The folder of a mod, or of a game's content.
type Home = PathBuf;

#[derive(Default)]
struct State {
    texts: BTreeMap<PathBuf, String>,
    /// The last content of each that had no error. A half-typed file would leave its entries out.
    known: BTreeMap<Home, (Arc<Sources>, Arc<Content>)>,
    /// The files that each was last said to have faults in.
    faulty: BTreeMap<Home, BTreeSet<String>>,
}

pub struct Workspace {
    project: Project,
    state: Mutex<State>,
}

/// The home of a file, and its key in that package.
fn home_of(path: &Path) -> Option<(Home, String)> {
    let is_game = |folder: &Path| {
        folder.parent().is_some_and(|parent| parent.ends_with("content"))
            && (folder.join("game.ron").is_file() || folder.ends_with("lib"))
    };
    let home = path.ancestors().skip(1).find(|folder| folder.join("mod.ron").is_file() || is_game(folder))?;
    let rest = path.strip_prefix(home).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Some((home.to_owned(), if is_game(home) { format!("content/{rest}") } else { rest }))
}

/// Adds a mod, and those that it needs from beside it or from the installed ones.
fn add_with_dependencies(project: &mut Project, home: &Path) {
    if project.mods.iter().any(|own| real(own) == real(home)) {
        return;
    }
    project.mods.push(home.to_owned());
    let folders = [home.with_file_name(""), project.data.join("mods")];
    let others = || folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten().map(|entry| entry.path());
    for needed in read_manifest(home).iter().flat_map(|own| &own.dependencies) {
        let is_it = |path: &PathBuf| read_manifest(path).is_ok_and(|other| other.id == needed.id);
        if let Some(found) = others().find(is_it).filter(|_| !project.mods.iter().any(is_it)) {
            add_with_dependencies(project, &found);
        }
    }
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        Self { project, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With none, the file on disk counts again.
    pub fn set_text(&self, path: &Path, text: Option<String>) {
        let texts = &mut self.state().texts;
        texts.remove(path);
        texts.extend(text.map(|text| (path.to_owned(), text)));
    }

    /// The files of the game that a home is or changes, with the open documents' text.
    pub fn sources(&self, home: &Path) -> Result<Sources, Vec<Diagnostic>> {
        let mut project = self.project.clone();
        let named = if home.join("mod.ron").is_file() {
            let is_root = |folder: &&Path| {
                folder.join("content").is_dir() && folder.join("scripts").is_dir() && !folder.join("mod.ron").exists()
            };
            // A mod that lies inside a checkout is for the games of that checkout.
            project.root = home.ancestors().find(is_root).map_or(project.root, |root| Root::Disk(root.to_owned()));
            add_with_dependencies(&mut project, home);
            read_manifest(home)?.game.filter(|game| game != "*")
        } else {
            project.root = Root::Disk(home.ancestors().nth(2).unwrap_or(home).to_owned());
            home.file_name().map(|name| name.to_string_lossy().into_owned()).filter(|name| name != "lib")
        };
        let mut sources = project.sources(&named.or_else(|| project.root.game_ids().pop()).unwrap_or_default())?;
        let files = sources.packages.iter().flat_map(|package| package.files.values());
        let shown: BTreeMap<_, _> =
            files.filter_map(|file| Some((real(file.disk.as_ref()?), file.path.clone()))).collect();
        for (path, text) in &self.state().texts {
            let manifest =
                ["mod.ron", "game.ron"].iter().find_map(|name| shown.get(&home.join(name))?.strip_suffix(name));
            let unsaved =
                || Some(format!("{}{}", manifest?, path.strip_prefix(home).ok()?.to_str()?.replace('\\', "/")));
            if let Some(name) = shown.get(path).map(ToString::to_string).or_else(unsaved) {
                sources.overlay(&name, text.as_bytes());
            }
        }
        Ok(sources)
    }

    /// Loads the content alone, which is quick.
    fn learn(&self, home: &Path, sources: Sources) -> (Arc<Sources>, Arc<Content>) {
        let ((content, faults), known) = (Content::load(&sources, &[]), self.state().known.get(home).cloned());
        let newest =
            known.filter(|_| faults.iter().any(Diagnostic::is_error)).unwrap_or((sources.into(), content.into()));
        self.state().known.insert(home.to_owned(), newest.clone());
        newest
    }

    pub fn ask(&self, path: &Path, position: Position) -> Option<Asked<'_>> {
        let (home, key) = home_of(path)?;
        let known = self.state().known.get(&home).cloned();
        let text = self.state().texts.get(path).cloned();
        let (sources, content) = known.or_else(|| Some(self.learn(&home, self.sources(&home).ok()?)))?;
        let text = text.or_else(|| std::fs::read_to_string(path).ok())?;
        Some(Asked {
            offset: offset_of(&text, position),
            reread: Box::new(move || self.sources(&home).ok()),
            sources,
            content,
            key,
            text,
        })
    }

    /// Checks the games that these files belong to, and returns what to publish for each file.
    pub fn check(&self, paths: impl Iterator<Item = PathBuf>) -> Vec<Value> {
        let homes: BTreeMap<_, _> = paths.filter_map(|path| Some((home_of(&path)?.0, path))).collect();
        homes.iter().flat_map(|(home, path)| self.check_home(home, path)).collect()
    }

    fn check_home(&self, home: &Path, changed: &Path) -> Vec<Value> {
        let sources = self.sources(home);
        let (Ok(found) | Err(found)) = sources.clone().and_then(|sources| {
            self.learn(home, sources.clone());
            check_sources(sources, &mut BTreeMap::new())
        });
        let mut files: BTreeMap<_, _> = uri_of(changed).into_iter().map(|uri| (uri, Vec::new())).collect();
        let locate = |place| location(sources.as_ref().ok()?, place);
        for fault in &found {
            // A fault in a file that cannot be opened is shown at the top of the one that has changed.
            let (at, mut message) = (fault.place.as_ref().and_then(locate), fault.message.clone());
            fault.place.iter().filter(|_| at.is_none()).for_each(|place| message = format!("{place}: {message}"));
            fault.help.iter().for_each(|help| message += &format!("\n{help}"));
            let at = at.unwrap_or_else(|| json!({ "uri": uri_of(changed), "range": lsp_types::Range::default() }));
            let related = fault
                .related
                .iter()
                .filter_map(|(place, label)| Some(json!({ "location": locate(place)?, "message": label })));
            files.entry(at["uri"].as_str().unwrap_or_default().to_owned()).or_default().push(json!({
                "range": at["range"], "severity": if fault.is_error() { 1 } else { 2 }, "source": "trellis",
                "message": message, "relatedInformation": Vec::from_iter(related),
            }));
        }
        let mended = self.state().faulty.insert(home.to_owned(), files.keys().cloned().collect()).unwrap_or_default();
        for uri in mended {
            files.entry(uri).or_default();
        }
        files.into_iter().map(|(uri, diagnostics)| json!({ "uri": uri, "diagnostics": diagnostics })).collect()
    }
}
