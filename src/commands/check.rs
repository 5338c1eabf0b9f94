//! `check` and `types`.

use std::collections::BTreeMap;

use trellis_content::{Content, Diagnostic, Package, Root, Sources};
use trellis_core::{Loaded, Project, inspect, undeclared_names};

use super::output::expect_own;
use super::starter::{TYPES, copy_types};
use super::{Failure, Outcome, blind_stage, chosen_games, known, print, write};

/// Every fault of a game and its mods. `counts` gains the number of entries of each kind.
pub(super) fn check_sources(
    sources: Sources,
    counts: &mut BTreeMap<String, usize>,
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let loaded = Loaded::new(sources, &[])?;
    for (name, kind) in &loaded.content.kinds {
        *counts.entry(name.clone()).or_default() += kind.entries.len();
    }
    let (sources, mut found) = (loaded.sources.clone(), inspect(loaded, blind_stage())?.warnings);
    // The built-in library and games have been checked already.
    let is_editable =
        |package: &&Package| package.manifest.game.is_some() || package.files.values().any(|file| file.disk.is_some());
    found.extend(sources.packages.iter().filter(is_editable).flat_map(|package| undeclared_names(&sources, package)));
    Ok(found)
}

pub fn check(project: &Project, game: Option<String>, json: bool) -> Outcome {
    let (mut counts, mut found) = (BTreeMap::new(), project.unusable_mods());
    found.iter().for_each(|warning| eprintln!("{warning}\n"));
    for game in chosen_games(project, game)? {
        let (Ok(mut own) | Err(mut own)) =
            project.sources(&game).and_then(|sources| check_sources(sources, &mut counts));
        let errors = own.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let summary = format!("{game}: {errors} errors, {} warnings", own.len() - errors);
        // A fault in the shared library is found once for each game.
        own.retain(|new| found.iter().all(|old| old.rendered != new.rendered));
        own.iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
        eprintln!("{summary}");
        found.append(&mut own);
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = found.iter().partition(|diagnostic| diagnostic.is_error());
    if json {
        print(serde_json::json!({ "errors": errors, "warnings": warnings, "content": counts }));
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

pub fn types(project: &Project, game: &str, check: bool) -> Outcome {
    let game = known(project, game)?;
    // The game must load without its mods, so types that hold a mod's kinds go into that mod's own copy of the game's.
    let folder = match (project.mods.last(), &project.root) {
        (Some(last), _) if last.is_dir() => last.join(TYPES),
        (Some(_), _) => return Err(Failure::Usage("a zip cannot be written into; give the mod's folder".to_owned())),
        (None, Root::Disk(root)) => root.join("scripts"),
        (None, _) => {
            return Err(Failure::Usage("there is no scripts/ folder here to write into; give --root".to_owned()));
        }
    };
    // The types need only the schemas, so entries that are still being written do not stand in the way.
    let (content, faults) = Content::load(&project.sources(game)?, &[]);
    let in_schema = |fault: &Diagnostic| {
        fault.is_error() && fault.place.as_ref().is_none_or(|place| place.file.contains("/schema"))
    };
    if faults.iter().any(in_schema) {
        return Err(faults.into());
    }
    let own = project.mods.last().or(if let Root::Disk(root) = &project.root { Some(root) } else { None });
    if let Some(own) = own.filter(|own| !check && (own.join(TYPES).is_dir() || !project.mods.is_empty())) {
        copy_types(own, &project.sources(game)?, !project.mods.is_empty())?;
    }
    let (path, types) = (folder.join(game).join("content.luau"), content.luau_types());
    match std::fs::read_to_string(&path) {
        Ok(old) if old.replace('\r', "") == types => Ok(()),
        _ if check => Err(format!("{} is out of date; run `trellis types {game}`", path.display()).into()),
        _ => expect_own(&path, "Written by `trellis types`", "give it another name first")
            .and_then(|()| write(&path, types)),
    }
}
