//! The command line, as someone outside the checkout meets it.

use crate::support::{GAMES, Scratch};

#[test]
fn a_mistyped_name_is_wrong_usage_with_a_suggestion() {
    let files = Scratch::new();
    files.run(&["play", "sprout"]).exits(2).says("did you mean \"sprouts\"");
    files.run(&["sim", "sprouts", "--bot", "carefull"]).exits(2).says("did you mean \"careful\"");
    files.run(&["explain", "tower-merge", "graymon"]).exits(2).says("did you mean \"greymon\"");
    files.run(&["check", "--root", "nowhere"]).exits(2).says("scripts/ and content/");
    files.run(&["completions", "bash"]).exits(0).says("--restore-every");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_playing_says_what_was_tried() {
    Scratch::new().run(&["play", "sprouts"]).exits(1).says("DISPLAY");
}

#[test]
fn check_reports_every_fault_with_its_place() {
    let files = Scratch::with_garden();
    assert_eq!(files.run(&["check", "garden", "--json"]).exits(0).json()["content"]["plants"], 2);
    files.write("content/garden/plants.ron", "{\n\"fern\": (growth: -1),\n\"moss\": (growth: \"fast\"),\n}");
    let report = files.run(&["check", "--json"]).exits(1).says("plants.ron:2:18").says("plants.ron:3:18").json();
    assert_eq!(report["errors"].as_array().unwrap().len(), 2);
}

#[test]
fn a_new_mod_of_each_game_passes_its_test() {
    for game in GAMES {
        let files = Scratch::new();
        files.run(&["new", "mod", game, "first"]).exits(0);
        files.run(&["check", "--mod", "first"]).exits(0);
        files.run(&["test", "--mod", "first"]).exits(0).says("1 passed");
        assert!(
            files.read("first/.luaurc").contains(game)
                && files.path(&format!("first/.types/{game}/content.luau")).exists()
        );
        files.run(&["new", "mod", game, "first"]).exits(1).says("not empty");
    }
}

#[test]
fn a_new_game_passes_its_tests() {
    let files = Scratch::new();
    files.run(&["new", "game", "Bad Name"]).exits(2);
    files.run(&["new", "game", "meadow"]).exits(0);
    files.run(&["test", "meadow", "--root", "meadow"]).exits(0).says("2 passed");
    files.run(&["sim", "meadow", "--root", "meadow"]).exits(0).says("win 10");
}

#[test]
fn rules_and_explain_say_who_changed_what() {
    let files = Scratch::with_garden();
    let wrapper = "\nrequire('@engine/rules').wrap('growth', function(inner, id) return inner(id) end)";
    files.write_mod(
        "tall",
        "garden",
        &[("scripts/main.luau", wrapper), ("content/plants.ron", "{\n\n\"fern\": Patch(growth: 8) }")],
    );
    let rules = files.run(&["rules", "garden", "--mod", "tall"]).exits(0);
    rules
        .says("growth (id: string): number")
        .says("wrapper from \"tall\" (tall/scripts/main.luau:2)")
        .says("planted { id: string }");
    files
        .run(&["explain", "garden", "fern", "--mod", "tall"])
        .exits(0)
        .says("tall/content/plants.ron:3")
        .says("content/garden/plants.ron:2");
}

#[test]
fn an_unpacked_game_is_the_built_in_one_and_can_be_edited() {
    let files = Scratch::new();
    files.run(&["unpack", "sprouts", "copy"]).exits(0);
    let hash = |root: &[&str]| {
        files.run(&[&["sim", "sprouts", "--bot", "idle", "--runs", "1", "--json"], root].concat()).json()["runs"][0]["hash"].take()
    };
    assert_eq!(hash(&["--root", "copy"]), hash(&[]));
    files.edit("copy/content/sprouts/tuning.ron", "cards: 3", "cards: 2");
    assert_ne!(hash(&["--root", "copy"]), hash(&[]));
}

#[test]
fn an_exported_game_carries_its_mods_title_icon_and_licences() {
    let files = Scratch::with_garden();
    files.write_mod("greeter", "garden", &[("scripts/main.luau", "print('hello from a mod')")]);
    files.write(
        "leaf.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><path d='M0 8 8 0v8z'/></svg>",
    );
    files
        .run(&["export", "garden", "out", "--mod", "greeter", "--title", "My \"Plot\"", "--icon", "leaf.svg"])
        .exits(0);
    assert!(files.read("out/game/content/garden/game.ron").contains("My \\\"Plot\\\""));
    assert!(
        files.path("out/game/content/garden/art/icon.svg").exists()
            && files.read("out/licenses/third-party.txt").contains("wgpu")
    );
    if cfg!(target_os = "linux") {
        crate::support::Ran(files.command_of(&files.path("out/garden"), &[]).output().unwrap())
            .says("hello from a mod")
            .says("DISPLAY");
    }
}

#[test]
fn files_are_used_whatever_their_case_or_else_named() {
    let (files, picture) =
        (Scratch::with_garden(), std::fs::read(crate::support::repository().join("docs/images/sprouts.png")).unwrap());
    files.write_mod(
        "loud",
        "garden",
        &[("content/Plants.ron", "{ \"fern\": Patch(growth: 7) }"), ("scripts/mian.lua", "print(1)")],
    );
    ["loud/content/art/twin.png", "loud/content/art/twin.jpg", "data/mods/other.rar"]
        .iter()
        .for_each(|path| files.write(path, &picture));
    let checked = files.run(&["check", "--mod", "loud"]).exits(0);
    checked.says("mian.lua does not run").says("twin.jpg is not used").says("other.rar");
    files.run(&["explain", "garden", "fern", "--mod", "loud"]).says("growth = 7");
}

#[test]
fn the_skirmish_does_the_peers_work() {
    for (units, hits) in [("100", 146), ("1000", 1695), ("10000", 16696)] {
        assert_eq!(
            Scratch::new().run(&["bench", "skirmish", "--count", units, "--json"]).exits(0).json()["hits"],
            hits
        );
    }
}

#[test]
fn the_profile_names_the_function_that_takes_the_time() {
    let files = Scratch::with_garden();
    let toil = "local function toil() for _ = 1, 2e5 do end end\nrequire('@engine/game').system('toil', toil)";
    files.write_mod("slow", "garden", &[("scripts/main.luau", toil)]);
    let report = files.run(&["sim", "garden", "--runs", "1", "--mod", "slow", "--profile"]).exits(0).text();
    let hottest = report.split("Functions alone\n").nth(1).and_then(|rest| rest.lines().next());
    assert!(hottest.is_some_and(|line| line.ends_with("slow/scripts/main.luau:1 toil")), "{report}");
}

#[test]
fn any_games_screens_and_memory_can_be_measured() {
    let files = Scratch::new();
    files.run(&["new", "game", "mine"]).exits(0);
    let bench = |name| files.run(&["bench", name, "mine", "--root", "mine", "--count", "2", "--json"]).exits(0).json();
    let screens = bench("screens");
    let shots = screens["mine"]["ms"].as_object().unwrap();
    assert!(shots.values().any(|ms| *ms == screens["mine"]["busiest_ms"]), "{screens}");
    if cfg!(target_os = "linux") {
        assert!(bench("memory")["mine"]["mib"]["quarter_4"].as_f64().unwrap() > 1.0);
    }
    files.run(&["bench", "reload", "sprouts"]).exits(2).says("only `screens` and `memory`");
}

#[test]
fn no_command_replaces_a_file_that_is_not_its_own() {
    let files = Scratch::with_garden();
    for (path, command) in [
        ("scripts/garden/content.luau", &["types", "garden"][..]),
        ("notes.txt", &["sim", "garden", "--runs", "1", "--csv", "notes.txt"]),
        ("notes.txt", &["sim", "garden", "--runs", "1", "--html", "notes.txt"]),
        ("mine/notes.txt", &["export", "garden", "mine"]),
        ("mine/notes.txt", &["unpack", "garden", "mine"]),
    ] {
        files.write(path, "-- Mine.");
        assert!(!files.run(command).0.status.success(), "{command:?}");
        assert_eq!(files.read(path), "-- Mine.", "{command:?}");
    }
}

#[test]
fn a_second_bots_replay_goes_beside_the_first() {
    let files = Scratch::with_garden();
    files.append(crate::garden::RULES, "bots.define('idle', { doc = 'Waits.', think = function() return 50 end })\n");
    let record = |bot| files.run(&["sim", "garden", "--runs", "1", "--record", "out", "--bot", bot]).exits(0);
    record("gardener");
    let first = files.read("out/garden-1.replay.json");
    record("idle");
    assert_eq!(files.read("out/garden-1.replay.json"), first);
    assert_eq!(files.path("out").read_dir().unwrap().count(), 2);
}

#[test]
fn a_failed_export_leaves_nothing_and_two_exports_keep_their_saves_apart() {
    let files = Scratch::with_garden();
    files.run(&["export", "garden", "one", "--icon", "absent.svg"]).exits(1);
    for name in ["one", "two"] {
        files.run(&["export", "garden", name, "--title", name]).exits(0);
    }
    assert_ne!(files.read("one/standalone.json"), files.read("two/standalone.json"));
}
