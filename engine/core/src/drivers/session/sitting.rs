//! One sitting at a window: a stack of scenes, of which the top one runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use trellis_content::{Diagnostic, Sources};

use super::scene::Scene;
use crate::bindings::{Errand, Extension, Game, Request};
use crate::drivers::bot::{self, Ending};
use crate::drivers::live::settle;
use crate::platform::{Folder, Watcher, read_file, write_file};
use crate::player::{Export, LAUNCHER, Project, Replay, exchange};
use crate::state::{Data, Snapshot};
use crate::vm::{Audience, Fault, Loaded, Vm};

/// One sitting. Nothing that a script, a file or the player does makes its methods fail. Dropping it closes each game
/// that is open, which keeps all that the player has done.
pub struct Session {
    project: Project,
    extension: Rc<dyn Extension>,
    scene: Scene,
    /// The scenes to go back to.
    below: Vec<Scene>,
    watcher: Option<Watcher>,
    seed: Option<u64>,
    /// How many edits were taken in by scenes that have since closed.
    past_reloads: u64,
    frame_failed: bool,
    wants_quit: bool,
}

impl Session {
    /// The watch starts before `open` reads any file, so that an edit made while the game loads is not missed.
    fn new(
        project: Project,
        extension: Rc<dyn Extension>,
        seed: Option<u64>,
        open: impl FnOnce(&Project, &Rc<dyn Extension>) -> Result<Scene, Fault>,
    ) -> Result<Self, Fault> {
        let watcher = Watcher::new(&project.mods_folder(), &project.watched_paths());
        let scene = open(&project, &extension)?;
        let watcher = watcher.inspect_err(|why| tracing::warn!("edits will not load live: {why}")).ok();
        scene.game().run().vm().diagnostics().iter().for_each(|warning| tracing::warn!("{warning}"));
        let (below, past_reloads, frame_failed, wants_quit) = Default::default();
        Ok(Self { project, extension, scene, below, watcher, seed, past_reloads, frame_failed, wants_quit })
    }

    /// Opens a game, or the launcher. With a `seed`, the first run starts from it.
    pub fn play(
        project: Project,
        extension: Rc<dyn Extension>,
        game: Option<&str>,
        seed: Option<u64>,
    ) -> Result<Self, Fault> {
        let game = game.unwrap_or(LAUNCHER);
        Self::new(project, extension, seed, |project, extension| Scene::play(project, extension, game, seed))
    }

