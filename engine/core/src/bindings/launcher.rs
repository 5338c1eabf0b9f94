//! The parts of `app` that only the launcher may call: listing, switching and launching what is installed.

use std::path::PathBuf;

use mlua::{Error, Result};
use trellis_content::{Diagnostic, Manifest};

use super::game::{Game, Request};
use super::module::Module;
use super::rules_alone::run_of_rules;
use crate::player::{Installed, LAUNCHER, Project};
use crate::run::History;
use crate::state::Data;
use crate::vm::Loaded;

fn project_of(game: &Game) -> Result<&Project> {
    let project = game.project().filter(|_| game.player().store().game() == LAUNCHER);
    project.ok_or_else(|| Error::runtime("only the launcher may list, change and launch what is installed"))
}

/// What loading a game's rules with some mods finds.
fn faults(project: &Project, game: &str, mods: &[PathBuf]) -> Vec<Diagnostic> {
    let loaded = project.sources_with(game, mods).and_then(|sources| Loaded::new(sources, &[]));
    let run = loaded.and_then(|loaded| run_of_rules(loaded, History::Commands));
    run.map_or_else(|faults| faults, |run| run.vm().diagnostics())
}

/// `faults` are those of all the game's enabled mods together.
fn describe_mod(found: &Installed, game: &str, faults: &[Diagnostic]) -> Data {
    let name = found.path.file_name().unwrap_or_default().to_string_lossy();
    let (id, version, title, description) = match &found.manifest {
        Ok(own) => (&*own.id, &*own.version, &*own.title, &*own.description),
        Err(_) => (&*name, "", &*name, ""),
    };
    let concerns = |fault: &&Diagnostic| {
        let mut places = fault.place.iter().chain(fault.related.iter().map(|(place, _)| place));
        let is_named = [format!("\"{id}\""), format!("mods/{name}/")].iter().any(|words| fault.message.contains(words));
        found.enabled && (is_named || places.any(|place| &*place.package == id))
    };
    let faults = found.manifest.as_ref().err().into_iter().flatten().chain(faults.iter().filter(concerns));
    let line = |fault: &Diagnostic| match &fault.place {
        Some(place) => {
            format!("{}:{}: {}", place.file.rsplit('/').next().unwrap_or_default(), place.line, fault.message)
        }
        None => fault.message.clone(),
    };
    let texts = [("id", id), ("version", version), ("game", game), ("title", title), ("description", description)];
    let rest =
        [("enabled", Data::Bool(found.enabled)), ("faults", Data::List(faults.map(line).map(Data::Text).collect()))];
    Data::record(texts.map(|(name, text)| (name, text.into())).into_iter().chain(rest))
}

fn describe_game(project: &Project, game: &Manifest) -> Data {
    let mut own = project.installed(&game.id);
    own.retain(|found| found.manifest.as_ref().map_or(true, |manifest| manifest.is_for(&game.id)));
    let enabled: Vec<_> = own.iter().filter(|found| found.enabled).map(|found| found.path.clone()).collect();
    let faults = if enabled.is_empty() || !project.has_files_of(&game.id) {
        Vec::new()
    } else {
        faults(project, &game.id, &enabled)
    };
    let mods = Data::List(own.iter().map(|found| describe_mod(found, &game.id, &faults)).collect());
    let texts = [("id", &game.id), ("title", &game.title), ("description", &game.description)];
    Data::record(texts.map(|(name, text)| (name, text.as_str().into())).into_iter().chain([("mods", mods)]))
}

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add_slow("installed", |game, ()| {
        let project = project_of(game)?;
        let games = project.root.games().iter().map(|own| describe_game(project, own)).collect();
        let folder = project.mods_folder().display().to_string();
        Ok(Data::record([("games", Data::List(games)), ("folder", Data::Text(folder))]))
    })?;
    module.add("enable_mod", |game, (target, id, enabled): (String, String, bool)| {
        project_of(game)?.enable_mod(&target, &id, enabled).unwrap_or_else(|why| game.player().store().notify(why));
        Ok(())
    })?;
    module.add("launch", |game, target: String| project_of(game).map(|_| game.request(Request::Launch(target))))
}
