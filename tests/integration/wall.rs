//! Whatever a rule does either works the same in play, after a load and in a replay, or is an error at its own line.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use trellis_core::{Replay, verify};

use crate::garden::{self, Garden, RULES};
use crate::support::Scratch;

const APP: &str = "scripts/garden/app.luau";

/// What the generated statements work on. `mix` makes every value, and the order of the values, count in the hash.
const STATE: &str = r#"
local data, timers = require("@engine/data"), require("@engine/timers")
local Mark = world.component("Mark", { weight = 1 }, {})
local state = world.resource("state", { sum = 1, bag = {}, target = 5 }, {})
local function mix(number) state().sum = (state().sum * 31 + number) % 1000003.5 end
local function fold(key, value) mix(#tostring(key) + string.byte(tostring(key), -1) * value) end
local function roll(most) return random.between("wall", 1, most) end
local cube = data.memo(function(number) return { value = number ^ 3 } end)
timers.define("later", function(data) mix(data.number) end, {})
"#;

/// `N` stands for a small number.
const STATEMENTS: [&str; 20] = [
    "for _ = 1, N do state().bag[`key{roll(60)}`] = roll(9) end",
    "for _ = 1, N do state().bag[roll(60)] = roll(9) end",
    "state().bag[roll(60) / 4 - N] = N",
    "for _ = 1, N * 3 do state().bag[`key{roll(60)}`], state().bag[roll(60)] = nil, nil end",
    "for key, value in state().bag do fold(key, value) end",
    "for key, value in pairs(state().bag) do fold(key, value) end",
    "for key, value in next, state().bag do fold(key, value) end",
    "local key, value = next(state().bag) if key then fold(key, value) state().bag[key] = nil end",
    "for key, value in state().bag do if value == N then state().bag[key] = nil else fold(key, value) end end",
    "mix((state().sum / 1000) ^ (N / 7))",
    "mix(N % 0.1 + math.lerp(0.1, state().sum, N / 9))",
    "state().target = if roll(3) == 1 then N else nil",
    "mix(state().target or -N)",
    "for _ = 1, N do world.spawn() end",
    "local entity = roll(N * 9) if world.alive(entity) then world.set(entity, Mark, { weight = N }) end",
    "for entity, mark in world.query(Mark) do mix(entity * (mark.weight or 0.5)) mark.weight = nil end",
    "for entity in world.query(Mark) do if roll(9) <= N and entity > 1 then world.despawn(entity) end end",
    "timers.after(roll(N), 'later', { number = roll(99) })",
    "local total = 0 local function add(number) total += number end add(N) add(roll(9)) mix(total)",
    "mix(cube(roll(N)).value)",
];

const TICKS: u32 = 60;

fn play_save_load_rewind_and_replay(system: &str, save_at: u32) {
    let files = Scratch::with_garden();
    files.append(RULES, &format!("{STATE}game.system('generated', function()\n{system}end)\n"));
    let mut garden = Garden::on(files);
    let replay = garden.files.path("run.json");
    garden.record_to(&replay);
    let mut history = Vec::new();
    for tick in 0..TICKS {
        if tick == save_at {
            garden.lua("assert(require('@engine/saves').write('slot'))");
        }
        history.push((garden.timeline().unwrap().position, garden.hash()));
        garden.ticks(1);
    }
    assert_eq!(garden.fault(), None);
    let (save, last) = (garden.files.read("data/garden/saves/slot.json"), garden.hash().unwrap());
    let end = (garden.timeline().unwrap().position, Some(last));
    for (position, hash) in history.iter().rev().step_by(17).chain([&end]) {
        garden.seek(*position).unwrap();
        assert_eq!(garden.hash(), *hash, "after rewinding to {position}");
    }
    garden = garden.restart();
    for restore_every in [None, Some(23)] {
        assert_eq!(verify(&Replay::read(&replay).unwrap(), restore_every).unwrap().hash, format!("{last:016x}"));
    }
    garden.files.write("data/garden/saves/slot.json", save);
    garden.lua("assert(require('@engine/saves').load('slot'))");
    for (position, hash) in &history[save_at as usize..] {
        assert_eq!(garden.hash(), *hash, "after loading, at {position}");
        garden.ticks(1);
    }
}

#[test]
fn generated_rules_keep_their_hashes_through_play_save_load_rewind_and_replay() {
    let statement = (prop::sample::select(&STATEMENTS[..]), 1..9u32, 1..4u32).prop_map(|(text, number, every)| {
        format!("if world.tick() % {every} == 0 then {} end\n", text.replace('N', &number.to_string()))
    });
    let config =
        ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let outcome =
        TestRunner::new(config).run(&(prop::collection::vec(statement, 6..20), 0..TICKS), |(lines, save_at)| {
            play_save_load_rewind_and_replay(&lines.concat(), save_at);
            Ok(())
        });
    outcome.unwrap();
}

/// Adds one line to a script and plays. Fails unless that is an error at that line, which says `words`.
#[track_caller]
fn is_refused(script: &str, line: &str, words: &str) {
    let files = Scratch::with_garden();
    let place = format!("{script}:{}", files.read(script).lines().count() + 1);
    files.append(script, &format!("{line}\n"));
    let fault = garden::open(&files).and_then(|mut session| {
        session.start_run(1, &trellis_core::Data::Nil)?;
        (0..3).for_each(|_| session.frame(0.1));
        session.fault().map_or(Ok(()), Err)
    });
    let fault = fault.expect_err(line).to_string();
    assert!(fault.contains(&place) && fault.contains(words), "{line}\n{fault}");
}

#[test]
fn a_rule_that_keeps_state_outside_the_world_is_an_error_at_its_line() {
    for (declaration, change, words) in [
        ("local calls = 0", "calls += 1", "world.resource"),
        ("local seen = {}", "seen[world.tick()] = true", "world.resource"),
        ("local seen = { inner = {} }", "table.insert(seen.inner, 1)", "world.resource"),
        ("local count = (function() local n = 0 return function() n += 1 end end)()", "count()", "world.resource"),
        ("local bytes = buffer.create(4)", "buffer.writeu8(bytes, 0, 1)", "world.resource"),
        ("local steps = coroutine.wrap(function() while true do coroutine.yield() end end)", "steps()", "coroutine"),
        ("", "for _ in { [{}] = 1, [{}] = 2 } do end", "order"),
        ("local view = require('@engine/app').state('mine', {})", "view()", "rules cannot read the view"),
    ] {
        is_refused(RULES, &format!("{declaration} game.system('bad', function() {change} end)"), words);
    }
}

#[test]
fn a_screen_that_would_change_the_run_is_an_error_at_its_line() {
    let in_a_frame = |work| format!("require('@engine/rules').wrap('app.frame', function() {work} end)");
    is_refused(APP, &in_a_frame("require('@engine/world').spawn()"), "run.send");
    let write = in_a_frame("own().planted[1] = 'moss'");
    is_refused(APP, &format!("local own = require('@engine/profile').define({{}}) {write}"), "profile.send");
    is_refused(RULES, "world.component('Pet', { species = '' }, { speceis = 'plants' })", "\"species\"?");
    is_refused(APP, "require('@engine/game').system('late', function() end)", "main");
    is_refused(APP, "require('@engine/events').on('planted', function() end)", "main");
    is_refused(APP, "require('@engine/rules').wrap('growth', function() return 9 end)", "main");
}

#[test]
fn a_large_world_is_built_out_of_order_saved_and_loaded() {
    let files = Scratch::with_garden();
    files.append(
        RULES,
        "commands.define('sow', { doc = 'Sows.', apply = function()
            local seeds = {}
            for index = 1, 25000 do seeds[index] = world.spawn() end
            for index = #seeds, 1, -1 do world.set(seeds[index], Plant, { id = 'moss' }) end
        end })",
    );
    let mut garden = Garden::on(files);
    (0..8).for_each(|_| drop(garden.lua("assert(run.send('sow'))")));
    garden.lua("assert(require('@engine/saves').write('slot'))");
    let hash = garden.hash();
    garden = garden.restart();
    garden.lua("assert(require('@engine/saves').load('slot'))");
    assert_eq!((garden.hash(), garden.usage().entities), (hash, 200_001));
}

