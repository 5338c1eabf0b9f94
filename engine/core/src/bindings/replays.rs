//! `replays`: keeping, exchanging and watching recorded runs.

use std::time::Duration;

use mlua::Result;

use super::game::{Game, Request};
use super::import::Import;
use super::module::{Module, file_name, verdict};
use crate::player::{Format, Replay, exchange, shelf};
use crate::state::Data;

/// The time for checking an imported replay in one frame.
const IMPORT_SLICE: Duration = Duration::from_millis(12);

type Outcome<T> = std::result::Result<T, String>;

fn unedited(replay: Replay) -> Outcome<Replay> {
    let reason = "The rules were reloaded or the world was edited during this run.";
    Some(replay).filter(Replay::is_unedited).ok_or_else(|| reason.to_owned())
}

fn list(game: &Game) -> Data {
    let (player, vm) = (game.player(), game.run().vm());
    let describe = |id: &String| {
        let replay = shelf::read(player.store(), id).ok()?;
        Some(Data::record([
            ("id", id.as_str().into()),
            ("imported", Data::Bool(shelf::is_imported(id))),
            ("unbroken", Data::Bool(replay.is_unedited() && replay.start.is_some())),
            ("same_rules", Data::Bool(replay.has_rules_of(vm.loaded()))),
            ("saved_at", Data::Text(replay.saved_at)),
            ("summary", replay.summary),
        ]))
    };
    Data::List(shelf::ids(player.store()).iter().rev().filter_map(describe).collect())
}

fn read(game: &Game, id: &str) -> Outcome<Data> {
    let replay = shelf::read(game.player().store(), id).and_then(unedited)?;
    let digest = Data::Text(replay.digest());
    let (seed, setup) = replay.start.ok_or("This run went on from a save, so it has no set-up.")?;
    let command = |(tick, name, args): (u64, String, Data)| {
        Data::record([("tick", Data::Number(tick as f64)), ("name", Data::Text(name)), ("args", args)])
    };
    let commands = Data::List(replay.commands.into_iter().map(command).collect());
    Ok(Data::record([
        ("seed", Data::Number(seed as f64)),
        ("setup", setup),
        ("commands", commands),
        ("digest", digest),
    ]))
}

fn export(game: &Game, id: &str) -> Outcome<String> {
    let player = game.player();
    let replay = shelf::read(player.store(), id).and_then(unedited)?;
    exchange::hand_out(player.store(), id, "replay", &replay.to_bytes()?)
}

/// Takes the import that is under way for this offer, or starts one.
fn take_import(game: &Game, offer: &str) -> Outcome<Import> {
    if let Some(own) = game.import.take().filter(|own| own.offer == offer) {
        return Ok(own);
    }
    let player = game.player();
    let bytes = exchange::take(player.store(), &player.dropped_files(), offer)?;
    let replay = Format::Replay.open(Some(player.store().game()), &bytes).map_err(|why| why.to_string())?;
    Import::new(offer, unedited(replay)?)
}

fn check(game: &Game, offer: &str) -> Outcome<f64> {
    let mut import = take_import(game, offer)?;
    import.advance(IMPORT_SLICE).inspect(|_| drop(game.import.replace(Some(import))))
}

fn import(game: &Game, offer: &str) -> Outcome<String> {
    let mut import = take_import(game, offer)?;
    import.advance(Duration::MAX).and_then(|_| shelf::keep(game.player().store(), &import.replay, true))
}

fn watch(game: &Game, id: &str) -> Outcome<()> {
    let timeline = shelf::read(game.player().store(), id)?.timeline(Some(game.run().vm().sources()))?;
    game.request(Request::Watch(timeline.into()));
    Ok(())
}

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add_slow("keep", |game, summary: Data| {
        game.driver().prepare_to_store(game)?;
        Ok(verdict(shelf::keep(game.player().store(), &Replay::of(game.run(), summary)?, false).map(Some)))
    })?;
    module.add_slow("list", |game, ()| Ok(list(game)))?;
    module.add_slow("read", |game, id: String| {
        Ok(read(game, &id).map_or_else(|reason| (Data::Nil, Some(reason)), |record| (record, None)))
    })?;
    module.add("delete", |game, id: String| file_name(&id).map(|id| shelf::delete(game.player().store(), id)))?;
    module.add_slow("export", |game, id: String| Ok(verdict(export(game, &id).map(Some))))?;
    module.add_slow("check", |game, offer: String| {
        Ok(check(game, &offer).map_or_else(|reason| (None, Some(reason)), |share| (Some(share), None)))
    })?;
    module.add_slow("import", |game, offer: String| Ok(verdict(import(game, &offer).map(Some))))?;
    module.add_slow("watch", |game, id: String| Ok(verdict(watch(game, &id).map(|()| None))))?;
    module.add("watching", |game, ()| {
        Ok(game.driver().playback(game).map(|(position, length)| {
            Data::record([("position", Data::Number(position as f64)), ("length", Data::Number(length as f64))])
        }))
    })?;
    module.add("seek", |game, position: f64| {
        game.driver().playback(game).inspect(|_| game.request(Request::Seek(position as u64)));
        Ok(())
    })
}
