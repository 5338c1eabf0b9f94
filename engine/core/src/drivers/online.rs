//! Play that may go online. Outside a room it is live play. In one, the meeting starts the run and keeps its time, and
//! commands are posted to land later.

use std::rc::Rc;

use mlua::{Error, Result};

use super::live::{Live, pay};
use crate::bindings::{Driver, Game};
use crate::online::{Stage, Table};
use crate::platform::Storage;
use crate::player::Replay;
use crate::run::{Run, StepResult, Stepped};
use crate::state::{Data, Snapshot};
use crate::vm::Award;

const EVIDENCE: &str = "last-mismatch.replay.json";
const OVER: &str = "The online run is over.";

pub(super) struct Online(pub Rc<Live>);

/// Stores a run's replay, and returns where it is.
pub(super) fn keep_evidence(run: &Run, storage: &dyn Storage) -> Option<String> {
    let bytes = Replay::of(run, Data::Nil).ok()?.to_bytes().ok()?;
    storage.write(EVIDENCE, &bytes).ok().map(|()| storage.shown(EVIDENCE))
}

struct Screens<'a>(&'a Game, &'a Live);

impl Table for Screens<'_> {
    fn run(&self) -> &Run {
        self.0.run()
    }

    fn start(&self, seed: u64, setup: Snapshot) -> Result<Vec<Award>> {
        let awards = self.1.replace_run(self.0, || self.run().start(seed, setup))?;
        self.0.is_shared.set(true);
        Ok(awards)
    }

    fn settle(&self, stepped: StepResult) -> Result<Stepped> {
        stepped.map_err(|failure| self.0.note_failure(*failure))
    }

    fn pay(&self, awards: &[Award]) -> Result<()> {
        pay(self.0, awards)
    }

    fn keep_evidence(&self) -> Option<String> {
        keep_evidence(self.run(), self.0.player().store().storage())
    }
}

/// Puts another run, or none, in the place of the one that there is.
fn replace(game: &Game, starts_another: bool, order: impl FnOnce() -> Result<()>) -> Result<()> {
    match game.with_meeting(|meeting| meeting.stage()) {
        Some(Stage::Playing) => {
            Err(Error::runtime("an online run is under way; call online.concede or online.leave first"))
        }
        Some(_) if starts_another => {
            Err(Error::runtime("in a room, only the engine starts runs; call online.leave first"))
        }
        _ => order().map(|()| game.is_shared.set(false)),
    }
}

impl Driver for Online {
    fn start(&self, game: &Game, seed: u64, setup: Snapshot) -> Result<()> {
        replace(game, true, || self.0.start(game, seed, setup))
    }

    fn resume(&self, game: &Game, run_id: u64, world: &Snapshot) -> Result<()> {
        replace(game, true, || self.0.resume(game, run_id, world))
    }

    fn stop(&self, game: &Game) -> Result<()> {
        replace(game, false, || self.0.stop(game))
    }

    fn check(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        if !game.is_shared.get() {
            return self.0.check(game, name, args);
        }
        game.with_meeting(|meeting| meeting.refusal(game.run(), name, &args.to_data())).unwrap_or(Ok(Some(OVER.into())))
    }

    fn send(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        if !game.is_shared.get() {
            return self.0.send(game, name, args);
        }
        game.with_meeting(|meeting| meeting.post(game.run(), name, args.to_data())).unwrap_or(Ok(Some(OVER.into())))
    }

    fn tick(&self, game: &Game) -> Result<bool> {
        if !game.is_shared.get() { self.0.tick(game) } else { Ok(false) }
    }

    fn meet(&self, game: &Game, seconds: f64, has_time: &dyn Fn() -> bool) -> Result<()> {
        let table = Screens(game, &self.0);
        let met = game.with_meeting(|meeting| {
            let met = meeting.listen(&table, seconds).and_then(|_| meeting.keep_time(&table, seconds, has_time));
            meeting.speak();
            game.pace().set_fraction(meeting.fraction());
            met
        });
        met.unwrap_or(Ok(()))
    }

    fn concede(&self, game: &Game, leaves: bool) -> Result<()> {
        let table = Screens(game, &self.0);
        let conceded = match leaves {
            true => {
                game.meeting.try_borrow_mut().ok().and_then(|mut own| own.take()).map(|meeting| meeting.leave(&table))
            }
            false => game.with_meeting(|meeting| meeting.concede(&table)),
        };
        conceded.unwrap_or(Ok(()))
    }
}
