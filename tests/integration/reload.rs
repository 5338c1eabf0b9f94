//! Edits reach a live run, and bad ones cost it nothing.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::garden::{Garden, PLANTS, RULES};

const DOUBLER: &str = "require('@engine/rules').wrap('growth', function(inner, id) return inner(id) * 2 end)";

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "expected {words:?} in:\n{text}");
}

#[test]
fn content_and_rules_reach_live_entities() {
    let mut garden = Garden::new();
    garden.change(|files| files.edit(PLANTS, "growth: 2", "growth: 5"));
    garden.ticks(1);
    assert_eq!(garden.height(), 25.0);
    garden.change(|files| files.edit(RULES, "return plants[id].growth", "return plants[id].growth + 100"));
    garden.ticks(1);
    assert_eq!(garden.height(), 130.0);
}

#[test]
fn a_comment_keeps_the_hash_and_unchanged_bytes_give_no_reload() {
    let mut garden = Garden::new();
    let hash = garden.hash();
    garden.files.write(RULES, garden.files.read(RULES));
    garden.reload();
    assert_eq!(garden.reloads(), 0);
    garden.change(|files| files.append(RULES, "-- a thought\n"));
    assert_eq!(garden.hash(), hash);
}

#[test]
fn a_new_field_gets_its_default_and_the_view_survives() {
    let mut garden = Garden::new();
    garden.change(|files| {
        files.edit("scripts/garden/app.luau", "shown().frames += 1", "print(`frame {shown().frames}`)");
        files.edit(RULES, "height = 0", "height = 0, leaves = 3");
    });
    assert_eq!(garden.state().unwrap().get("components").get("Plant").items()[0].get("leaves").as_f64(), Some(3.0));
    garden.frame(0.0);
    assert_eq!(garden.log().pop().unwrap().text, "frame 10");
}

#[test]
fn an_edit_that_would_orphan_state_is_refused_until_it_is_declared() {
    let mut garden = Garden::new();
    let hash = garden.hash();
    assert_says(
        &garden.refused(|files| files.edit(PLANTS, "\"fern\"", "\"bracken\"")),
        &["\"fern\"", "the Plant of the entity 1"],
    );
    assert_eq!(garden.hash(), hash);
    garden.change(|files| files.append(RULES, "game.rename('fern', 'bracken')\n"));
    garden.ticks(1);
    assert_eq!(garden.height(), 22.0);
    assert_says(&garden.refused(|files| files.edit(RULES, "\"Plant\"", "\"Herb\"")), &["the component \"Plant\""]);
    let migration = "game.migration('herbs', function(old) old.components.Herb, old.components.Plant = old.components.Plant, nil end)\n";
    garden.change(|files| files.append(RULES, migration));
    assert_eq!(garden.state().unwrap().get("components").get("Herb").items().len(), 1);
    assert_says(&garden.refused(|files| files.edit(RULES, "rain = 0", "rain = 'none'")), &["\"rain\"", "migration"]);
}

#[test]
fn a_syntax_error_names_its_place_and_the_last_good_version_plays_on() {
    let mut garden = Garden::new();
    assert_says(&garden.refused(|files| files.edit(RULES, "local plants:", "local local plants:")), &["main.luau:12"]);
    assert_says(&garden.refused(|files| files.edit(PLANTS, "growth: 1", "growht: 1")), &["plants.ron:3:", "growth"]);
    garden.ticks(1);
    assert_eq!(garden.height(), 22.0);
    garden.files.edit(RULES, "local local", "local");
    garden.change(|files| files.edit(PLANTS, "growht: 1", "growth: 7"));
    assert!(garden.refusal().is_empty());
}

#[test]
fn however_an_editor_saves_one_change_gives_one_reload() {
    let mut garden = Garden::new();
    let text = |growth| format!("{{ \"fern\": (growth: {growth}) }}");
    let pause = |garden: &mut Garden| {
        std::thread::sleep(Duration::from_millis(30));
        garden.poll();
    };
    garden.change(|files| {
        files.write("content/garden/.plants.ron.swp", "\0");
        files.write("content/garden/plants.ron.tmp", text(3));
        fs::rename(files.path("content/garden/plants.ron.tmp"), files.path(PLANTS)).unwrap();
    });
    fs::rename(garden.files.path(PLANTS), garden.files.path("content/garden/plants.ron~")).unwrap();
    pause(&mut garden);
    garden.change(|files| files.write(PLANTS, text(4)));
    let mut file = fs::File::create(garden.files.path(PLANTS)).unwrap();
    pause(&mut garden);
    file.write_all(&text(5).as_bytes()[..9]).unwrap();
    pause(&mut garden);
    garden.change(move |_| file.write_all(&text(5).as_bytes()[9..]).unwrap());
    assert_says(&garden.refused(|files| files.write(RULES, "")), &["empty"]);
    garden.ticks(1);
    assert_eq!((garden.reloads(), garden.height()), (3, 25.0));
}

