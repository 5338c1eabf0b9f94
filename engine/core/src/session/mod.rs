//! What a window drives: the launcher, a game or a replay, with hot reload and recovery from script errors.

mod compare;
mod reload;
mod tools;
mod watcher;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use compare::{Comparison, Divergence};
pub use tools::{EpochMark, Part, Sample, Stat, TimelineView, Usage};
use trellis_content::{Diagnostic, Sources};
use watcher::Watcher;

use crate::host::{Host, Mode, Request};
use crate::machine::Ending;
use crate::project::LAUNCHER;
use crate::replay::{self, Replay};
use crate::snapshot::Snapshot;
use crate::stored::{Storage, write_file};
use crate::timeline::Timeline;
use crate::{Data, Extension, Fault, Loaded, LogLine, Machine, Project};

const FAULT_REPLAY: &str = "last-error.replay.json";

/// The launcher, a game or the replay viewer.
struct Scene {
    machine: Machine,
    /// The newest rules that loaded. The machine has older ones while the timeline is wound back past a reload.
    latest: Loaded,
    /// The files as they were last read, before the editor's drafts.
    on_disk: Sources,
    drafts: BTreeMap<String, String>,
    fault: Option<Fault>,
    refusal: Vec<Diagnostic>,
}

/// One sitting. Nothing that a script, a file or the player does makes its methods fail.
pub struct Session {
    project: Project,
    extension: Rc<dyn Extension>,
    scene: Scene,
    /// The scenes to go back to.
    below: Vec<Scene>,
    /// The machine that the last reload replaced. Freeing it takes a while, so that waits for the next frame.
    retired: Option<Machine>,
    watcher: Option<Watcher>,
    seed: Option<u64>,
    reloads: u64,
    frame_failed: bool,
    wants_quit: bool,
}

impl Scene {
    fn new(machine: Machine) -> Result<Self, Fault> {
        machine.open_profile().map_err(|error| machine.fault(&error))?;
        let (latest, on_disk) = (machine.loaded(), machine.sources().clone());
        Ok(Self { machine, latest, on_disk, drafts: BTreeMap::new(), fault: None, refusal: Vec::new() })
    }

    fn game(project: &Project, extension: &Rc<dyn Extension>, game: &str, seed: Option<u64>) -> Result<Self, Fault> {
        let loaded = Loaded::new(project.played_sources(game)?, &[])?;
        let folder = project.data.join(game);
        let storage = if game == LAUNCHER { Storage::at(folder) } else { Storage::claim(folder)? };
        let host = Host::new(Mode::Play, storage, Some(extension.clone()), Some(project.clone()));
        host.next_seed.set(seed);
        Self::new(Machine::build(host, loaded, None)?)
    }

    /// The viewer runs a stranger's scripts, so it gets storage of its own, with a copy of the player's preferences.
    fn viewer(extension: &Rc<dyn Extension>, timeline: Timeline, own: &Storage) -> Result<Self, Fault> {
        let storage = Storage::in_memory();
        for path in own.list("preferences").iter().map(|name| format!("preferences/{name}")) {
            own.read(&path).into_iter().flatten().try_for_each(|bytes| storage.write(&path, &bytes))?;
        }
        Self::new(replay::begin(Host::new(Mode::Watch, storage, Some(extension.clone()), None), timeline)?)
    }
}

impl Session {
    fn new(project: Project, extension: Rc<dyn Extension>, scene: Scene, seed: Option<u64>) -> Self {
        let watcher = Watcher::new(&project).inspect_err(|why| tracing::warn!("edits will not load live: {why}")).ok();
        scene.machine.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        let below = Vec::new();
        Self {
            project,
            extension,
            scene,
            below,
            retired: None,
            watcher,
            seed,
            reloads: 0,
            frame_failed: false,
            wants_quit: false,
        }
    }

