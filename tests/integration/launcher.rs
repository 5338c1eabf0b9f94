//! The launcher, with mods installed.

use std::rc::Rc;

use trellis_core::Session;
use trellis_stage::Stage;

use crate::support::Scratch;

fn ask(session: &mut Session, call: &str) -> String {
    let answer = session.eval(&format!("require('@engine/app').{call}")).unwrap();
    session.frame(0.1);
    assert_eq!(session.fault(), None);
    answer
}

#[test]
fn mods_are_listed_with_their_faults_and_only_those_left_on_are_played() {
    let files = Scratch::with_garden();
    files.write_mod("tall", "garden", &[("content/plants.ron", "{ \"fern\": Patch(growth: 8) }")]);
    files.write_mod("broken", "garden", &[("scripts/main.luau", "\nerror('snapped')")]);
    ["tall", "broken"].iter().for_each(|id| files.copy(&files.path(id), &format!("data/mods/{id}")));
    let mut session = Session::play(files.project(), Rc::new(Stage::headless((1280, 720), None)), None, None).unwrap();
    let launcher = session.title();

    assert_eq!(ask(&mut session, "installed().games[1].mods[1].faults"), "{ \"main.luau:2: snapped\" }");
    ask(&mut session, "launch('garden')");
    assert_eq!(session.title(), launcher);

    ask(&mut session, "enable_mod('garden', 'broken', false)");
    assert_eq!(ask(&mut session, "installed().games[1].mods[1].enabled"), "false");
    ask(&mut session, "launch('garden')");
    assert_eq!(session.eval("content.kind('plants').fern.growth").unwrap(), "8");

    ask(&mut session, "quit()");
    assert_eq!((session.title(), session.wants_quit()), (launcher, false));
}

#[test]
fn turning_a_mod_off_leaves_its_namesake_in_another_game_on() {
    let files = Scratch::with_garden();
    files.write("content/meadow/game.ron", "(id: \"meadow\", version: \"1.0.0\")");
    for game in ["garden", "meadow"] {
        files.write(
            &format!("data/mods/{game}-tall/mod.ron"),
            format!("(id: \"tall\", version: \"1.0.0\", game: {game:?})"),
        );
    }
    let mut session = Session::play(files.project(), Rc::new(Stage::headless((1280, 720), None)), None, None).unwrap();
    ask(&mut session, "enable_mod('garden', 'tall', false)");
    let enabled = [1, 2].map(|game| ask(&mut session, &format!("installed().games[{game}].mods[1].enabled")));
    assert_eq!(enabled, ["false", "true"]);
}

#[test]
fn the_newer_of_two_versions_plays_and_all_else_in_the_folder_is_named() {
    let files = Scratch::with_garden();
    for (version, growth) in [("1.9.0", 9), ("1.10.0", 10)] {
        files.write(
            &format!("data/mods/tall-{version}/mod.ron"),
            format!("(id: \"tall\", version: {version:?}, game: \"garden\")"),
        );
        files.write(
            &format!("data/mods/tall-{version}/content/plants.ron"),
            format!("{{ \"fern\": Patch(growth: {growth}) }}"),
        );
    }
    files.write("data/mods/tall-1.10.0/content/cave.tmx", "A map.");
    files.write("data/mods/packed.7z", "7z");
    files.write("data/mods/README.txt", "Mods go here.");
    let mut session = Session::play(files.project(), Rc::new(Stage::headless((1280, 720), None)), None, None).unwrap();
    let faults = [1, 2, 3].map(|index| ask(&mut session, &format!("installed().games[1].mods[{index}].faults")));
    assert!(
        faults[0].contains("packed.7z") && faults[1].contains("cave.tmx") && faults[2].contains("1.10.0"),
        "{faults:?}"
    );
    ask(&mut session, "launch('garden')");
    assert_eq!(session.eval("content.kind('plants').fern.growth").unwrap(), "10");
}