#[test]
fn a_new_folder_is_noticed() {
    let mut garden = Garden::new();
    garden.change(|files| files.write("content/garden/plants/more.ron", "{ \"ivy\": (growth: 9) }"));
    garden.change(|files| files.edit("content/garden/plants/more.ron", "9", "8"));
    assert_eq!(garden.lua("content.kind('plants').ivy.growth"), "8");
}

#[test]
fn a_mod_copied_in_loads_live_and_its_hook_never_doubles() {
    let mut garden = Garden::new();
    garden.files.write_mod("doubler", "garden", &[("scripts/main.lua", DOUBLER)]);
    garden.change(|files| fs::rename(files.path("doubler"), files.path("data/mods/doubler")).unwrap());
    for round in 0..10 {
        garden.change(|files| files.append("data/mods/doubler/scripts/main.lua", &format!("\n-- {round}")));
    }
    garden.ticks(1);
    assert_eq!(garden.height(), 24.0);
    garden.change(|files| fs::rename(files.path("data/mods/doubler"), files.path("doubler")).unwrap());
    garden.ticks(1);
    assert_eq!(garden.height(), 26.0);
}

#[test]
fn an_error_in_a_tick_undoes_it_pauses_and_leaves_a_replay() {
    let mut garden = Garden::new();
    garden.change(|files| {
        files.edit(RULES, "return plants[id].growth", "return if world.tick() > 12 then error('wilted') else 2")
    });
    garden.ticks(2);
    let hash = garden.hash();
    garden.ticks(3);
    let fault = garden.fault().unwrap();
    assert_eq!((&*fault.message, &*fault.package, fault.line), ("wilted", "garden", 18));
    assert_says(&fault.stack, &["main.luau:18", "main.luau:54"]);
    assert_eq!(garden.hash(), hash);
    garden
        .files
        .run(&["replay", "data/garden/last-error.replay.json", "--verify"])
        .exits(1)
        .says("main.luau:18: wilted");
    garden.change(|files| files.edit(RULES, "error('wilted')", "1"));
    garden.ticks(1);
    assert_eq!((garden.fault(), garden.height()), (None, 25.0));
}

#[test]
fn five_hundred_reloads_good_and_broken_keep_the_hash_and_hold_no_memory() {
    let mut garden = Garden::new();
    let (hash, good) = (garden.hash(), garden.files.read(RULES));
    let mut early = 0;
    for round in 0..500 {
        let ending = [format!("-- {round}"), format!("error({round})"), format!("local {round}")];
        garden.files.write(RULES, format!("{good}{}\n", ending[round % 3]));
        garden.reload();
        assert_eq!((garden.hash(), garden.refusal().is_empty()), (hash, round % 3 == 0));
        early = if round == 20 { garden.timeline().unwrap().bytes } else { early };
    }
    let timeline = garden.timeline().unwrap();
    assert_eq!((garden.reloads(), timeline.epochs.len(), timeline.bytes), (167, 2, early));
}

#[test]
fn a_bad_value_found_late_takes_the_run_back_to_before_it_and_a_fix_resumes() {
    let mut garden = Garden::new();
    garden.change(|files| {
        files.edit(RULES, "return plants[id].growth", "return if world.tick() == 15 then 0 / 0 else 2")
    });
    garden.ticks(45);
    assert_says(&garden.fault().unwrap().message, &["Plant[1].height is NaN"]);
    assert_eq!((garden.timeline().unwrap().last_tick, garden.height()), (14, 28.0));
    garden.change(|files| files.edit(RULES, "0 / 0", "1"));
    garden.ticks(1);
    assert_eq!((garden.fault(), garden.height()), (None, 29.0));
}

#[test]
#[cfg(unix)]
fn a_linked_mod_is_watched_even_after_it_is_deleted_and_copied_back() {
    let mut garden = Garden::new();
    let write = |files: &crate::support::Scratch, growth: u32| {
        files.write_mod(
            "tall",
            "garden",
            &[("content/plants.ron", &format!("{{ \"fern\": Patch(growth: {growth}) }}"))],
        );
    };
    let grows = |garden: &mut Garden, growth: f64| {
        garden.until(|session| session.loaded().content.at("plants/fern/growth").unwrap().as_f64() == Some(growth));
    };
    write(&garden.files, 5);
    std::os::unix::fs::symlink(garden.files.path("tall"), garden.files.path("data/mods/tall")).unwrap();
    grows(&mut garden, 5.0);
    write(&garden.files, 6);
    grows(&mut garden, 6.0);
    std::fs::remove_dir_all(garden.files.path("tall")).unwrap();
    for growth in [7, 8] {
        write(&garden.files, growth);
        grows(&mut garden, growth.into());
    }
}
