//! Saves and profiles on a real disk.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::garden::{self, Garden, PLANTS, RULES};
use crate::support::Scratch;
use crate::timeline::forge;

const SAVE: &str = "require('@engine/saves').write('slot')";
const LOAD: &str = "require('@engine/saves').load('slot')";
const PLANTED: &str = "select(2, require('@engine/profile').send('list'))";
const INSPECT: &str = "require('@engine/saves').inspect('slot')";

#[test]
fn a_save_follows_renames_and_migrations_once() {
    let mut garden = Garden::new();
    garden.lua(SAVE);
    garden.files.edit(PLANTS, "\"fern\"", "\"bracken\"");
    let doubling = "game.migration('taller', function(old) old.components.Plant[1].height *= 2 end)";
    garden.files.append(RULES, &format!("game.rename('fern', 'bracken')\n{doubling}\n"));
    for _ in 0..2 {
        garden = garden.restart();
        assert_eq!(garden.lua(LOAD), "true\tnil");
        assert_eq!(garden.height(), 40.0);
        garden.lua(SAVE);
    }
    garden.lua("run.send('plant', { id = 'moss' })");
    assert!(garden.files.read("data/garden/profile.json").contains("[\"bracken\",\"moss\"]"));
}

#[test]
fn a_save_and_a_profile_wait_for_a_mod_that_is_off() {
    let files = Scratch::with_garden();
    let state = "require('@engine/world').resource('trellis', { rungs = 1 })";
    files.write_mod(
        "ivy",
        "garden",
        &[("content/plants.ron", "{ \"ivy\": (growth: 9) }"), ("scripts/main.luau", state)],
    );
    files.copy(&files.path("ivy"), "data/mods/ivy");
    let mut garden = Garden::on(files);
    garden.lua(&format!("run.send('plant', {{ id = 'ivy' }}) {SAVE}"));
    let stored = |garden: &Garden| {
        ["saves/slot.json", "profile.json"].map(|path| garden.files.read(&format!("data/garden/{path}")))
    };
    let before = stored(&garden);
    fs::remove_dir_all(garden.files.path("data/mods/ivy")).unwrap();
    let mut garden = garden.restart();
    let slot = garden.lua(INSPECT);
    for words in [
        "the mod \"ivy\" 1.0.0, which is off or missing",
        "drops the resource \"trellis\"",
        "\"ivy\" (plants, from \"ivy\") is gone",
    ] {
        assert!(slot.contains(words), "{slot}");
    }
    assert!(garden.lua(LOAD).starts_with("false"));
    assert!(slot.contains("blocked") && !slot.contains("damaged"), "{slot}");
    assert_eq!(stored(&garden)[0], before[0]);
    garden.lua(&format!("run.start({{}}) run.send('plant', {{ id = 'moss' }}) {SAVE}"));
    assert_eq!(garden.lua(PLANTED), "{ \"fern\", \"moss\" }");
    assert_eq!(garden.files.read("data/garden/exchange/slot-kept.save.json"), before[0]);
    garden.files.copy(&garden.files.path("ivy"), "data/mods/ivy");
    assert_eq!(garden.restart().lua(PLANTED), "{ \"fern\", \"ivy\", \"moss\" }");
}

fn with_ivy(script: &str) -> Scratch {
    let files = Scratch::with_garden();
    files.write_mod(
        "ivy",
        "garden",
        &[("content/plants.ron", "{ \"ivy\": (growth: 9) }"), ("scripts/main.luau", script)],
    );
    files
}