    /// Opens a game, or the launcher. With a `seed`, the first run starts from it.
    pub fn play(
        project: Project,
        extension: Rc<dyn Extension>,
        game: Option<&str>,
        seed: Option<u64>,
    ) -> Result<Self, Fault> {
        let scene = Scene::game(&project, &extension, game.unwrap_or(LAUNCHER), seed)?;
        Ok(Self::new(project, extension, scene, seed))
    }

    /// Opens the replay viewer. Art and sound come from the project's copy of the game.
    pub fn watch(project: Project, extension: Rc<dyn Extension>, replay: &Replay) -> Result<Self, Fault> {
        let timeline = replay.timeline(project.sources(replay.game()).ok().as_ref())?;
        let game = timeline.epochs[0].rules.sources.game().id.clone();
        let scene = Scene::viewer(&extension, timeline, &Storage::at(project.data.join(game)))?;
        Ok(Self::new(project, extension, scene, None))
    }

    /// Has the latest run's replay written to a file whenever a run stops, and when the session ends.
    pub fn record_to(&mut self, path: &Path) {
        self.host().record.replace(Some(path.to_owned()));
    }

    fn host(&self) -> &Host {
        self.scene.machine.host()
    }

    /// Starts a run without the screens, from a set-up or, with `Nil`, the one that a bot would get.
    pub fn start_run(&mut self, seed: u64, setup: &Data) -> Result<(), Fault> {
        let machine = &self.scene.machine;
        let started = match setup {
            Data::Nil => machine.start_for_bot(seed, Data::Nil),
            setup => machine.start(seed, Snapshot::from_data(setup)),
        };
        started.map_err(|error| machine.fault(&error))
    }

    /// Lets the game's best bot play the run until it ends or the game's progress reaches `until`. Returns whether it
    /// has ended.
    pub fn autoplay(&mut self, until: f64) -> Result<bool, Fault> {
        let machine = &self.scene.machine;
        let played =
            machine.pilot(None, || Ok(machine.ask("progress")?.as_f64().is_none_or(|progress| progress < until)));
        let has_ended = |ending| machine.call("forget_events", ()).map(|()| !matches!(ending, Ending::Stopped));
        played.and_then(has_ended).map_err(|error| machine.fault(&error))
    }

    /// Takes in edits, runs the ticks that `dt` seconds earn, and has the screens draw.
    pub fn frame(&mut self, dt: f64) {
        self.poll();
        if self.scene.fault.is_none() {
            let followed = self.follow_timeline();
            self.note(followed);
        }
        self.frame_failed = true;
        if self.scene.fault.is_some() {
            return;
        }
        let machine = self.scene.machine.clone();
        let drawn = machine.frame(dt);
        self.frame_failed = drawn.is_err();
        self.note(drawn.map_err(|error| machine.fault(&error)));
        let request = self.host().request.take();
        let served = request.map_or(Ok(()), |request| self.serve(request));
        self.note(served);
    }

    /// Pauses on a fault, or on a failed step whose error a screen caught, and keeps the replay that leads to it.
    fn note(&mut self, result: Result<(), Fault>) {
        let failure = self.host().failure.take();
        let Some(fault) = failure.as_ref().map(|(fault, _)| fault.clone()).or(result.err()) else { return };
        let replay = match failure {
            Some((_, timeline)) => Some(Replay::new(&timeline, Data::Nil)),
            None => Replay::of(&self.scene.machine, Data::Nil).ok(),
        };
        let (host, place) = (self.host(), Some((fault.file.clone(), fault.line)).filter(|(file, _)| !file.is_empty()));
        host.log(LogLine { text: format!("error: {fault}"), place, is_error: true });
        if replay.is_some_and(|replay| {
            host.mode == Mode::Play && host.storage.write(FAULT_REPLAY, &replay.to_bytes()).is_ok()
        }) {
            let text = format!("a replay that leads here is in {}", host.storage.shown(FAULT_REPLAY));
            host.log(LogLine { text, place: None, is_error: false });
        }
        self.scene.fault = Some(fault);
    }

