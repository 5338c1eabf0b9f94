//! Live play: every order is carried out, and each step's awards are paid.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use mlua::Result;

use crate::bindings::{Driver, Game};
use crate::platform::{keep_aside, write_file};
use crate::player::Replay;
use crate::run::{StepResult, Stepped};
use crate::state::{Data, Snapshot};
use crate::vm::Award;

#[derive(Default)]
pub(super) struct Live {
    /// Where each run's replay is written when that run is over.
    recording: RefCell<Option<PathBuf>>,
}

pub(super) fn pay(game: &Game, awards: &[Award]) -> Result<()> {
    if awards.is_empty() {
        return Ok(());
    }
    let run_id = game.run().timeline(|timeline| timeline.run_id)?;
    game.player().profile().pay(&game.run().vm(), run_id, awards)
}

/// Pays a step's awards, or notes its failure. Returns the reason if it was refused.
pub(super) fn settle(game: &Game, stepped: StepResult) -> Result<Option<String>> {
    let settled = stepped.and_then(|stepped| match stepped {
        Stepped::Refused(reason) => Ok(Some(reason)),
        // A step whose award fails is undone, so that it can be taken again once the fault is mended.
        Stepped::Taken(awards) => pay(game, &awards).map(|()| None).map_err(|error| game.run().take_back(error)),
    });
    settled.map_err(|failure| game.note_failure(*failure))
}

impl Live {
    pub fn record_to(&self, path: &Path) {
        self.recording.replace(Some(path.to_owned()));
    }

    /// Replaces the run, and writes the recording of the one that there was. The file named always holds the latest;
    /// an earlier one is moved aside.
    pub fn replace_run<R>(&self, game: &Game, replace: impl FnOnce() -> Result<R>) -> Result<R> {
        let path = self.recording.borrow().clone().filter(|_| game.run().is_active());
        let recording = path.map(|path| (Replay::of(game.run(), Data::Nil), path));
        let result = replace()?;
        game.pace().set_speed(1.0);
        game.pace().forgive();
        if let Some((replay, path)) = recording {
            let write = |bytes: Vec<u8>| {
                let kept = keep_aside(&path)?;
                kept.inspect(|kept| {
                    game.log().info(format!("what was in {} is now in {}", path.display(), kept.display()))
                });
                write_file(&path, &bytes)
            };
            let bytes =
                replay.map_err(|error| game.run().vm().fault(&error).message).and_then(|replay| replay.to_bytes());
            if let Err(why) = bytes.and_then(|bytes| write(bytes).map_err(|error| error.to_string())) {
                game.player().store().notify(format!("The replay could not be written to {}: {why}.", path.display()));
            }
        }
        Ok(result)
    }
}

impl Driver for Live {
    fn start(&self, game: &Game, seed: u64, setup: Snapshot) -> Result<()> {
        pay(game, &self.replace_run(game, || game.run().start(seed, setup))?)
    }

    fn resume(&self, game: &Game, run_id: u64, world: &Snapshot) -> Result<()> {
        self.replace_run(game, || game.run().resume(run_id, world))
    }

    fn stop(&self, game: &Game) -> Result<()> {
        self.replace_run(game, || game.run().stop())
    }

    fn send(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        settle(game, game.run().send(name, args))
    }

    fn tick(&self, game: &Game) -> Result<bool> {
        settle(game, game.run().tick()).map(|refusal| refusal.is_none())
    }
}
