//! The parts of `app` that reach storage and the session.

use mlua::{Error, Result, Table};

use super::{Bindings, file_name};
use crate::host::Request;
use crate::project::LAUNCHER;
use crate::stored::{Format, backup_of};
use crate::{Data, Machine, Project};

fn path_of(name: &str) -> Result<String> {
    Ok(format!("preferences/{}.json", file_name(name)?))
}

fn recall(machine: &Machine, name: String) -> Result<Data> {
    let (host, path) = (machine.host(), path_of(&name)?);
    let read = |path: &str| Format::Preferences.read(&host.storage, &machine.sources().game().id, path);
    Ok(read(&path).unwrap_or(Ok(Data::Nil)).unwrap_or_else(|why| {
        host.notify(format!("Your {name} could not be opened, so earlier ones are in use. {why}"));
        read(&backup_of(&path)).and_then(std::result::Result::ok).unwrap_or_default()
    }))
}

fn remember(machine: &Machine, (name, value): (String, Data)) -> Result<()> {
    let (host, game) = (machine.host(), &machine.sources().game().id);
    if let Err(why) =
        Format::Preferences.write(&host.storage, game, &path_of(&name)?, &Format::Preferences.seal(game, &value))
    {
        host.notify(format!("Your {name} could not be saved: {why}."));
    }
    Ok(())
}

fn launcher_project(machine: &Machine) -> Result<&Project> {
    let is_launcher = machine.sources().game().id == LAUNCHER && !machine.is_watching();
    machine
        .host()
        .project
        .as_ref()
        .filter(|_| is_launcher)
        .ok_or_else(|| Error::runtime("only the launcher may list, change and launch what is installed"))
}

pub(super) fn request(machine: &Machine, request: Request) -> Result<()> {
    machine.host().request.replace(Some(request));
    Ok(())
}

pub(super) fn module(machine: &Machine) -> Result<Table> {
    let module = Bindings::new(machine, "app")?;
    module.for_screens("recall", recall)?;
    module.for_screens("remember", remember)?;
    module.for_screens("notices", |machine, ()| Ok(machine.host().notices.take()))?;
    module.for_screens("quit", |machine, ()| request(machine, Request::Quit))?;
    module.for_screens("installed", |machine, ()| {
        let project = launcher_project(machine)?;
        Ok(machine.limits().apart(|| project.describe_installed()))
    })?;
    module.for_screens("enable_mod", |machine, (_game, id, enabled): (String, String, bool)| {
        launcher_project(machine)?.enable_mod(&id, enabled).unwrap_or_else(|why| machine.host().notify(why));
        Ok(())
    })?;
    module.for_screens("launch", |machine, game: String| {
        launcher_project(machine).and_then(|_| request(machine, Request::Launch(game)))
    })?;
    Ok(module.table)
}
