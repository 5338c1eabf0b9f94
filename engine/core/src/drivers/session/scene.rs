//! One thing that a window shows: the launcher, a game or a replay. Dropping it closes that game.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use trellis_content::Diagnostic;

use super::edits::Edits;
use crate::bindings::{Driver, Extension, Game, GameSetup, open_game};
use crate::drivers::live::Live;
use crate::drivers::online::Online;
use crate::drivers::viewer::Viewer;
use crate::platform::{Folder, Instant, Storage};
use crate::player::{LAUNCHER, Player, Project, Replay};
use crate::run::Timeline;
use crate::state::Data;
use crate::vm::{Entry, Fault, Loaded, LogLine};

const FAULT_REPLAY: &str = "last-error.replay.json";
/// A slow frame earns no more game time than this, and its ticks stop after the budget, so lag cannot snowball.
const LONGEST_FRAME: f64 = 0.25;
const TICK_BUDGET: Duration = Duration::from_millis(120);
/// How often a write that failed is tried again.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Scene {
    game: Rc<Game>,
    /// The driver of a game that is being played. A replay has none.
    live: Option<Rc<Live>>,
    edits: Edits,
    /// The script error that has paused it.
    fault: Option<Fault>,
    last_retry: Instant,
}

impl Scene {
    fn open(
        extension: &Rc<dyn Extension>,
        loaded: Loaded,
        storage: Rc<dyn Storage>,
        project: Option<&Project>,
    ) -> Result<Self, Fault> {
        let (live, edits) = (project.map(|_| Rc::<Live>::default()), Edits::new(&loaded));
        let driver = live.clone().map_or(Rc::new(Viewer) as Rc<dyn Driver>, |live| Rc::new(Online(live)));
        let (entry, extension) = (Entry::Screens, extension.clone());
        let setup = GameSetup { entry, extension, checks_assets: live.is_some(), fill_test: None };
        let game = open_game(setup, loaded, storage, driver, project.cloned())?;
        Ok(Self { game, live, edits, fault: None, last_retry: Instant::now() })
    }

    pub fn play(project: &Project, extension: &Rc<dyn Extension>, id: &str, seed: Option<u64>) -> Result<Self, Fault> {
        let (loaded, folder) = (Loaded::new(project.played_sources(id)?, &[])?, project.data.join(id));
        let storage = if id == LAUNCHER { Folder::at(folder) } else { Folder::claim(folder)? };
        let loaded = Player::language(&storage, id).map_or(loaded.clone(), |tag| loaded.in_language(&tag));
        let scene = Self::open(extension, loaded, Rc::new(storage), Some(project))?;
        scene.game.set_next_seed(seed);
        Ok(scene)
    }

