//! `saves`: slots, and the exchange of files with the player.

use mlua::{Error, Result};

use super::game::{Errand, Game, Request};
use super::module::{Module, file_name, verdict};
use crate::platform::HAS_FOLDERS;
use crate::player::{Slot, exchange};
use crate::state::Data;

fn texts(items: Vec<String>) -> Data {
    Data::List(items.into_iter().map(Data::Text).collect())
}

fn can_turn_on(game: &Game, mods: &[String]) -> bool {
    !mods.is_empty() && game.project().is_some_and(|project| project.has_installed(game.player().store().game(), mods))
}

fn inspect(game: &Game, slot: String) -> Result<Data> {
    let (vm, player, slot) = (game.run().vm(), game.player(), file_name(&slot)?);
    let (mut known, mut changes, mut missing_mods) = (Vec::new(), Vec::new(), Vec::new());
    let (state, problem) = match player.slots().inspect(&vm, slot, false) {
        Slot::Empty => ("empty", None),
        Slot::Damaged(why) => ("damaged", Some(why)),
        Slot::Unopenable(why) => ("blocked", Some(why)),
        Slot::Saved(save, found) => {
            known.extend([("summary", save.summary), ("saved_at", Data::Text(save.saved_at))]);
            (changes, missing_mods) = (found.changes, found.missing_mods);
            (if found.world.is_ok() { "ready" } else { "blocked" }, found.world.err())
        }
    };
    let backup = matches!(player.slots().inspect(&vm, slot, true), Slot::Saved(_, found) if found.world.is_ok());
    Ok(Data::record(known.into_iter().chain([
        ("state", state.into()),
        ("problem", problem.map(Data::Text).unwrap_or_default()),
        ("backup", Data::Bool(backup)),
        ("changes", texts(changes)),
        ("can_turn_on", Data::Bool(can_turn_on(game, &missing_mods))),
        ("missing_mods", texts(missing_mods)),
    ])))
}

fn turn_on_mods(game: &Game, slot: String) -> Result<(bool, Option<String>)> {
    let player = game.player();
    let mods = match player.slots().inspect(&game.run().vm(), file_name(&slot)?, false) {
        Slot::Saved(_, found) => found.missing_mods,
        _ => Vec::new(),
    };
    let Some(project) = game.project().filter(|_| can_turn_on(game, &mods)) else {
        return Ok(verdict(Err("The mods that it needs are not all installed.".to_owned())));
    };
    game.request(Request::Reload);
    Ok(verdict(mods.iter().try_for_each(|id| project.enable_mod(player.store().game(), id, true)).map(|()| None)))
}

fn write(game: &Game, (slot, summary, checkpoint): (String, Data, Option<String>)) -> Result<(bool, Option<String>)> {
    if game.is_shared.get() {
        return Ok(verdict(Err("An online run cannot be saved.".to_owned())));
    }
    game.driver().prepare_to_store(game)?;
    let written = game.player().slots().write(game.run(), file_name(&slot)?, summary, checkpoint.as_deref())?;
    Ok(verdict(written.map(|()| None)))
}

fn load(game: &Game, (slot, backup): (String, Option<bool>)) -> Result<(bool, Option<String>)> {
    game.driver().prepare_to_store(game)?;
    match game.player().slots().take_up(&game.run().vm(), file_name(&slot)?, backup == Some(true)) {
        Ok((run_id, world)) => game.driver().resume(game, run_id, &world).map(|()| (true, None)),
        Err(reason) => Ok((false, Some(reason))),
    }
}

fn import(game: &Game, (slot, offer): (String, String)) -> Result<(bool, Option<String>)> {
    let (player, slot) = (game.player(), file_name(&slot)?);
    let bytes = exchange::take(player.store(), &player.dropped_files(), &offer);
    Ok(verdict(bytes.and_then(|bytes| player.slots().import(&game.run().vm(), slot, &bytes)).map(|()| None)))
}

fn offers(game: &Game, what: String) -> Result<(Data, String)> {
    let unwanted = match what.as_str() {
        "save" => ".replay.json",
        "replay" => ".save.json",
        _ => return Err(Error::runtime(format!("saves.offers: choose \"save\" or \"replay\", not \"{what}\""))),
    };
    let player = game.player();
    let (offers, folder) = exchange::offers(player.store(), &player.dropped_files(), unwanted);
    let describe = |offer: exchange::Offer| {
        Data::record([
            ("id", Data::Text(offer.id)),
            ("name", Data::Text(offer.name)),
            ("dropped", Data::Bool(offer.is_dropped)),
        ])
    };
    Ok((Data::List(offers.into_iter().map(describe).collect()), folder))
}

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add_slow("write", write)?;
    module.add_slow("inspect", inspect)?;
    module.add_slow("load", load)?;
    module.add_slow("turn_on_mods", turn_on_mods)?;
    module.add_slow("import", import)?;
    module.add_slow("delete", |game, slot: String| {
        let player = game.player();
        let deleted = player.slots().delete(&game.run().vm(), file_name(&slot)?);
        deleted.unwrap_or_else(|why| player.store().notify(format!("The save was not deleted: {why}.")));
        Ok(())
    })?;
    module.add_slow("export", |game, slot: String| {
        Ok(verdict(game.player().slots().export(file_name(&slot)?).map(Some)))
    })?;
    module.add("browse", |game, ()| {
        game.ask_for(Errand::Browse);
        Ok(())
    })?;
    module.add_slow("deliver", |game, path: String| {
        let file = exchange::find(game.player().store(), &path);
        let file =
            file.ok_or_else(|| Error::runtime("saves.deliver: give it the path that an export has just returned"))?;
        game.ask_for(Errand::Deliver(file));
        Ok(())
    })?;
    module.add("has_folder", |_, ()| Ok(HAS_FOLDERS))?;
    module.add("offers", offers)
}
