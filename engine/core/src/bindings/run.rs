//! `run`, and the sending half of `profile`.

use std::rc::Rc;

use mlua::{Error, Function, Result, Value};

use super::game::Game;
use super::module::{Module, arguments};
use super::preview::Preview;
use crate::state::{Snapshot, hex};

fn start(game: &Game, (setup, seed): (Value, Option<u64>)) -> Result<()> {
    let setup = Snapshot::of(game.run().vm().lua(), setup, "setup")?;
    game.driver().start(game, seed.unwrap_or_else(|| game.fresh_seed()), setup)
}

fn send(game: &Game, (name, args): (String, Value)) -> Result<(bool, Option<String>)> {
    let refusal = game.driver().send(game, &name, &arguments(game.run().vm().lua(), args)?)?;
    Ok((refusal.is_none(), refusal))
}

fn step(game: &Game, ticks: f64) -> Result<u64> {
    let (driver, mut done) = (game.driver(), 0);
    while done < ticks as u64 && driver.tick(game)? {
        done += 1;
    }
    Ok(done)
}

fn set_speed(game: &Game, speed: f64) -> Result<()> {
    if !(0.0..=1000.0).contains(&speed) {
        return Err(Error::runtime(format!("run.set_speed: the speed must be from 0 to 1000, not {speed}")));
    }
    game.pace().set_speed(speed);
    Ok(())
}

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add("start", start)?;
    module.add("send", send)?;
    module.add("step", step)?;
    module.add("set_speed", set_speed)?;
    module.add("stop", |game, ()| game.driver().stop(game))?;
    module.add("active", |game, ()| Ok(game.run().is_active()))?;
    module.add("check", |game, (name, args): (String, Value)| {
        game.driver().check(game, &name, &arguments(game.run().vm().lua(), args)?)
    })?;
    module.add("player", |game, ()| Ok(game.run().timeline(|timeline| timeline.player).unwrap_or(1)))?;
    module.add("fraction", |game, ()| Ok(game.pace().fraction()))?;
    module.add("outcome", |game, ()| game.run().outcome())?;
    module.add("imagine", |game, explore: Function| {
        game.with_driver(Rc::new(Preview), || game.run().fork(|vm| vm.kernel().run_directly(&explore)))
    })?;
    module.add("generation", |game, ()| Ok(game.run().generation()))?;
    module.add("hash", |game, ()| Ok(hex(game.run().vm().capture()?.hash())))?;
    module.add("fresh_seed", |game, ()| Ok(game.fresh_seed()))
}

pub(super) fn fill_profile(module: &Module) -> Result<()> {
    module.add("check", |game, (name, args): (String, Value)| {
        let vm = game.run().vm();
        vm.kernel().check_profile(&name, arguments(vm.lua(), args)?)
    })?;
    module.add_slow("send", |game, (name, args): (String, Value)| {
        let vm = game.run().vm();
        let sent = match game.driver().profile_refusal() {
            Some(reason) => Err(reason.to_owned()),
            None => game.player().profile().send(&vm, &name, &arguments(vm.lua(), args)?)?,
        };
        sent.map_or_else(|reason| Ok((false, vm.lua().pack(reason)?)), |result| Ok((true, result)))
    })
}
