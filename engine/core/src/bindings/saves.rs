//! `saves`: slots, and the exchange of files with the player.

use mlua::{Error, Result, Table};

use super::run::may_replace_run;
use super::{Bindings, file_name, verdict};
use crate::stored::saves::Save;
use crate::stored::{Format, backup_of, read_file};
use crate::{Data, Machine};

const EXCHANGE: &str = "exchange";

type Outcome<T> = std::result::Result<T, String>;

fn path_of(slot: &str) -> Result<String> {
    Ok(format!("saves/{}.json", file_name(slot)?))
}

fn read(machine: &Machine, path: &str) -> Option<Outcome<Save>> {
    let save = Format::Save.read(&machine.host().storage, &machine.sources().game().id, path)?;
    Some(save.map_err(|why| why.to_string()))
}

fn store(machine: &Machine, path: &str, sealed: &[u8]) -> Outcome<()> {
    Format::Save.write(&machine.host().storage, &machine.sources().game().id, path, sealed)
}

fn inspect(machine: &Machine, slot: String) -> Result<Data> {
    let path = path_of(&slot)?;
    let save = read(machine, &path);
    let (changes, problem) = match &save {
        Some(Ok(save)) => {
            let (changes, ready) = save.examine(machine);
            (changes, ready.err())
        }
        other => (Vec::new(), other.as_ref().and_then(|failed| failed.as_ref().err().cloned())),
    };
    let state = if problem.is_some() {
        "damaged"
    } else if save.is_some() {
        "ready"
    } else {
        "empty"
    };
    let backup =
        read(machine, &backup_of(&path)).and_then(Outcome::ok).is_some_and(|backup| backup.examine(machine).1.is_ok());
    let (summary, saved_at) =
        save.and_then(Outcome::ok).map(|save| (save.summary, Data::Text(save.saved_at))).unwrap_or_default();
    Ok(Data::record([
        ("state", state.into()),
        ("summary", summary),
        ("saved_at", saved_at),
        ("problem", problem.map(Data::Text).unwrap_or_default()),
        ("backup", Data::Bool(backup)),
        ("changes", Data::List(changes.into_iter().map(Data::Text).collect())),
    ]))
}

fn load(machine: &Machine, (slot, backup): (String, Option<bool>)) -> Result<(bool, Option<String>)> {
    let path = if backup == Some(true) { backup_of(&path_of(&slot)?) } else { path_of(&slot)? };
    let save =
        read(machine, &path).filter(|_| !machine.is_watching()).unwrap_or_else(|| Err("The slot is empty.".to_owned()));
    may_replace_run(machine)?;
    match save.and_then(|save| save.examine(machine).1) {
        Ok(ready) => ready.play(machine).map(|()| (true, None)),
        Err(reason) => Ok((false, Some(reason))),
    }
}

/// Puts a file in the exchange folder under a name that nothing else has, and returns its path.
pub(super) fn hand_out(machine: &Machine, stem: &str, ending: &str, bytes: &[u8]) -> Outcome<String> {
    let storage = &machine.host().storage;
    let named = |number: u32| {
        format!("{EXCHANGE}/{stem}{}.{ending}.json", if number > 1 { format!("-{number}") } else { String::new() })
    };
    let is_free = |path: &String| storage.read(path).ok().flatten().is_none_or(|old| old == bytes);
    let path = (1..).map(named).find(is_free).unwrap_or_default();
    storage.write(&path, bytes).map(|()| storage.shown(&path))
}

/// The bytes of a file that `offers` listed.
pub(super) fn take_offer(machine: &Machine, id: &str) -> Outcome<Vec<u8>> {
    let host = machine.host();
    let dropped =
        id.strip_prefix("dropped/").and_then(|index| host.dropped.borrow().get(index.parse::<usize>().ok()?).cloned());
    let read = match dropped {
        Some(path) => read_file(&path).map(Some),
        None if host.storage.list(EXCHANGE).iter().any(|name| name == id) => {
            host.storage.read(&format!("{EXCHANGE}/{id}"))
        }
        None => Ok(None),
    };
    read.map_err(|error| format!("The file cannot be read: {error}."))?
        .ok_or_else(|| "The file is no longer there.".to_owned())
}

fn offers(machine: &Machine, what: String) -> Result<(Data, String)> {
    let other = match what.as_str() {
        "save" => ".replay.json",
        "replay" => ".save.json",
        _ => return Err(Error::runtime(format!("saves.offers: choose \"save\" or \"replay\", not \"{what}\""))),
    };
    let (storage, dropped) = (&machine.host().storage, machine.host().dropped.borrow());
    storage.prepare(EXCHANGE);
    let offer = |id: &str, name: &str, dropped| {
        Data::record([("id", id.into()), ("name", name.into()), ("dropped", Data::Bool(dropped))])
    };
    let dropped = dropped.iter().enumerate().rev().map(|(index, path)| {
        offer(&format!("dropped/{index}"), &path.file_name().unwrap_or_default().to_string_lossy(), true)
    });
    let names = storage.list(EXCHANGE);
    let placed = names.iter().filter(|name| !name.ends_with(other) && !name.starts_with('.'));
    Ok((Data::List(dropped.chain(placed.map(|name| offer(name, name, false))).collect()), storage.shown(EXCHANGE)))
}

fn import(machine: &Machine, path: &str, offer: &str) -> Outcome<()> {
    let bytes = take_offer(machine, offer)?;
    let save: Save = Format::Save.open(Some(&machine.sources().game().id), &bytes).map_err(|why| why.to_string())?;
    save.examine(machine).1?;
    store(machine, path, &bytes)
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "saves")?;
    module.for_screens("write", |machine, (slot, summary, checkpoint): (String, Data, Option<String>)| {
        let path = path_of(&slot)?;
        if !may_replace_run(machine)? {
            return Ok((true, None));
        }
        let sealed = Save::seal(machine, summary, checkpoint.as_deref())?;
        Ok(verdict(store(machine, &path, &sealed), |()| None))
    })?;
    module.for_screens("inspect", inspect)?;
    module.for_screens("load", load)?;
    module.for_screens("delete", |machine, slot: String| {
        let path = path_of(&slot)?;
        [backup_of(&path), path].iter().for_each(|path| machine.host().storage.remove(path));
        Ok(())
    })?;
    module.for_screens("export", |machine, slot: String| {
        let bytes =
            machine.host().storage.read(&path_of(&slot)?).ok().flatten().ok_or_else(|| "The slot is empty.".to_owned());
        Ok(verdict(bytes.and_then(|bytes| hand_out(machine, &slot, "save", &bytes)), Some))
    })?;
    module.for_screens("import", |machine, (slot, offer): (String, String)| {
        Ok(verdict(import(machine, &path_of(&slot)?, &offer), |()| None))
    })?;
    module.for_screens("offers", offers)?;
    Ok(module.table)
}
