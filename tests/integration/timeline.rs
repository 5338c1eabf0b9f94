//! Seeking, replays and comparing, across reloads and edits.

use std::time::Duration;

use serde_json::Value;
use trellis_core::Data;

use crate::garden::{Garden, PLANTS, RULES};
use crate::support::Scratch;

/// A run with a reload and an edit by hand in it, and its hash at each position.
fn eventful() -> (Garden, Vec<(u64, Option<u64>)>) {
    let (mut garden, mut hashes) = (Garden::new(), Vec::new());
    for tick in 10..150 {
        match tick {
            40 => garden.change(|files| files.edit(PLANTS, "growth: 2", "growth: 3")),
            70 => garden.edit(&["resources".into(), "weather".into(), "rain".into()], Data::Number(7.0)).unwrap(),
            90 => drop(garden.lua("run.send('plant', { id = 'moss' })")),
            _ => {}
        }
        hashes.push((garden.timeline().unwrap().position, garden.hash()));
        garden.ticks(1);
    }
    (garden, hashes)
}

#[test]
fn seeking_anywhere_gives_the_hash_that_the_run_had_and_pays_nothing() {
    let (mut garden, hashes) = eventful();
    let profile = garden.files.read("data/garden/profile.json");
    for index in (0..hashes.len()).map(|index| index * 37 % hashes.len()) {
        garden.seek(hashes[index].0).unwrap();
        assert_eq!(garden.hash(), hashes[index].1, "at {}", hashes[index].0);
    }
    assert_eq!(garden.files.read("data/garden/profile.json"), profile);
}

#[test]
fn playing_on_from_the_past_drops_the_future_and_takes_the_newest_rules() {
    let (mut garden, _) = eventful();
    let position = garden.position_of_tick(20);
    garden.seek(position).unwrap();
    garden.set_time_scale(1.0);
    garden.ticks(3);
    assert_eq!((garden.timeline().unwrap().last_tick, garden.height()), (23, 40.0 + 3.0 * 3.0));
}

#[test]
fn a_replay_carries_its_rules_through_reloads_and_edits() {
    let (mut garden, _) = eventful();
    let (hash, path) = (format!("{:016x}", garden.hash().unwrap()), garden.files.path("run.json"));
    garden.record_to(&path);
    garden.lua("run.stop()");
    let elsewhere = Scratch::new();
    elsewhere.run(&["replay", path.to_str().unwrap(), "--verify"]).exits(0).says(&hash);
    elsewhere.run(&["replay", path.to_str().unwrap(), "--verify", "--restore-every", "1"]).exits(0).says(&hash);
}

#[test]
fn comparing_finds_the_first_tick_that_an_edit_changes() {
    let mut garden = Garden::new();
    let compare = |garden: &Garden| garden.compare().unwrap().advance(Duration::from_secs(600)).unwrap().unwrap();
    garden.change(|files| files.edit(RULES, "height = 0", "height = 0, leaves = 3"));
    assert!(compare(&garden).is_none());
    garden.change(|files| files.edit(RULES, "return plants[id].growth", "return if world.tick() < 7 then 2 else 3"));
    let found = compare(&garden).unwrap();
    assert_eq!(
        (found.tick, found.differences[0].to_string()),
        (7, "components.Plant[1].height went from 14 to 15".to_owned())
    );
}

#[test]
fn restoring_exposes_state_kept_in_a_cache() {
    let files = Scratch::with_garden();
    files.append(
        RULES,
        "local own = world.cache(function() return { calls = 0 } end)\n\
         game.system('hidden', function() own.get().calls += 1 weather().rain += own.get().calls end)\n",
    );
    files.run(&["sim", "garden", "--runs", "1", "--record", "."]).exits(0);
    files.run(&["replay", "garden-1.replay.json", "--verify"]).exits(0);
    files
        .run(&["replay", "garden-1.replay.json", "--verify", "--restore-every", "7"])
        .exits(1)
        .says("a world.cache holds");
}

/// A stranger can change a file and give it a matching checksum.
pub fn forge(file: &str, change: impl FnOnce(&mut Value)) -> String {
    let mut json: Value = serde_json::from_str(file).unwrap();
    change(&mut json["body"]);
    json["checksum"] = crate::fuzzed::readers::checksum(&json["body"]).into();
    json.to_string()
}

#[test]
fn a_tampered_replay_is_refused_with_the_reason() {
    let files = Scratch::with_garden();
    files.run(&["sim", "garden", "--runs", "1", "--record", "."]).exits(0);
    let file = files.read("garden-1.replay.json");
    for (tampered, reason) in [
        (file.replacen("\"fern\"", "\"moss\"", 1), "its checksum does not match"),
        (file[..file.len() / 2].to_owned(), "cut short"),
        (file.replacen("\"version\":2", "\"version\":3", 1), "newer Trellis"),
        (forge(&file, |body| body["commands"][0][2]["id"] = "moss".into()), "checksum is not the recorded one"),
        (forge(&file, |body| body["commands"][0][2]["id"] = "rose".into()), "is illegal: No such plant."),
        (forge(&file, |body| body["commands"][0][0] = 199.into()), "out of order"),
        (forge(&file, |body| body["ticks"] = 201.into()), "stands still"),
        (forge(&file, |body| body["rules"] = "0".into()), "not the ones that it names"),
    ] {
        files.write("tampered.json", tampered);
        files.run(&["replay", "tampered.json", "--verify"]).exits(1).says(reason);
    }
}
