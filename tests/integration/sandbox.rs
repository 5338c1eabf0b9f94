//! What a mod cannot reach, and the limits that stop it.

use crate::garden::{Garden, RULES};
use crate::support::Scratch;

fn check_mod(file: &str, source: &str) -> crate::support::Ran {
    let files = Scratch::with_garden();
    files.write("secret.luau", "return 'a secret'");
    files.write_mod("prying", "garden", &[(file, source)]);
    files.run(&["check", "garden", "--mod", "prying"])
}

#[test]
fn a_mod_is_refused_files_other_folders_and_the_standard_library() {
    for (source, reason) in [
        ("io.open('secret.luau')", "`io` is not available"),
        ("os.clock()", "rules cannot read the clock"),
        ("loadstring('return io.open')()", "`io` is not available"),
        ("getfenv(1)", "`getfenv` is not available"),
        ("require('../../secret')", "outside this package's scripts"),
        ("require('@garden/../../secret')", "outside this package's scripts"),
        ("require('/etc/hostname')", "there is no module"),
        ("require('@engine/native')", "the engine has no module \"native\""),
        ("require('@engine/gfx')", "rules cannot use \"@engine/gfx\""),
        ("require('@engine/saves').delete('run')", "rules cannot call it"),
        ("require('@engine/test').write('profile.json', '')", "`trellis test`"),
        ("string.upper = nil", "readonly"),
        ("rawset(math, 'floor', print)", "readonly"),
        ("getmetatable('').__index = {}", "readonly"),
        ("require('@engine/world').spawn = print", "readonly"),
        ("require('@engine/content').kind('plants').fern.growth = 9", "readonly"),
        ("print = nil", "cannot be set"),
        ("debug.info(1, 'f')", "attempt to call"),
        ("math.random()", "would not replay"),
    ] {
        check_mod("scripts/main.luau", &format!("-- a mod\n{source}"))
            .exits(1)
            .says(reason)
            .says("main.luau:2")
            .says("\"prying\"");
    }
    let unseen = "assert(not (pcall(io.open, 'mod.ron') or io.popen or os.getenv or os.execute or getfenv or setfenv or collectgarbage or gcinfo or debug.info))";
    check_mod("scripts/main.lua", unseen).exits(0);
}

#[test]
fn plain_lua_has_what_libraries_look_for_as_they_load() {
    let library = "io.stderr:write('loading ', 1) assert(require('debug') == debug and io.stdout) \
        local globals = { list = { 2 } } assert(load('for _, n in list do total = n end return math', 'x', 't', globals)() == nil) \
        assert(globals.total == 2 and total == nil)";
    check_mod("scripts/main.lua", library).exits(0).says("loading 1");
}

#[test]
fn a_lua_5_1_library_loads_unchanged() {
    let files = Scratch::with_garden();
    let library = "local name = ...\nClass = { name = name }\nfunction sum(...) local total = 0\n\
        for _, n in ipairs({ ... }) do total = total + n end return total end\nreturn _G.Class";
    let main = "local class = require('vendor.class')\nprint(class.name, sum(unpack({ 1, 2, 3 })), table.getn({ 1 }), Missing)";
    files.write_mod("plain", "garden", &[("scripts/vendor/class.lua", library), ("scripts/main.lua", main)]);
    files.run(&["check", "garden", "--mod", "plain"]).exits(0).says("vendor.class\t6\t1\tnil");
}

#[test]
fn later_luas_syntax_is_told_the_luau_way() {
    for (source, remedy) in [
        ("for i = 1, 2 do goto next end", "use `continue`"),
        ("local mask = 1 << 4", "bit32"),
        ("local both = 5 & 3", "bit32"),
        ("local n <const> = 1", "a plain local"),
    ] {
        check_mod("scripts/main.lua", source).exits(1).says(remedy).says("main.lua:1");
    }
}