#[test]
fn the_two_copies_that_the_first_release_left_are_joined() {
    let files = with_ivy("return nil");
    files.copy(&files.path("ivy"), "data/mods/ivy");
    let copy = |planted: Value, uses: Value| {
        let fields =
            json!({ "profile": { "fields": { "planted": planted }, "migrations": [] }, "paid": [], "uses": uses });
        forge(r#"{ "trellis": "profile", "version": 1, "game": "garden" }"#, |body| *body = fields)
    };
    let older = copy(json!(["fern", "ivy"]), json!([["plants", "ivy", "ivy"]]));
    files.write("data/garden/profile.json", &older);
    let file = fs::File::options().write(true).open(files.path("data/garden/profile.json")).unwrap();
    file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    files.write("data/garden/profile-0123456789abcdef.json", copy(json!(["fern", "moss"]), json!([])));
    for _ in 0..2 {
        assert_eq!(garden::open(&files).unwrap().eval(PLANTED).unwrap(), "{ \"fern\", \"moss\", \"ivy\" }");
    }
    assert!(files.read("data/garden/profile.before-joining.json").contains("[\"fern\",\"ivy\"]"));
    assert!(files.path("data/garden/profile-0123456789abcdef.json").exists());
}

#[test]
fn a_declared_list_that_has_gaps_or_names_loses_nothing() {
    let files = Scratch::with_garden();
    files.edit(RULES, "table.insert(own.planted, args.id)", "own.planted[3], own.planted.last = args.id, args.id");
    let mut garden = Garden::on(files);
    let before = garden.lua(PLANTED);
    assert_eq!(before.matches("fern").count(), 2);
    assert_eq!(garden.restart().lua(PLANTED), before);
}

#[test]
fn a_new_mods_migration_leaves_alone_what_it_never_wrote() {
    let migration = "require('@engine/game').migration('ivy', function(old) old.resources.ivy.rungs += 1 end)";
    let mut garden = Garden::on(with_ivy(migration));
    garden.lua(SAVE);
    garden.files.copy(&garden.files.path("ivy"), "data/mods/ivy");
    assert_eq!(garden.restart().lua(LOAD), "true\tnil");
}

#[test]
fn a_rename_touches_only_references_of_its_kind_and_never_guesses() {
    let files = Scratch::with_garden();
    files.edit("content/garden/schema.ron", "{", "{ \"pests\": Kind(Int),");
    files.write("content/garden/pests.ron", "{ \"fern\": 1, \"bracken\": 2 }");
    let notes = "{ pest = 'fern', typed = 'fern', fern = true }, { pest = 'pests' }";
    files.append(RULES, &format!("world.resource('notes', {notes})\n"));
    let mut garden = Garden::on(files);
    let before = garden.state().unwrap().get("resources").get("notes").clone();
    garden.files.edit(PLANTS, "\"fern\"", "\"bracken\"");
    assert!(
        garden.refused(|files| files.append(RULES, "game.rename('fern', 'bracken')\n")).contains("pests or plants")
    );
    garden.change(|files| files.edit(RULES, "'bracken')", "'bracken', 'plants')"));
    assert_eq!(garden.state().unwrap().get("resources").get("notes"), &before);
    assert_eq!(garden.lua(PLANTED), "{ \"bracken\" }");
}

#[test]
fn closing_saves_the_run_and_a_write_that_failed() {
    let mut garden = Garden::new();
    garden.lua(SAVE);
    let blocker = garden.files.path("data/garden/profile.json.part");
    fs::create_dir(&blocker).unwrap();
    garden.lua("run.send('plant', { id = 'moss' })");
    assert!(!garden.files.read("data/garden/profile.json").contains("moss"));
    fs::remove_dir(&blocker).unwrap();
    let hash = garden.hash();
    garden = garden.restart();
    garden.lua(LOAD);
    assert_eq!((garden.hash(), garden.lua(PLANTED).as_str()), (hash, "{ \"fern\", \"moss\" }"));
}

#[test]
fn a_run_recorded_after_a_load_can_be_imported() {
    let mut garden = Garden::new();
    garden.lua(&format!("{SAVE} {LOAD}"));
    garden.ticks(5);
    let replays = "local replays = require('@engine/replays')";
    garden.lua(&format!("{replays} local _, id = replays.keep() assert(replays.export(id)) replays.delete(id)"));
    garden.lua(&format!("{replays} assert(replays.import(require('@engine/saves').offers('replay')[1].id))"));
    assert_eq!(garden.lua(&format!("{replays} return #replays.list()")), "1");
}

#[test]
fn a_second_copy_of_the_game_is_turned_away() {
    let garden = Garden::new();
    assert!(garden::open(&garden.files).err().unwrap().message.contains("another copy of this game"));
    assert_eq!(garden.restart().fault(), None);
}

#[test]
fn a_data_folder_that_cannot_be_written_costs_only_the_saving() {
    let files = Scratch::with_garden();
    files.write("data", "a file where the folder should be");
    let mut garden = Garden::on(files);
    assert!(garden.lua(SAVE).contains("could not be written"));
    assert!(garden.lua("require('@engine/app').notices()").contains("could not be saved"));
    assert_eq!((garden.fault(), garden.height()), (None, 20.0));
}

/// Each file is written aside first, and there a link leads to the device that is always full.
#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_up_at_any_write_leaves_the_last_save_and_profile_whole() {
    for file in ["saves/slot.json", "saves/slot.json.backup", "profile.json", "profile.json.backup"] {
        let mut garden = Garden::new();
        garden.lua(SAVE);
        let path = format!("data/garden/{}", file.trim_end_matches(".backup"));
        let before = garden.files.read(&path);
        std::os::unix::fs::symlink("/dev/full", garden.files.path(&format!("data/garden/{file}.part"))).unwrap();
        garden.lua("run.send('plant', { id = 'moss' })");
        let told = garden.lua(&format!("require('@engine/app').notices(), {SAVE}"));
        assert!(told.contains("No space left"), "{file}: {told}");
        assert_eq!((garden.files.read(&path), garden.fault()), (before, None), "{file}");
        garden.lua(&format!("run.send('plant', {{ id = 'moss' }}) assert({SAVE})"));
        assert!(garden.files.read(&path).contains("moss"), "{file}");
    }
}