#[test]
fn a_replay_of_many_reloads_can_be_read_back() {
    let mut garden = Garden::new();
    let path = garden.files.path("run.json");
    garden.record_to(&path);
    for edit in 0..150 {
        garden.files.append(RULES, &format!("-- Edit {edit}.\n"));
        garden.reload();
        garden.ticks(1);
    }
    let hash = format!("{:016x}", garden.hash().unwrap());
    garden.lua("run.stop()");
    assert_eq!(verify(&Replay::read(&path).unwrap(), None).unwrap().hash, hash);
}

#[test]
fn a_command_that_stores_one_table_twice_is_undone_at_once() {
    let files = Scratch::with_garden();
    let twice = "apply = function() weather().first = {} weather().second = weather().first end";
    files.append(RULES, &format!("commands.define('twice', {{ doc = 'Slips.', {twice} }})\n"));
    files.append(
        APP,
        "require('@engine/rules').wrap('app.frame', function() require('@engine/run').send('twice') end)\n",
    );
    let mut session = garden::open(&files).unwrap();
    session.start_run(1, &trellis_core::Data::Nil).unwrap();
    let hash = session.hash();
    session.frame(0.0);
    assert!(session.fault().unwrap().message.contains("weather.second"), "{:?}", session.fault());
    assert_eq!(session.hash(), hash);
}
