//! Checks mods against one another and puts them in load order.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Dependency, Diagnostic, Manifest};

type ById<'a> = BTreeMap<&'a str, &'a Manifest>;

/// The ids of `mods` in load order: each time, the first id in the alphabet whose dependencies have loaded.
pub(crate) fn load_order(game: &Manifest, mods: &[&Manifest]) -> Result<Vec<String>, Vec<Diagnostic>> {
    let mut faults = Vec::new();
    let mut by_id = ById::from([(game.id.as_str(), game)]);
    for &manifest in mods {
        let (id, place) = (&manifest.id, manifest.place.clone());
        if let Some(first) = by_id.insert(id, manifest) {
            let fault = Diagnostic::error(format!("two packages have the id `{id}`")).at(place);
            faults.push(fault.related(first.place.clone(), "the other one").help("load only one, or rename one"));
        } else if let Some(wanted) = manifest.game.as_ref().filter(|_| !manifest.is_for(&game.id)) {
            let message = format!("the mod `{id}` is for the game `{wanted}`, not `{}`", game.id);
            faults.push(Diagnostic::error(message).at(place).help("leave it out, or correct its `game`"));
        }
    }
    by_id.values().for_each(|manifest| check_needs(manifest, &by_id, &mut faults));
    by_id.remove(game.id.as_str());
    let mut order = Vec::new();
    while let Some(id) = next_to_load(&by_id) {
        by_id.remove(id);
        order.push(id.to_owned());
    }
    faults.extend(cycle(&by_id));
    if faults.is_empty() { Ok(order) } else { Err(faults) }
}

/// Where optional dependencies run in a circle, one of them gives way.
fn next_to_load<'a>(waiting: &ById<'a>) -> Option<&'a str> {
    let ready = || waiting.values().filter(|manifest| waits_for(manifest, waiting).is_none());
    let awaits = |manifest: &Manifest, id: &str| {
        manifest.dependencies.iter().chain(&manifest.optional_dependencies).any(|need| need.id == id)
    };
    let is_first = |manifest: &&&Manifest| !waiting.keys().any(|id| awaits(manifest, id));
    let is_awaited = |manifest: &&&Manifest| waiting.values().any(|other| awaits(other, &manifest.id));
    ready()
        .find(is_first)
        .or_else(|| ready().find(is_awaited))
        .or_else(|| ready().next())
        .map(|&manifest| manifest.id.as_str())
}

fn waits_for<'a>(manifest: &'a Manifest, waiting: &ById) -> Option<&'a Dependency> {
    manifest.dependencies.iter().find(|need| waiting.contains_key(&*need.id))
}

fn check_needs(manifest: &Manifest, all: &ById, faults: &mut Vec<Diagnostic>) {
    let id = &manifest.id;
    let mut fault = |about: &Dependency, message: String, help: String| {
        faults.push(Diagnostic::error(message).at(about.place.clone()).help(help));
    };
    for need in manifest.dependencies.iter().filter(|need| !all.contains_key(&*need.id)) {
        let message = format!("the mod `{}` is missing: {} -> {}", need.id, chain_to(id, all), need.id);
        let help = match crate::nearest(&need.id, all.keys().copied().filter(|other| other != id)) {
            Some(near) => format!("did you mean `{near}`? If not, load `{}` too", need.id),
            None => format!("load `{}` too, or leave `{id}` out", need.id),
        };
        fault(need, message, help);
    }
    for need in manifest.dependencies.iter().chain(&manifest.optional_dependencies) {
        if let Some(other) = all.get(&*need.id).filter(|other| !need.accepts(&other.version)) {
            let message = format!("`{id}` needs `{}` {}, but {} is loaded", need.id, need.range, other.version);
            fault(need, message, format!("use a version of `{}` in that range", need.id));
        }
    }
    for rival in &manifest.conflicts {
        if let Some(other) = all.get(&*rival.id).filter(|other| rival.accepts(&other.version)) {
            let message = format!("`{id}` conflicts with `{}` {}", other.id, other.version);
            fault(rival, message, "leave one of them out".into());
        }
    }
}

/// The mods that lead to `id` by needing one another, as `a -> b -> id`.
fn chain_to<'a>(id: &'a str, all: &ById<'a>) -> String {
    let mut chain = vec![id];
    let needs = |manifest: &Manifest, id: &str| manifest.dependencies.iter().any(|need| need.id == id);
    while let Some(user) = all.values().find(|m| needs(m, chain[0]) && !chain.contains(&m.id.as_str())) {
        chain.insert(0, &user.id);
    }
    chain.join(" -> ")
}

/// Every mod in `waiting` waits for another, so following any of them comes round.
fn cycle(waiting: &ById) -> Option<Diagnostic> {
    let (mut seen, mut chain) = (BTreeSet::new(), Vec::new());
    let mut need = waits_for(waiting.values().next()?, waiting)?;
    while seen.insert(&need.id) {
        chain.push(need.id.as_str());
        need = waits_for(waiting[&*need.id], waiting)?;
    }
    let ring = &chain[chain.iter().position(|id| *id == need.id)?..];
    let message = format!("these mods depend on one another in a cycle: {} -> {}", ring.join(" -> "), need.id);
    Some(Diagnostic::error(message).at(need.place.clone()).help("remove one of the dependencies"))
}
