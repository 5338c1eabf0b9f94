//! Play in which a script may also change the world by hand, as a console line or a test's case does.
//!
//! A change by hand is no step, so the timeline would not lead to it. This driver hashes the world around every order,
//! and begins an epoch wherever it finds one. That also shows at once if a step has stored what is not plain data.

use std::cell::Cell;
use std::rc::Rc;

use mlua::Result;

use crate::bindings::{Driver, Game};
use crate::state::Snapshot;
use crate::vm::Phase;

pub(super) struct Editing {
    inner: Rc<dyn Driver>,
    /// The hash of the world as the timeline has it, if there is a run.
    recorded: Cell<Option<u64>>,
}

impl Editing {
    pub fn over(inner: Rc<dyn Driver>) -> Rc<Self> {
        Rc::new(Self { inner, recorded: Cell::default() })
    }

    /// Takes the world as it is now to be the one that the timeline leads to.
    pub fn accept_world(&self, game: &Game) -> Result<()> {
        let world = game.run().is_active().then(|| game.run().vm().capture()).transpose()?;
        self.recorded.set(world.map(|world| world.hash()));
        Ok(())
    }

    /// Records whatever has been changed by hand. Returns the world if anything has.
    pub fn record_changes(&self, game: &Game) -> Result<Option<Snapshot>> {
        if !game.run().is_active() {
            return Ok(None);
        }
        let world = game.run().vm().capture()?;
        if self.recorded.replace(Some(world.hash())) == Some(world.hash()) {
            return Ok(None);
        }
        game.run().record_edit(&world).map(|()| Some(world))
    }

    /// Only a script in the direct phase can have changed the world, so an order from any other needs no look.
    fn catch_up(&self, game: &Game) -> Result<()> {
        if game.run().vm().phase() == Phase::Direct { self.record_changes(game).map(drop) } else { Ok(()) }
    }

    fn replace(&self, game: &Game, order: impl FnOnce() -> Result<()>) -> Result<()> {
        self.catch_up(game)?;
        let result = order();
        self.accept_world(game).and(result)
    }

    /// `take` takes a step, and `was_taken` tells from its result whether it did.
    fn step<R>(&self, game: &Game, take: impl FnOnce() -> Result<R>, was_taken: fn(&R) -> bool) -> Result<R> {
        self.catch_up(game)?;
        let result = take()?;
        if was_taken(&result) {
            self.accept_world(game).map_err(|error| game.note_failure(*game.run().take_back(error)))?;
        }
        Ok(result)
    }
}

impl Driver for Editing {
    fn start(&self, game: &Game, seed: u64, setup: Snapshot) -> Result<()> {
        self.replace(game, || self.inner.start(game, seed, setup))
    }

    fn resume(&self, game: &Game, run_id: u64, world: &Snapshot) -> Result<()> {
        self.replace(game, || self.inner.resume(game, run_id, world))
    }

    fn stop(&self, game: &Game) -> Result<()> {
        self.inner.stop(game).and_then(|()| self.accept_world(game))
    }

    fn send(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        self.step(game, || self.inner.send(game, name, args), Option::is_none)
    }

    fn tick(&self, game: &Game) -> Result<bool> {
        self.step(game, || self.inner.tick(game), |ticked| *ticked)
    }

    fn check(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        self.inner.check(game, name, args)
    }

    fn meet(&self, game: &Game, seconds: f64, has_time: &dyn Fn() -> bool) -> Result<()> {
        self.replace(game, || self.inner.meet(game, seconds, has_time))
    }

    fn concede(&self, game: &Game, leaves: bool) -> Result<()> {
        self.replace(game, || self.inner.concede(game, leaves))
    }

    fn prepare_to_store(&self, game: &Game) -> Result<()> {
        self.catch_up(game).and_then(|()| self.inner.prepare_to_store(game))
    }

    fn playback(&self, game: &Game) -> Option<(u64, u64)> {
        self.inner.playback(game)
    }
}
