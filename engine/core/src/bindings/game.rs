//! What a game's screens reach: the run, the player's belongings, and the driver that carries out their orders.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::Result;

use super::import::Import;
use super::pace::Pace;
use crate::online::{Meeting, Venue};
use crate::platform::unique_number;
use crate::player::{Export, Player, Project};
use crate::run::{Failure, Run, Timeline};
use crate::state::Snapshot;
use crate::vm::{Fault, Log};

/// What came of giving a driver the time for its next step.
pub(crate) enum Advance {
    /// It took a step, which used up so many ticks of time.
    Spent(f64),
    /// Its next step needs more time than has been earned.
    Waiting,
    /// It has no step to take.
    Stopped,
}

/// Carries out what scripts order of a run. Live play obeys, a replay's viewer refuses, and a preview works on a fork.
pub(crate) trait Driver {
    fn start(&self, game: &Game, seed: u64, setup: Snapshot) -> Result<()>;

    /// Goes on from a saved world.
    fn resume(&self, game: &Game, run_id: u64, world: &Snapshot) -> Result<()>;

    fn stop(&self, game: &Game) -> Result<()>;

    /// Why a command would be refused.
    fn check(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        game.run().refusal(name, args)
    }

    /// Returns the reason for a refusal.
    fn send(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>>;

    /// Runs a tick if it can, and returns whether it did.
    fn tick(&self, game: &Game) -> Result<bool>;

    /// Takes the step that the clock has earned.
    fn advance(&self, game: &Game) -> Result<Advance> {
        Ok(if self.tick(game)? { Advance::Spent(1.0) } else { Advance::Stopped })
    }

    /// Lets some seconds pass in the room that the player is in.
    fn meet(&self, _game: &Game, _seconds: f64, _has_time: &dyn Fn() -> bool) -> Result<()> {
        Ok(())
    }

    /// Gives up the online run that is under way, and perhaps leaves its room.
    fn concede(&self, _game: &Game, _leaves: bool) -> Result<()> {
        Ok(())
    }

    /// Called before the run is written to a file. Fails if the world at hand is not one to keep.
    fn prepare_to_store(&self, _game: &Game) -> Result<()> {
        Ok(())
    }

    /// Why a profile command would be refused, whichever it is.
    fn profile_refusal(&self) -> Option<&'static str> {
        None
    }

    /// If it plays a recording, the position reached and the length.
    fn playback(&self, _game: &Game) -> Option<(u64, u64)> {
        None
    }
}

/// What a screen has asked for, to be done once its frame is over.
pub(crate) enum Request {
    Quit,
    Launch(String),
    Watch(Box<Timeline>),
    Seek(u64),
    /// The installed mods have changed.
    Reload,
    /// The player has chosen the language with this tag.
    Language(String),
}

/// What only the system around the window can do.
#[derive(Clone, Debug)]
pub enum Errand {
    /// Let the player pick a save or a replay, for `Session::offer_file`.
    Browse,
    /// Let the player choose where this file goes.
    Deliver(Export),
    /// Open this game, whose files are not here.
    Launch(String),
}

/// One game as it is being played, with screens. It outlives reloads.
pub(crate) struct Game {
    run: Run,
    player: RefCell<Rc<Player>>,
    driver: RefCell<Rc<dyn Driver>>,
    /// What is installed. A stranger's scripts get none.
    project: Option<Project>,
    log: Rc<Log>,
    pace: Pace,
    /// When set, the seed of the next run; later ones count up from it.
    next_seed: Cell<Option<u64>>,
    request: RefCell<Option<Request>>,
    errand: RefCell<Option<Errand>>,
    pub(super) import: RefCell<Option<Import>>,
    pub venue: RefCell<Venue>,
    /// The room that the player is in.
    pub meeting: RefCell<Option<Meeting>>,
    /// Whether the run was started online. Such a run is never saved, edited or played on alone.
    pub is_shared: Cell<bool>,
    /// The last step that failed, even if a screen caught the error, with the timeline that leads to it.
    failure: RefCell<Option<(Fault, Option<Timeline>)>>,
}