/// The other half of the next test: saves for ever, in the folder that the environment names.
#[test]
#[ignore = "run as a child process"]
fn save_until_killed() {
    let Some(folder) = std::env::var_os("GARDEN_FOLDER") else { return };
    let mut session = garden::open_at(folder.as_ref()).unwrap();
    session.eval("run.start({})").unwrap();
    for _ in 0..100_000 {
        session.eval(&format!("run.send('plant', {{ id = 'fern' }}) assert({SAVE})")).unwrap();
        eprintln!("saved");
    }
}

#[test]
fn a_kill_in_the_middle_of_saving_loses_at_most_the_last_action() {
    use std::io::BufRead;
    for delay in 0..12 {
        let files = Scratch::with_garden();
        let mut command =
            files.command_of(&std::env::current_exe().unwrap(), &["--ignored", "--nocapture", "save_until_killed"]);
        let mut child =
            command.env("GARDEN_FOLDER", files.path("")).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = std::io::BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "saved");
        std::thread::sleep(Duration::from_micros(delay * 1700));
        child.kill().and_then(|()| child.wait()).unwrap();
        let saved = 1 + lines.map_while(Result::ok).filter(|line| line == "saved").count();
        let mut session = garden::open(&files).unwrap();
        assert_eq!(session.eval(&format!("{LOAD}, require('@engine/app').notices()")).unwrap(), "true\t{}");
        assert!((saved..=saved + 1).contains(&session.usage().entities), "{saved} saved, {:?}", session.usage());
    }
}

/// Replaces the value that some choices lead to.
fn mutate(json: &mut Value, choices: &[usize], replacement: &Value) {
    let children: Vec<_> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    match choices.split_first() {
        Some((choice, rest)) if !children.is_empty() => {
            let index = choice % children.len();
            mutate(children.into_iter().nth(index).unwrap(), rest, replacement);
        }
        _ => *json = replacement.clone(),
    }
}

#[test]
fn forged_saves_and_replays_never_panic_or_cost_the_live_run() {
    let garden = std::cell::RefCell::new(Garden::new());
    garden.borrow_mut().lua(&format!("world.checkpoint('here') run.step(1) {SAVE}"));
    let (save, replay) = {
        let files = &garden.borrow().files;
        files.run(&["sim", "garden", "--runs", "1", "--record", "."]).exits(0);
        (files.read("data/garden/saves/slot.json"), files.read("garden-1.replay.json"))
    };
    let odd = json!([null, -1, 0, 1e300, 18446744073709551615u64, "", "x", [], [[1]], {}, {"$bytes": "AAcH"},
        {"$pairs": [[null, 1]]}, {"$pairs": [[0.5, true]]}, {"$number": "NaN"}, {"text": 0}, true, {"$pairs": [[1, {}], ["a", {}]]}]);
    let changes = (prop::collection::vec(any::<usize>(), 1..6), prop::sample::select(odd.as_array().unwrap().clone()));
    let config =
        ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new(config).run(&changes, |(choices, replacement)| {
        let mut garden = garden.borrow_mut();
        let hash = garden.hash();
        garden.files.write(
            "data/garden/saves/slot.json",
            forge(&save, |body| mutate(&mut body["world"], &choices, &replacement)),
        );
        prop_assert_eq!(garden.eval(INSPECT).err(), None);
        garden.files.write("forged.json", forge(&replay, |body| mutate(body, &choices, &replacement)));
        drop(
            trellis_core::Replay::read(&garden.files.path("forged.json"))
                .map(|replay| trellis_core::verify(&replay, None)),
        );
        prop_assert_eq!(garden.hash(), hash);
        Ok(())
    });
    outcome.unwrap();
}
