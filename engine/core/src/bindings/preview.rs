//! The driver inside `run.imagine`. Its steps change a fork of the world, and nothing is recorded, paid or stored.

use mlua::{Error, Result};

use super::game::{Driver, Game};
use crate::state::Snapshot;

pub(super) struct Preview;

fn cannot_replace() -> Result<()> {
    Err(Error::runtime("the run cannot be replaced inside run.imagine"))
}

impl Driver for Preview {
    fn start(&self, _: &Game, _: u64, _: Snapshot) -> Result<()> {
        cannot_replace()
    }

    fn resume(&self, _: &Game, _: u64, _: &Snapshot) -> Result<()> {
        cannot_replace()
    }

    fn stop(&self, _: &Game) -> Result<()> {
        cannot_replace()
    }

    fn send(&self, game: &Game, name: &str, args: &Snapshot) -> Result<Option<String>> {
        let refusal = game.run().refusal(name, args)?;
        if refusal.is_none() {
            game.run().vm().kernel().apply(name, args.clone())?;
        }
        Ok(refusal)
    }

    fn tick(&self, game: &Game) -> Result<bool> {
        let vm = game.run().vm();
        vm.warm_up().and_then(|()| vm.kernel().tick()).map(|(ticked, _)| ticked)
    }

    fn prepare_to_store(&self, _: &Game) -> Result<()> {
        Err(Error::runtime("a run cannot be saved, loaded or kept inside run.imagine"))
    }

    fn profile_refusal(&self) -> Option<&'static str> {
        Some("Nothing is kept from a preview.")
    }
}
