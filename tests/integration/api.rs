//! Each game's `api` is whole, and is all that the shipped mods need.

use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;

use trellis_core::{Data, Session};
use trellis_stage::Stage;

use crate::support::{GAMES, Scratch, repository};

/// Prints the name of every handle in a game's `api`.
const LIST_HANDLES: &str = r#"
local function walk(part)
	if type(part.name) == "string" and (part.wrap or part.on or part.send) then
		print(`handle {part.name}`)
	end
	for _, inner in part do
		if type(inner) == "table" then walk(inner) end
	end
end
walk(require("@GAME/api"))
"#;

#[test]
fn every_rule_event_and_command_has_a_handle() {
    for game in GAMES {
        let files = Scratch::new();
        files.write_mod("lister", game, &[("scripts/main.luau", &LIST_HANDLES.replace("GAME", game))]);
        let printed = files.run_shipped(&["check", game, "--mod", "lister"]).exits(0).text();
        let handles: BTreeSet<_> = printed.lines().filter_map(|line| line.strip_prefix("handle ")).collect();
        let report = files.run_shipped(&["rules", game, "--json"]).exits(0).json();
        let declared = report["declarations"].as_array().unwrap().iter().filter(|declared| {
            declared["package"] == game
                && ["rule", "event", "command"].contains(&declared["category"].as_str().unwrap())
        });
        let names: Vec<_> = declared.map(|declared| declared["name"].as_str().unwrap()).collect();
        let lacking: Vec<_> = names.iter().filter(|name| !handles.contains(*name)).collect();
        assert!(!names.is_empty() && lacking.is_empty(), "@{game}/api has no handle for {lacking:?}");
    }
}

#[test]
fn the_shipped_mods_require_nothing_private() {
    let mut paths =
        ["examples/mods", "starters/mod", "tests/fixtures/stored"].map(|path| repository().join(path)).to_vec();
    let mut uses = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "luau" || ending == "lua") {
            for rest in fs::read_to_string(&path).unwrap().split("\"@").skip(1) {
                let (package, module) = rest.split('"').next().unwrap().split_once('/').unwrap();
                let is_own = path.iter().any(|folder| folder == package) && !GAMES.contains(&package);
                let is_public = is_own || ["engine", "lib"].contains(&package) || ["api", "content"].contains(&module);
                assert!(is_public, "{} requires @{package}/{module}", path.display());
                uses += usize::from(module == "api");
            }
        }
    }
    assert!(uses >= GAMES.len());
}

#[test]
fn each_example_mod_survives_a_reload_a_save_and_a_replay() {
    for (game, name, progress) in [
        ("sprouts", "sprouts-weather", 6.0),
        ("tower-merge", "tower-merge-meteor", 2.0),
        ("summoner", "summoner-gravedigger", 45.0),
    ] {
        let files = Scratch::new();
        files.copy(&repository().join("examples/mods").join(name), "data/mods/example");
        let stage = Rc::new(Stage::headless((1280, 720), None));
        let mut session = Session::play(files.project(), stage, Some(game), Some(1)).unwrap();
        session.record_to(&files.path("run.json"));
        session.start_run(1, &Data::Nil).unwrap();
        session.autoplay(progress).unwrap();
        let hash = session.hash();
        files.append("data/mods/example/scripts/main.luau", "-- An edit.\n");
        session.reload();
        assert_eq!((session.reloads(), session.hash()), (1, hash), "{name}: {:?}", session.refusal());
        session
            .eval("local saves = require('@engine/saves') assert(saves.write('kept')) assert(saves.load('kept'))")
            .unwrap();
        assert_eq!((session.hash(), session.fault()), (hash, None), "{name}");
        files.run(&["replay", "run.json", "--verify"]).exits(0).says(&format!("{:016x}", hash.unwrap()));
    }
}
