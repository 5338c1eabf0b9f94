//! What players stored, and the mods that they wrote, still open. `tests/fixtures/stored/` has one of each for each game.

use std::rc::Rc;

use trellis_core::{Data, Session};
use trellis_stage::Stage;

use crate::support::{GAMES, Scratch, repository};

const SAVES: &str = "require('@engine/saves')";
const SETTINGS: &str = "require('@lib/settings')";

fn open(files: &Scratch, game: &str) -> Session {
    Session::play(files.project(), Rc::new(Stage::headless((1280, 720), None)), Some(game), Some(1)).unwrap()
}

#[test]
fn stored_files_and_mods_still_open() {
    for game in GAMES {
        let (files, fixture) = (Scratch::new(), repository().join("tests/fixtures/stored").join(game));
        files.copy(&fixture.join("data"), &format!("data/{game}"));
        let mut session = open(&files, game);
        let opened = format!("{SAVES}.load('kept'), {SETTINGS}.get('music_volume'), require('@engine/app').notices()");
        assert_eq!(session.eval(&opened).unwrap(), "true\t0.25\t{}", "{game}");
        session.autoplay(5.0).unwrap();
        session.frame(0.1);
        assert_eq!(session.fault(), None, "{game}");
        files.run(&["replay", fixture.join("run.replay.json").to_str().unwrap(), "--verify"]).exits(0);
        files.run_shipped(&["check", game, "--mod", fixture.join("mod").to_str().unwrap()]).exits(0);
    }
}

#[test]
fn a_match_cut_short_by_closing_the_window_leaves_its_replay() {
    let files = Scratch::new();
    let mut session = open(&files, "summoner");
    session.start_run(1, &Data::Nil).unwrap();
    session.autoplay(5.0).unwrap();
    drop(session);
    let kept = open(&files, "summoner").eval("require('@engine/replays').list()[1].summary.outcome");
    assert_eq!(kept.unwrap(), "\"unknown\"");
}

/// Its mod joins the keys of a table in the order that `pairs` then gave.
#[test]
fn a_replay_that_leaned_on_a_tables_order_says_where_it_parts() {
    let replay = repository().join("tests/fixtures/stored/table-order.replay.json");
    let verified = Scratch::new().run(&["replay", replay.to_str().unwrap(), "--verify"]);
    verified.exits(1).says("after tick 50").says("order of a table's keys");
}