    fn serve(&mut self, request: Request) -> Result<(), Fault> {
        let opened = match request {
            Request::Seek(position) => return self.go_to(position),
            Request::Quit => {
                self.leave();
                return Ok(());
            }
            Request::Launch(game) => Scene::game(&self.project, &self.extension, &game, self.seed),
            Request::Watch(timeline) => Scene::viewer(&self.extension, *timeline, &self.host().storage),
        };
        match opened {
            Ok(scene) => self.below.push(std::mem::replace(&mut self.scene, scene)),
            Err(fault) => self.host().notify(format!(
                "It cannot be opened. {}",
                fault.message.lines().take(2).collect::<Vec<_>>().join(" ")
            )),
        }
        Ok(())
    }

    fn leave(&mut self) {
        match self.below.pop() {
            Some(scene) => {
                self.scene = scene;
                // Files may have changed while another scene had the watcher's attention.
                self.reload_from_disk(true);
            }
            None => self.wants_quit = true,
        }
    }

    fn go_to(&mut self, position: u64) -> Result<(), Fault> {
        self.scene.machine = self.scene.machine.seek(position)?;
        self.host().owed.set(0.0);
        Ok(())
    }

    /// The viewer goes on into the next epoch; play that goes on from the past returns to the newest rules.
    fn follow_timeline(&mut self) -> Result<(), Fault> {
        let machine = self.scene.machine.clone();
        let looking_back = machine.with_timeline(|timeline| timeline.is_wound_back()).unwrap_or(false);
        if machine.is_watching() {
            self.scene.machine = replay::enter_next_epoch(&machine)?.unwrap_or(machine);
        } else if !self.scene.latest.rules().are(&machine.loaded()) && (!looking_back || self.time_scale() > 0.0) {
            let latest = std::mem::replace(&mut self.scene.latest, machine.loaded());
            self.take_up(Ok(latest));
        }
        Ok(())
    }

    /// The sources and content now running.
    pub fn loaded(&self) -> Loaded {
        self.scene.machine.loaded()
    }

    /// The script error that has paused the game.
    pub fn fault(&self) -> Option<Fault> {
        self.scene.fault.clone()
    }

    /// Tries again after a fault, without an edit. A replay that has failed is closed.
    pub fn dismiss_fault(&mut self) {
        if self.scene.fault.take().is_some() && self.scene.machine.is_watching() {
            self.leave();
        }
    }

    /// Whether the last frame's drawing is incomplete.
    pub fn frame_failed(&self) -> bool {
        self.frame_failed
    }

    /// Why the last edit was refused; empty if it was not.
    pub fn refusal(&self) -> &[Diagnostic] {
        &self.scene.refusal
    }

    /// How many edits have been taken in.
    pub fn reloads(&self) -> u64 {
        self.reloads
    }

    /// Whether the player has left the last scene.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let title = &self.scene.machine.sources().game().title;
        if self.scene.machine.is_watching() { format!("{title} (replay)") } else { title.clone() }
    }

    /// Offers the screens a file that the player dropped on the window.
    pub fn drop_file(&mut self, path: PathBuf) {
        self.host().dropped.borrow_mut().push(path);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for Scene { machine, .. } in self.below.iter().chain([&self.scene]).filter(|scene| !scene.machine.is_watching())
        {
            machine.write_recording();
            if let Err(error) = machine.call::<()>("close", ()) {
                tracing::warn!("error: {}", machine.fault(&error));
            }
        }
    }
}

impl Machine {
    /// Writes the run to the file that `--record` named, if there are both.
    pub(crate) fn write_recording(&self) {
        let Some(path) = self.host().record.borrow().clone().filter(|_| self.is_running()) else { return };
        let bytes =
            Replay::of(self, Data::Nil).map_err(|error| self.fault(&error).message).map(|replay| replay.to_bytes());
        if let Err(why) = bytes.and_then(|bytes| write_file(&path, &bytes).map_err(|error| error.to_string())) {
            self.host().notify(format!("The replay could not be written to {}: {why}.", path.display()));
        }
    }
}
