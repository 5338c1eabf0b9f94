//! The inspector, timeline, console and profiler.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::rig::Rig;

fn weight(rig: &mut Rig) -> f64 {
    let world = rig.session().state().unwrap();
    world.get("components").get("Fish").entries()[0].1.get("weight").as_f64().unwrap()
}

fn inspect_the_fish(rig: &mut Rig) {
    ["Inspector", "Fish (1)", "#1"].into_iter().for_each(|label| rig.click(label));
}

#[test]
fn a_change_by_hand_is_part_of_the_timeline() {
    let mut rig = Rig::pond();
    ["Step", "Step"].into_iter().for_each(|label| rig.click(label));
    inspect_the_fish(&mut rig);
    rig.enter("components.Fish.1.weight", "heavy");
    assert!(rig.shows("must be a number"));
    rig.enter("components.Fish.1.weight", "100");
    for (label, expected) in
        [("Step", 102.0), ("Step back", 100.0), ("Step back", 2.0), ("Step", 100.0), ("Step", 102.0)]
    {
        rig.click(label);
        assert_eq!(weight(&mut rig), expected);
    }
}

#[test]
fn a_stat_links_to_the_line_that_made_it() {
    let mut rig = Rig::pond();
    inspect_the_fish(&mut rig);
    assert!(rig.shows("pace = 2") && rig.shows("base 2"));
    rig.click("fish.ron:3");
    assert!(rig.shows("content/pond/fish.ron:3") && rig.shows("on purpose"));
}

#[test]
fn comparing_finds_the_first_tick_that_an_edit_changes() {
    let mut rig = Rig::pond();
    (0..3).for_each(|_| rig.session().step());
    rig.click("Compare");
    while rig.shows("Comparing") {
        rig.settle();
    }
    assert!(rig.shows("the same run"));
    rig.open_entry("fish/carp");
    rig.enter("fish/carp/growth", "3");
    rig.click("Compare");
    while rig.shows("Comparing") {
        rig.settle();
    }
    assert!(rig.shows("First difference: tick 1") && rig.shows("components.Fish[1].weight went from 2 to 3"));
    rig.click("Go there");
    assert_eq!(weight(&mut rig), 2.0);
}

#[test]
fn an_edit_in_the_past_keeps_the_future_and_replays_it() {
    let mut rig = Rig::pond();
    rig.eval("run.step(2) run.send('feed', { fish = 1 }) run.step(2) run.send('feed', { fish = 1 }) run.step(1)");
    assert_eq!(weight(&mut rig), 22.0);
    rig.session().seek(1).unwrap();
    rig.open_entry("fish/carp");
    rig.enter("fish/carp/growth", "5");
    assert!(rig.shows("4 ticks and 2 commands"));
    rig.click("Replay it under the new rules");
    assert!(rig.shows("Tick 4, feed: It is full.") && rig.shows("Tick 5 of 5"));
    assert_eq!(weight(&mut rig), 2.0 + 4.0 * 5.0 + 6.0);
}

#[test]
fn a_trace_lists_each_call_in_order_and_changes_nothing() {
    let mut rig = Rig::pond();
    rig.eval("run.step(3) run.send('feed', { fish = 1 })");
    let (hash, calls) = (rig.session().hash(), rig.session().trace(1, None).unwrap());
    let line = |call: &trellis_core::Call| {
        let own = &call.declaration;
        format!("{}{} {}({}) {}", " ".repeat(call.depth), own.category, own.name, call.arguments, call.results)
    };
    let expected = [
        "system growing() ",
        "rule feed.check({ fish = 1 }) ",
        "command feed({ fish = 1 }) ",
        " wrapper ration(1) 6",
        "  rule ration(1) 3",
        " event fed({ amount = 6, fish = 1 }) ",
        "  listener fed({ amount = 6, fish = 1 }) ",
    ];
    assert_eq!(Vec::from_iter(calls.iter().map(line)), expected);
    assert_eq!(rig.session().trace(3, Some(1)).unwrap().len(), expected.len() - 1);
    ["Trace", "Trace this tick"].into_iter().for_each(|label| rig.click(label));
    assert!(rig.shows("ration(1) → 6") && rig.shows("main.luau:6"));
    assert_eq!(rig.session().hash(), hash);
}

#[test]
fn the_scrubber_seeks() {
    let mut rig = Rig::pond();
    (0..100).for_each(|_| rig.session().step());
    rig.settle();
    rig.click("Timeline");
    assert!(rig.shows("Tick 50 of 100") && weight(&mut rig) == 100.0);
}

#[test]
fn seeking_gives_the_hash_that_the_run_had_there() {
    for game in ["tower-merge", "summoner"] {
        let mut rig = Rig::shipped(game);
        let session = rig.session();
        session.autoplay(2.0).unwrap();
        let mut seen = Vec::new();
        for tick in 0..900 {
            session.step();
            if tick % 97 == 0 {
                seen.push((session.timeline().unwrap().position, session.hash()));
            }
        }
        for index in (0..seen.len()).map(|index| index * 7 % seen.len()) {
            session.seek(seen[index].0).unwrap();
            assert_eq!(session.hash(), seen[index].1, "{game} at {}", seen[index].0);
        }
    }
}

#[test]
fn the_history_of_a_hundred_waves_is_small_and_seekable() {
    let mut rig = Rig::shipped("tower-merge");
    rig.click("Kind tuning");
    rig.enter("tuning/lives", "100000");
    let session = rig.session();
    session.start_run(1, &trellis_core::Data::Nil).unwrap();
    let stops = [33.0, 66.0, 100.0].map(|wave| {
        session.autoplay(wave).unwrap();
        (session.timeline().unwrap(), session.hash())
    });
    let whole = &stops[2].0;
    println!("{} ticks take {} bytes", whole.last_tick, whole.bytes);
    assert!(stops[1].0.last_tick < whole.last_tick && whole.bytes < 256 << 20);
    for (view, hash) in &stops {
        session.seek(view.position).unwrap();
        assert_eq!(session.hash(), *hash, "at tick {}", view.tick);
    }
}

#[test]
fn the_console_runs_lines_and_recalls_them() {
    let mut rig = Rig::pond();
    rig.click("Console");
    rig.enter("Luau", "print('hel' .. 'lo') return 6 * 7");
    assert!(rig.shows("42") && rig.shows("hello"));
    rig.enter("Luau", "error('bo' .. 'om')");
    assert!(rig.shows("boom"));
    (0..2).for_each(|_| rig.harness.key_press(Key::ArrowUp));
    rig.settle();
    assert_eq!(rig.harness.get_by_label("Luau").value().unwrap(), "print('hel' .. 'lo') return 6 * 7");
}

#[test]
fn the_profiler_names_the_systems_that_ran() {
    let mut rig = Rig::pond();
    ["Profiler", "Step"].into_iter().for_each(|label| rig.click(label));
    rig.harness.run_steps(8);
    assert!(["growing", "main.luau:14", "Script memory"].iter().all(|text| rig.shows(text)));
}
