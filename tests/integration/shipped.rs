//! The shipped games, mods and documents.

use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;

use trellis_content::Root;
use trellis_core::{Project, Session};
use trellis_stage::Stage;

use crate::support::{GAMES, Scratch, repository};

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repository().join(folder)).unwrap().flatten();
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

fn luau_tests(suite: &str) {
    Scratch::new().run_shipped(&["test", suite]).exits(0);
}

#[test]
fn luau_tests_of_the_library() {
    luau_tests("lib");
}

#[test]
fn luau_tests_of_sprouts() {
    luau_tests("sprouts");
}

#[test]
fn luau_tests_of_tower_merge() {
    luau_tests("tower-merge");
}

#[test]
fn luau_tests_of_summoner() {
    luau_tests("summoner");
}

#[test]
fn every_game_loads_with_no_warning() {
    let report = Scratch::new().run(&["check", "--json"]).exits(0).json();
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn the_launcher_has_each_games_cover() {
    let files = Scratch::new();
    let project = Project { root: Root::Disk(repository().to_owned()), ..files.project() };
    let session = Session::play(project, Rc::new(Stage::headless((1280, 720), None)), None, None).unwrap();
    for game in GAMES {
        assert!(session.loaded().sources.art(&format!("covers/{game}")).is_some(), "{game}");
    }
}

#[test]
fn generated_files_are_current() {
    let files = Scratch::new();
    for game in
        names_in("content").iter().filter(|game| repository().join(format!("scripts/{game}/content.luau")).exists())
    {
        files.run_shipped(&["types", game, "--check"]).exits(0);
    }
    for (page, arguments) in
        [("api", vec!["reference"])].into_iter().chain(GAMES.map(|game| (game, vec!["reference", game])))
    {
        let current = files.run_shipped(&arguments).exits(0).text() == read(&format!("docs/reference/{page}.md"));
        assert!(current, "docs/reference/{page}.md is out of date; run ./dev generate");
    }
}

#[test]
fn the_types_and_the_bindings_name_the_same_members() {
    let mut cases = "local data, test = require('@engine/data'), require('@engine/test')\n".to_owned();
    for file in names_in("scripts/engine") {
        let (source, module) = (read(&format!("scripts/engine/{file}")), file.trim_end_matches(".luau"));
        let body = source.split_once("export type Module = {\n").unwrap().1.lines().take_while(|line| *line != "}");
        let members = body.filter_map(|line| Some(line.strip_prefix('\t')?.split_once(": ")?.0));
        let declared: BTreeSet<_> =
            members.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')).collect();
        cases += &format!("local {module}_api = require('@engine/{module}')\n");
        cases += &format!("test.case('{module}', function() test.equal(data.keys({module}_api), {declared:?}) end)\n");
    }
    let files = Scratch::new();
    files.write("api_test.luau", cases);
    files
        .run_shipped(&["test", "lib", "api_test.luau"])
        .exits(0)
        .says(&format!("{} passed", names_in("scripts/engine").len()));
}

#[test]
fn each_games_example_mods_pass_alone_and_agree_in_any_order() {
    let files = Scratch::new();
    for game in GAMES {
        let own = names_in("examples/mods").into_iter().filter(|name| name.starts_with(game));
        let mut flags: Vec<_> =
            own.map(|name| format!("--mod={}", repository().join("examples/mods").join(name).display())).collect();
        assert!(flags.len() >= 2);
        let run = |command: &[&str], flags: &[String]| {
            files.run_shipped(&[command, &flags.iter().map(String::as_str).collect::<Vec<_>>()].concat()).exits(0)
        };
        for flag in flags.chunks(1) {
            run(&["test", game], flag);
        }
        run(&["test", game], &flags);
        let sim = ["sim", game, "--bot", "random", "--runs", "1", "--json"];
        let forwards = run(&sim, &flags).json();
        flags.reverse();
        assert_eq!(run(&sim, &flags).json(), forwards);
    }
}

#[test]
fn the_example_games_load_with_no_warning_and_pass_their_tests() {
    let files = Scratch::new();
    for game in names_in("examples/games") {
        let root = format!("--root={}", repository().join("examples/games").join(&game).display());
        files.run(&["check", &game, &root]).exits(0).says("0 errors, 0 warnings");
        files.run(&["test", &game, &root]).exits(0);
    }
}

/// Records runs, and verifies the first in another process, through a save every so many steps.
fn replays_verify(game: &str, bot: &str, runs: &str, every: &str) -> serde_json::Value {
    let files = Scratch::new();
    let report = files.run(&["sim", game, "--bot", bot, "--runs", runs, "--record", ".", "--json"]).exits(0).json();
    let first =
        files.run(&["replay", &format!("{game}-1.replay.json"), "--verify", "--restore-every", every, "--json"]);
    assert_eq!(first.exits(0).json()["hash"], report["runs"][0]["hash"]);
    report["summary"][0]["wins"]["count"].clone()
}

#[test]
fn sprouts_runs_end_win_and_replay() {
    assert!(replays_verify("sprouts", "careful", "12", "11").as_u64() > Some(0));
}

#[test]
fn tower_merge_runs_end_and_replay() {
    replays_verify("tower-merge", "random", "2", "499");
}

#[test]
fn summoner_duels_end_and_replay() {
    replays_verify("summoner", "careful", "4", "199");
}

/// Each of the tutorial's file blocks has a comment that names its file.
#[test]
fn the_tutorial_works_as_written() {
    let (files, tutorial) = (Scratch::new(), read("docs/tutorial.md"));
    for (index, part) in tutorial.split("```").enumerate() {
        let (language, block) = part.split_once('\n').unwrap();
        if index % 2 == 0 && part.contains("add `require(\"./pines\")`") {
            files.edit("generous/scripts/main.luau", "\n\n", "\nrequire(\"./pines\")\n\n");
        } else if language == "sh" {
            let commands = block.lines().filter_map(|line| line.strip_prefix("trellis "));
            for command in commands.filter(|command| !command.starts_with("play")) {
                files.run(&command.split(' ').collect::<Vec<_>>()).exits(0);
            }
        } else if index % 2 == 1 {
            let (_, path) = block.lines().find_map(|line| line.split_once(" generous/")).unwrap();
            files.write(&format!("generous/{path}"), block);
        }
    }
    files.run(&["test", "--mod", "generous"]).exits(0).says("2 passed");
}

/// Each block opens with a comment that names a file of an example game, whose own tests run it.
#[test]
fn the_examples_of_drawing_are_quoted_from_the_example_games() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    for block in read("docs/drawing.md").split("```").skip(1).step_by(2) {
        let (_, path_and_code) = block.split_once(" examples/games/").unwrap();
        let (path, code) = path_and_code.split_once('\n').unwrap();
        let source = read(&format!("examples/games/{path}"));
        assert!(squeezed(&source).contains(&squeezed(code)), "{path} no longer holds:\n{code}");
    }
}

#[test]
fn the_engine_and_the_editor_name_no_game() {
    let mut folders = vec![repository().join("engine"), repository().join("editor")];
    while let Some(path) = folders.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            folders.extend(entries.flatten().map(|entry| entry.path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap_or_default().to_lowercase();
        let named = ["sprout", "smog", "totem", "digimon", "digivol", "summoner", "fireball"]
            .into_iter()
            .find(|noun| text.contains(noun));
        assert_eq!(named, None, "{}", path.display());
    }
}