    /// A replay runs a stranger's scripts, so of the player's `own` storage it gets only a copy of the preferences.
    pub fn watch(extension: &Rc<dyn Extension>, timeline: Timeline, own: &dyn Storage) -> Result<Self, Fault> {
        let scene = Self::open(extension, timeline.epochs[0].rules.load()?, Player::scratch_storage(own), None)?;
        let run = scene.game.run();
        run.open(Some(timeline)).map_err(|error| run.vm().fault(&error))?;
        Ok(scene)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_replay(&self) -> bool {
        self.live.is_none()
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    pub fn latest(&self) -> &Loaded {
        self.edits.latest()
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    pub fn record_to(&self, path: &Path) {
        self.live.iter().for_each(|live| live.record_to(path));
    }

    /// Does what is due between frames.
    pub fn tidy(&mut self) {
        self.edits.free_retired();
        if self.last_retry.elapsed() >= RETRY_INTERVAL {
            self.last_retry = Instant::now();
            self.game.player().store().retry().ok();
        }
    }

    /// Makes a change to the rules. One that is taken in also ends a pause on an error.
    fn edit<R>(&mut self, change: impl FnOnce(&mut Edits, &Game) -> R) -> R {
        let before = self.edits.count();
        let result = change(&mut self.edits, &self.game);
        self.fault.take_if(|_| self.edits.count() > before);
        result
    }

    /// See `Edits::take_in`.
    pub fn reload(&mut self, is_last_look: bool) -> bool {
        self.edit(|edits, game| match game.project() {
            Some(project) if !game.is_online() => {
                edits.take_in(game, || project.played_sources(game.player().store().game()), is_last_look)
            }
            _ => true,
        })
    }

    pub fn set_drafts(&mut self, drafts: BTreeMap<String, String>) -> Result<(), Vec<Diagnostic>> {
        if self.is_replay() || self.game.is_online() {
            return Err(vec![
                Diagnostic::error("a replay or an online run cannot be edited").shown_in(self.edits.on_disk()),
            ]);
        }
        self.edit(|edits, game| edits.set_drafts(game, drafts))
    }

    pub fn set_language(&mut self, tag: &str) {
        if self.game.is_online() {
            self.game.player().store().notify("The language will change when the game is next started.".to_owned());
        } else if !self.is_replay() {
            self.edit(|edits, game| edits.set_language(game, tag));
        }
    }

    pub fn stay_offline(&self) -> Result<(), Fault> {
        if self.game.is_online() {
            Err("an online run cannot be edited or wound back".to_owned().into())
        } else {
            Ok(())
        }
    }

    pub fn seek(&self, position: u64) -> Result<(), Fault> {
        self.stay_offline()?;
        self.game.pace().forgive();
        self.game.run().seek(position)
    }

    /// The viewer goes on into the next epoch; play that goes on from the past returns to the newest rules.
    fn follow_timeline(&mut self) -> Result<(), Fault> {
        let run = self.game.run();
        if self.is_replay() {
            return run.enter_next_epoch().map(drop);
        }
        let is_looking_back = run.timeline(Timeline::is_wound_back).unwrap_or(false) && self.game.pace().scale() == 0.0;
        if !is_looking_back {
            self.return_to_latest();
        }
        Ok(())
    }

    pub fn return_to_latest(&mut self) {
        if !self.latest().rules().are(self.game.run().vm().loaded()) {
            self.edit(Edits::return_to_latest);
        }
    }

    /// Runs the ticks that `dt` seconds earn, and has the screens draw. Returns whether they drew to the end.
    pub fn frame(&mut self, dt: f64) -> bool {
        if self.fault.is_none() {
            let followed = self.follow_timeline();
            self.note(followed);
        }
        let (game, started) = (&self.game, Instant::now());
        if self.fault.is_some() {
            // The other player is not kept waiting by a fault of these screens.
            game.driver().meet(game, dt, &|| started.elapsed() < TICK_BUDGET).ok();
            return false;
        }
        let passed = game.pass_time(dt.min(LONGEST_FRAME), || started.elapsed() < TICK_BUDGET);
        let drawn = passed.and_then(|()| game.draw(dt)).map_err(|error| game.run().vm().fault(&error));
        let is_complete = drawn.is_ok();
        self.note(drawn);
        is_complete
    }

    /// Pauses on a fault, or on a failed step whose error a screen caught, and keeps the replay that leads to it.
    pub fn note(&mut self, result: Result<(), Fault>) {
        let Some((fault, timeline)) = self.game.take_failure().or(result.err().map(|fault| (fault, None))) else {
            return;
        };
        let (log, player) = (self.game.log(), self.game.player());
        let place = Some((fault.file.clone(), fault.line)).filter(|(file, _)| !file.is_empty());
        log.add(LogLine { text: format!("error: {fault}"), place, is_error: true });
        let replay = match timeline {
            _ if self.is_replay() => None,
            Some(timeline) => Some(Replay::new(&timeline, Data::Nil)),
            None => Replay::of(self.game.run(), Data::Nil).ok(),
        };
        let write =
            |replay: Replay| replay.to_bytes().and_then(|bytes| player.store().write_bytes(FAULT_REPLAY, &bytes));
        if replay.is_some_and(|replay| write(replay).is_ok()) {
            log.info(format!("a replay that leads here is in {}", player.store().storage().shown(FAULT_REPLAY)));
        }
        self.fault = Some(fault);
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        if self.is_replay() {
            return;
        }
        // What is kept is the furthest that the run has come, and not a moment that the editor is looking back at.
        if let Ok(Some(end)) = self.game.run().timeline(|all| all.is_wound_back().then(|| all.end.position())) {
            self.game.run().seek(end).ok();
        }
        self.game.close();
    }
}