    /// Opens the replay viewer. Art and sound come from the project's copy of the game.
    pub fn watch(project: Project, extension: Rc<dyn Extension>, replay: &Replay) -> Result<Self, Fault> {
        Self::new(project, extension, None, |project, extension| {
            let timeline = replay.timeline(project.sources(replay.game()).ok().as_ref())?;
            let own = Folder::at(project.data.join(&timeline.epochs[0].rules.sources.game().id));
            Scene::watch(extension, timeline, &own)
        })
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(super) fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub(super) fn game(&self) -> &Game {
        self.scene.game()
    }

    pub(super) fn vm(&self) -> Rc<Vm> {
        self.game().run().vm()
    }

    /// Has each run's replay written to a file when that run is over, or the session is.
    pub fn record_to(&mut self, path: &Path) {
        self.scene.record_to(path);
    }

    /// Starts a run without the screens, from a set-up or, with `Nil`, the one that a bot would get.
    pub fn start_run(&mut self, seed: u64, setup: &Data) -> Result<(), Fault> {
        let (game, vm) = (self.game(), self.vm());
        let setup = match setup {
            Data::Nil => vm.kernel().setup(seed as f64, BTreeMap::new()),
            setup => Ok(Snapshot::from_data(setup)),
        };
        setup.and_then(|setup| game.driver().start(game, seed, setup)).map_err(|error| vm.fault(&error))
    }

    /// Lets the game's best bot play the run until it ends or the game's progress reaches `until`. Returns whether it
    /// has ended.
    pub fn autoplay(&mut self, until: f64) -> Result<bool, Fault> {
        let (game, vm) = (self.game(), self.vm());
        let go_on = || Ok(vm.kernel().progress()?.as_f64().is_none_or(|progress| progress < until));
        let played =
            vm.with_audience(Audience::Nobody, || bot::play(game.run(), None, |step| settle(game, step), go_on));
        played.map(|ending| !matches!(ending, Ending::Stopped)).map_err(|error| vm.fault(&error))
    }

    /// Takes in edits, runs the ticks that `dt` seconds earn, and has the screens draw.
    pub fn frame(&mut self, dt: f64) {
        self.poll();
        self.frame_failed = !self.scene.frame(dt);
        match self.game().take_request() {
            Some(Request::Seek(position)) => {
                let sought = self.scene.seek(position);
                self.scene.note(sought);
            }
            Some(Request::Quit) => self.leave(),
            Some(Request::Language(tag)) => self.scene.set_language(&tag),
            Some(Request::Reload) => self.reload(),
            Some(Request::Launch(id)) if !self.project.has_files_of(&id) => self.game().ask_for(Errand::Launch(id)),
            Some(Request::Launch(id)) => self.enter(Scene::play(&self.project, &self.extension, &id, self.seed)),
            Some(Request::Watch(_)) if self.game().with_meeting(|_| ()).is_some() => {
                self.game().player().store().notify("Leave the room before you watch a replay.".to_owned());
            }
            Some(Request::Watch(timeline)) => {
                let player = self.game().player();
                self.enter(Scene::watch(&self.extension, *timeline, player.store().storage()));
            }
            None => {}
        }
    }

    fn enter(&mut self, opened: Result<Scene, Fault>) {
        match opened {
            Ok(scene) => {
                scene.game().venue.replace(self.game().venue.borrow().clone());
                self.below.push(std::mem::replace(&mut self.scene, scene));
            }
            Err(fault) => {
                let why = fault.message.lines().take(2).collect::<Vec<_>>().join(" ");
                self.game().player().store().notify(format!("It cannot be opened. {why}"));
            }
        }
    }

    fn leave(&mut self) {
        match self.below.pop() {
            Some(scene) => {
                self.past_reloads += std::mem::replace(&mut self.scene, scene).edits().count();
                // Files may have changed while another scene had the watcher's attention.
                self.reload();
            }
            None => self.wants_quit = true,
        }
    }

    /// Takes in any edit that has been saved. Returns whether there is something new to show.
    pub fn poll(&mut self) -> bool {
        self.scene.tidy();
        let Some(watcher) = self.watcher.as_mut().filter(|_| !self.scene.game().is_online()) else { return false };
        let Some(is_last_look) = watcher.take_due() else { return false };
        let is_settled = self.scene.reload(is_last_look);
        if !is_settled {
            watcher.look_again();
        }
        is_settled
    }

    /// Reads the files now, whatever the watcher has seen, and takes in what has changed.
    pub fn reload(&mut self) {
        self.scene.reload(true);
    }

    /// Plays with these texts in place of the files at their paths, at once. If they are refused, the drafts stay as
    /// they were.
    pub fn set_drafts(&mut self, drafts: BTreeMap<String, String>) -> Result<(), Vec<Diagnostic>> {
        self.scene.set_drafts(drafts)
    }

    /// The game's files as last read from disk, without the drafts.
    pub fn disk_sources(&self) -> &Sources {
        self.scene.edits().on_disk()
    }

    /// The sources and content now running.
    pub fn loaded(&self) -> Loaded {
        self.vm().loaded().clone()
    }

    /// The places that this session works with.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The script error that has paused the game.
    pub fn fault(&self) -> Option<Fault> {
        self.scene.fault().cloned()
    }

    /// Tries again after a fault, without an edit. A replay that has failed is closed.
    pub fn dismiss_fault(&mut self) {
        if self.scene.take_fault().is_some() && self.scene.is_replay() {
            self.leave();
        }
    }

    /// Whether the last frame's drawing is incomplete.
    pub fn frame_failed(&self) -> bool {
        self.frame_failed
    }

    /// Why the last edit was refused; empty if it was not.
    pub fn refusal(&self) -> &[Diagnostic] {
        self.scene.edits().refusal()
    }

    /// How many edits have been taken in.
    pub fn reloads(&self) -> u64 {
        self.past_reloads + self.below.iter().chain([&self.scene]).map(|scene| scene.edits().count()).sum::<u64>()
    }

    /// Whether the player has left the last scene.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let title = self.vm().sources().game().title.replace(char::is_control, " ");
        if self.scene.is_replay() { format!("{title} (replay)") } else { title }
    }

    /// Offers the screens a file that the player dropped on the window or picked.
    pub fn drop_file(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.game().player().drop_file((name, read_file(&path).map(Rc::from).map_err(|error| error.to_string())));
    }

    /// The same, for one that is not on a disk.
    pub fn offer_file(&mut self, name: &str, bytes: &[u8]) {
        self.game().player().drop_file((name.to_owned(), Ok(bytes.into())));
    }

    /// What the screens last asked of the system around the window.
    pub fn take_errand(&mut self) -> Option<Errand> {
        self.game().take_errand()
    }

    /// Moves an export to where the player wants it.
    pub fn deliver(&mut self, file: &Export, path: &Path) {
        let player = self.game().player();
        match write_file(path, &file.bytes) {
            Ok(()) => exchange::forget(player.store(), file, path),
            Err(error) => player.store().notify(format!("{} could not be written: {error}.", path.display())),
        }
    }

    /// Has the player choose where a mod goes, if it is one file. It is in a browser, where it then downloads.
    pub fn hand_over(&self, path: &Path) {
        if let (Ok(bytes), Some(name)) = (read_file(path), path.file_name()) {
            self.game().ask_for(Errand::Deliver(Export { name: name.to_string_lossy().into(), bytes }));
        }
    }

    /// Makes all the scripts' machine code at once, for a benchmark.
    pub fn finish_warming_up(&self) -> Result<(), Fault> {
        self.vm().finish_warming_up().map_err(|error| self.vm().fault(&error))
    }
}
