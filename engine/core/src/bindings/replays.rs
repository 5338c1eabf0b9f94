//! `replays`: keeping, exchanging and watching recorded runs.

use mlua::{Result, Table};

use super::app::request;
use super::saves::{hand_out, take_offer};
use super::{Bindings, file_name, verdict};
use crate::host::Request;
use crate::replay::Replay;
use crate::stored::{Format, check_size};
use crate::{Data, Machine};

/// The window stands still meanwhile.
const IMPORT_PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);
const IMPORTED: &str = "-imported";
const BROKEN: &str = "The rules were reloaded or the world was edited during this run.";

type Outcome<T> = std::result::Result<T, String>;

fn path_of(id: &str) -> Result<String> {
    Ok(format!("replays/{}.json", file_name(id)?))
}

/// Ids start with a rising number, so this is oldest first.
fn ids(machine: &Machine) -> Vec<String> {
    let names = machine.host().storage.list("replays");
    names.iter().filter_map(|name| file_name(name.strip_suffix(".json")?).ok().map(str::to_owned)).collect()
}

fn read(machine: &Machine, id: &str) -> Outcome<Replay> {
    let path = path_of(id).map_err(|_| "There is no such replay.".to_owned())?;
    let replay = Format::Replay.read(&machine.host().storage, &machine.sources().game().id, &path);
    replay.ok_or_else(|| "There is no such replay.".to_owned())?.map_err(|why| why.to_string())
}

fn read_unbroken(machine: &Machine, id: &str) -> Outcome<Replay> {
    read(machine, id).and_then(|replay| if replay.is_unbroken() { Ok(replay) } else { Err(BROKEN.to_owned()) })
}

/// Keeping one run twice gives the same id.
fn store(machine: &Machine, replay: &Replay, suffix: &str) -> Outcome<String> {
    let (ids, name) = (ids(machine), format!("{}{suffix}", replay.digest()));
    let next =
        ids.iter().filter_map(|id| id.split('-').next()?.parse::<u32>().ok()).max().unwrap_or(0).saturating_add(1);
    let id = ids.into_iter().find(|id| id.ends_with(&name)).unwrap_or_else(|| format!("{next:06}-{name}"));
    let bytes = replay.to_bytes();
    check_size(&bytes).map_err(|why| format!("The replay could not be opened again, as {why}."))?;
    machine.host().storage.write(&format!("replays/{id}.json"), &bytes).map(|()| id)
}

fn list(machine: &Machine) -> Data {
    let describe = |id: &String| {
        let replay = read(machine, id).ok()?;
        Some(Data::record([
            ("id", id.as_str().into()),
            ("imported", Data::Bool(id.ends_with(IMPORTED))),
            ("unbroken", Data::Bool(replay.is_unbroken())),
            ("same_rules", Data::Bool(replay.has_rules_of(machine))),
            ("saved_at", Data::Text(replay.saved_at)),
            ("summary", replay.summary),
        ]))
    };
    Data::List(ids(machine).iter().rev().filter_map(describe).collect())
}

fn record(replay: Replay) -> Data {
    let digest = Data::Text(replay.digest());
    let (seed, setup) = replay.start.unwrap_or_default();
    let command = |(tick, name, args)| {
        Data::record([("tick", Data::Number(tick as f64)), ("name", Data::Text(name)), ("args", args)])
    };
    let commands = Data::List(replay.commands.into_iter().map(|sent: (u64, String, Data)| command(sent)).collect());
    Data::record([("seed", Data::Number(seed as f64)), ("setup", setup), ("commands", commands), ("digest", digest)])
}

fn import(machine: &Machine, offer: &str) -> Outcome<String> {
    let bytes = take_offer(machine, offer)?;
    let replay: Replay =
        Format::Replay.open(Some(&machine.sources().game().id), &bytes).map_err(|why| why.to_string())?;
    if !replay.is_unbroken() {
        return Err(BROKEN.to_owned());
    }
    replay
        .verify_within(None, IMPORT_PATIENCE)
        .map_err(|fault| format!("The replay does not hold: {}", fault.message))?;
    store(machine, &replay, IMPORTED)
}

fn watch(machine: &Machine, id: String) -> Result<(bool, Option<String>)> {
    match read(machine, &id).and_then(|replay| replay.timeline(Some(machine.sources()))) {
        Ok(timeline) => request(machine, Request::Watch(timeline.into())).map(|()| (true, None)),
        Err(reason) => Ok((false, Some(reason))),
    }
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "replays")?;
    module.for_screens("keep", |machine, summary: Data| {
        Ok(verdict(store(machine, &Replay::of(machine, summary)?, ""), Some))
    })?;
    module.for_screens("list", |machine, ()| Ok(machine.limits().apart(|| list(machine))))?;
    module.for_screens("read", |machine, id: String| {
        Ok(read_unbroken(machine, &id).map_or_else(|reason| (Data::Nil, Some(reason)), |replay| (record(replay), None)))
    })?;
    module
        .for_screens("delete", |machine, id: String| path_of(&id).map(|path| machine.host().storage.remove(&path)))?;
    module.for_screens("export", |machine, id: String| {
        Ok(verdict(
            read_unbroken(machine, &id).and_then(|replay| hand_out(machine, &id, "replay", &replay.to_bytes())),
            Some,
        ))
    })?;
    module.for_screens("import", |machine, offer: String| {
        Ok(verdict(machine.limits().apart(|| import(machine, &offer)), Some))
    })?;
    module.for_screens("watch", watch)?;
    module.for_screens("watching", |machine, ()| {
        let span =
            machine.with_timeline(|timeline| [timeline.now, timeline.end].map(|at| Data::Number(at.position() as f64)));
        Ok(span
            .ok()
            .filter(|_| machine.is_watching())
            .map(|[position, length]| Data::record([("position", position), ("length", length)])))
    })?;
    module.for_screens("seek", |machine, position: f64| match machine.is_watching() {
        true => request(machine, Request::Seek(position as u64)),
        false => Ok(()),
    })?;
    Ok(module.table)
}