impl Game {
    pub(super) fn new(
        run: Run,
        player: Player,
        driver: Rc<dyn Driver>,
        project: Option<Project>,
        log: Rc<Log>,
    ) -> Self {
        let (pace, next_seed, request, errand, import, venue, meeting, is_shared, failure) = Default::default();
        let (player, driver) = (RefCell::new(Rc::new(player)), RefCell::new(driver));
        Self {
            run,
            player,
            driver,
            project,
            log,
            pace,
            next_seed,
            request,
            errand,
            import,
            venue,
            meeting,
            is_shared,
            failure,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn player(&self) -> Rc<Player> {
        self.player.borrow().clone()
    }

    /// Returns the one that there was.
    pub fn replace_player(&self, player: Rc<Player>) -> Rc<Player> {
        self.player.replace(player)
    }

    pub fn driver(&self) -> Rc<dyn Driver> {
        self.driver.borrow().clone()
    }

    /// Returns the one that there was.
    pub fn replace_driver(&self, driver: Rc<dyn Driver>) -> Rc<dyn Driver> {
        self.driver.replace(driver)
    }

    /// Does some work under another driver.
    pub fn with_driver<R>(&self, driver: Rc<dyn Driver>, work: impl FnOnce() -> R) -> R {
        let usual = self.replace_driver(driver);
        let result = work();
        self.replace_driver(usual);
        result
    }

    pub fn with_meeting<R>(&self, work: impl FnOnce(&mut Meeting) -> R) -> Option<R> {
        // A profile command that an award runs may call the bindings, and then finds no meeting.
        self.meeting.try_borrow_mut().ok()?.as_mut().map(work)
    }

    pub fn is_online(&self) -> bool {
        self.is_shared.get() || self.with_meeting(|_| ()).is_some()
    }

    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    pub fn log(&self) -> &Rc<Log> {
        &self.log
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    /// Has runs take their seeds in turn from this one, or with `None` by chance.
    pub fn set_next_seed(&self, seed: Option<u64>) {
        self.next_seed.set(seed);
    }

    pub fn fresh_seed(&self) -> u64 {
        let seed = self.next_seed.get();
        self.next_seed.set(seed.map(|seed| seed.wrapping_add(1)));
        seed.unwrap_or_else(|| unique_number() % 1_000_000_000)
    }

    pub fn request(&self, request: Request) {
        self.request.replace(Some(request));
    }

    pub fn take_request(&self) -> Option<Request> {
        self.request.take()
    }

    /// A stranger's scripts get no errands run.
    pub fn ask_for(&self, errand: Errand) {
        self.errand.replace(self.project.as_ref().map(|_| errand));
    }

    pub fn take_errand(&self) -> Option<Errand> {
        self.errand.take()
    }

    /// Keeps a failed step for `take_failure`, and returns its error.
    pub fn note_failure(&self, failure: Failure) -> mlua::Error {
        let vm = self.run.vm();
        if let Some(error) = failure.undo_error {
            self.player().store().notify(format!("The failed step could not be undone: {}", vm.fault(&error)));
        }
        self.failure.replace(Some((vm.fault(&failure.error), failure.timeline)));
        failure.error
    }

    pub fn take_failure(&self) -> Option<(Fault, Option<Timeline>)> {
        self.failure.take()
    }

    /// Takes the steps that some seconds earn, for as long as `has_time` allows.
    pub fn pass_time(&self, seconds: f64, has_time: impl Fn() -> bool) -> Result<()> {
        if self.is_online() {
            return self.driver().meet(self, seconds, &has_time);
        } else if !self.run.is_active() || !self.pace.earn(seconds, self.run.vm().loaded().tick_rate()) {
            return Ok(());
        }
        while self.pace.covers(1.0) {
            match self.driver().advance(self).inspect_err(|_| self.pace.forgive())? {
                Advance::Spent(ticks) if has_time() => self.pace.spend(ticks),
                Advance::Waiting => break,
                Advance::Spent(_) | Advance::Stopped => self.pace.forgive(),
            }
        }
        Ok(())
    }

    /// Has the screens read input and draw.
    pub fn draw(&self, dt: f64) -> Result<()> {
        let vm = self.run.vm();
        vm.warm_up().and_then(|()| vm.kernel().frame(dt))
    }

    /// The one way out of a game: its close hooks run, the run is saved and stopped, and whatever is still unwritten is
    /// tried again. Each part goes ahead whatever became of the others.
    pub fn close(&self) {
        let report = |result: Result<()>| {
            result.unwrap_or_else(|error| self.log.error(format!("error: {}", self.run.vm().fault(&error))));
        };
        let (vm, player) = (self.run.vm(), self.player());
        if let Err(error) = vm.capture() {
            report(Err(error));
            report(self.run.fall_back());
        }
        for index in 1..=vm.kernel().close_hook_count().unwrap_or_default() {
            report(vm.kernel().run_close_hook(index));
        }
        let unsaved = |why| self.log.error(format!("error: the run could not be saved: {why}"));
        // To the other player this is a break, which this one has a while to come back from.
        self.meeting.take();
        if !self.is_shared.get() {
            report(player.slots().write_at_close(&self.run).map(|written| written.unwrap_or_else(unsaved)));
        }
        report(self.driver().stop(self));
        player.store().retry().unwrap_or_else(|why| self.log.error(format!("error: progress is lost, as {why}")));
    }
}
