//! Each game's `api` is whole, and is all that the shipped mods need.

use std::collections::BTreeSet;
use std::fs;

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
                let is_public = ["engine", "lib"].contains(&package) || ["api", "content"].contains(&module);
                assert!(is_public, "{} requires @{package}/{module}", path.display());
                uses += usize::from(module == "api");
            }
        }
    }
    assert!(uses >= GAMES.len());
}
