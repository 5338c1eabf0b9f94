//! The replay viewer. The game's own screens run over a recorded timeline, and their orders change nothing.

use mlua::Result;

use crate::bindings::{Advance, Driver, Game};
use crate::run::{Step, Timeline};
use crate::state::Snapshot;

/// How long each command is shown while the game is not ticking.
const COMMAND_SECONDS: f64 = 0.7;

pub(super) struct Viewer;

impl Driver for Viewer {
    fn start(&self, _: &Game, _: u64, _: Snapshot) -> Result<()> {
        Ok(())
    }

    fn resume(&self, _: &Game, _: u64, _: &Snapshot) -> Result<()> {
        Ok(())
    }

    fn stop(&self, _: &Game) -> Result<()> {
        Ok(())
    }

    fn send(&self, _: &Game, _: &str, _: &Snapshot) -> Result<Option<String>> {
        Ok(Some("This is a replay.".to_owned()))
    }

    fn tick(&self, _: &Game) -> Result<bool> {
        Ok(false)
    }

    fn advance(&self, game: &Game) -> Result<Advance> {
        let (run, vm) = (game.run(), game.run().vm());
        let cost = match run.timeline(Timeline::next)? {
            Step::Command(_) if vm.kernel().is_ticking()? => 0.0,
            Step::Command(_) => COMMAND_SECONDS * f64::from(vm.loaded().tick_rate()),
            _ => 1.0,
        };
        Ok(match () {
            () if !game.pace().covers(cost) => Advance::Waiting,
            () if run.play_next()? => Advance::Spent(cost),
            () => Advance::Stopped,
        })
    }

    fn playback(&self, game: &Game) -> Option<(u64, u64)> {
        game.run().timeline(|timeline| (timeline.now.position(), timeline.end.position())).ok()
    }
}