#[test]
fn a_limit_stops_a_tick_through_any_pcall_and_the_run_is_intact() {
    let mut garden = Garden::new();
    let (hash, rules) = (garden.hash(), garden.files.read(RULES));
    let hoard = "local kept = {} while true do table.insert(kept, buffer.create(1e7)) end";
    for (runaway, limit) in [
        ("while true do pcall(function() while true do end end) end".to_owned(), "over 2 seconds"),
        ("string.find(string.rep('a', 99), string.rep('a*', 40) .. 'b')".to_owned(), "over 2 seconds"),
        (format!("xpcall(function() {hoard} end, print)"), "over 512 MiB"),
        (format!("coroutine.resume(coroutine.create(function() {hoard} end))"), "over 512 MiB"),
        ("for _ = 1, 1000001 do pcall(world.spawn) end".to_owned(), "1,000,000 entities"),
        ("local function down() return 1 + down() end down()".to_owned(), "stack overflow"),
    ] {
        garden.files.write(RULES, format!("{rules}game.system('runaway', function() {runaway} end)\n"));
        garden.reload();
        garden.ticks(1);
        let fault = garden.fault().unwrap_or_else(|| panic!("nothing stopped {runaway}"));
        assert!(fault.message.contains(limit), "{runaway}: {fault}");
        assert_eq!((fault.line as usize, garden.hash()), (rules.lines().count() + 1, hash), "{runaway}: {fault}");
    }
    garden.files.write(RULES, rules);
    garden.reload();
    garden.ticks(1);
    assert_eq!((garden.fault(), garden.height()), (None, 22.0));
}

#[test]
fn an_endless_loop_is_stopped_as_a_script_loads() {
    check_mod("scripts/main.luau", "while true do end").exits(1).says("over 2 seconds").says("main.luau:1");
}

#[test]
fn a_script_as_windows_saves_it_runs_the_same() {
    check_mod("scripts/main.luau", "\u{feff}--!strict\r\nprint(#[[a\r\nb]], 'né')").exits(0).says("3\tné");
}

#[test]
fn a_wrappers_slips_are_laid_at_its_mods_door() {
    for (body, words) in
        [("inner(id)", "slip/scripts/main.lua:1: this wrapper drops"), ("return inner()", "(in \"slip\")")]
    {
        let (files, source) = (
            Scratch::with_garden(),
            format!("require('@engine/rules').wrap('growth', function(inner, id) {body} end)"),
        );
        files.write_mod("slip", "garden", &[("scripts/main.lua", &source)]);
        files.run(&["sim", "garden", "--runs", "1", "--mod", "slip"]).exits(1).says(words);
    }
}

#[test]
fn an_endless_loop_of_the_engines_slow_calls_is_stopped() {
    let mut garden = Garden::new();
    for call in ["require('@engine/replays').list()", "run.imagine(world.tick)"] {
        assert!(garden.eval(&format!("while true do {call} end")).unwrap_err().message.contains("endless loop"));
    }
}

#[test]
fn plain_lua_libraries_find_what_they_expect_and_still_replay() {
    let files = Scratch::with_garden();
    let script = "local names, stopwatch = {}, os.clock
        for name, value in pairs(math) do names[value] = name end
        assert(names[math.floor] == 'floor' and package.config:sub(1, 1) == '/' and not loadstring('return return'))
        local cube = loadstring('local x = ... return x * x * x')
        local loot = require('@engine/world').resource('loot', { total = 0 })
        require('@engine/game').system('drop', function() loot().total = loot().total + cube(math.random(9)) end)";
    files.write_mod("borrowed", "garden", &[("scripts/main.lua", script)]);
    files.run(&["sim", "garden", "--mod", "borrowed", "--runs", "1", "--record", "."]).exits(0);
    files.run(&["replay", "garden-1.replay.json", "--verify", "--restore-every", "17"]).exits(0);
}

#[test]
fn require_follows_luaus_rules_for_a_folders_init() {
    let files = Scratch::with_garden();
    let scripts = [
        ("scripts/main.luau", "print(require('./Deck'))"),
        ("scripts/deck/init.luau", "return require('./shared') .. require('@self/shared')"),
        ("scripts/deck/shared.luau", "return ' and inside'"),
        ("scripts/shared.luau", "return 'beside'"),
    ];
    files.write_mod("cards", "garden", &scripts);
    files.run(&["check", "garden", "--mod", "cards"]).exits(0).says("beside and inside");
}

#[test]
fn check_finds_an_undeclared_name_and_a_nul_byte() {
    let listener = "local total = 0\nreturn function()\n\treturn totl\nend";
    check_mod("scripts/main.luau", listener).exits(1).says("main.luau:3").says("did you mean `total`");
    check_mod("scripts/main.luau", "print(1)\n\0print(2)").exits(1).says("main.luau:2").says("NUL");
}

#[test]
fn a_maps_integer_keys_stay_integers() {
    let files = Scratch::with_garden();
    let script = "print(require('@engine/content').kind('medals')[5])";
    let schema = r#"{ "medals": Single(Map(key: Int, of: Text)) }"#;
    let own =
        [("content/schema.ron", schema), ("content/medals.ron", r#"{ 5: "silver" }"#), ("scripts/main.luau", script)];
    files.write_mod("medals", "garden", &own);
    files.run(&["check", "garden", "--mod", "medals"]).exits(0).says("silver");
}
