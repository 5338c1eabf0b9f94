//! Sprouts in the real window, edited as it is played.

use crate::window::Window;

/// Leaves the map bare, deals a Pine and then tiles that yield nothing, and prints what is paid.
const PROBE: &str = r#"
local events, rules, world = require("@engine/events"), require("@engine/rules"), require("@engine/world")
local dealt = world.resource("dealt", { count = 0 })
rules.replace("setup.terrain", function() end)
rules.replace("commune.draw", function()
	dealt().count += 1
	local first = if dealt().count == 1 then "tile.nature.whispering_pine_forest" else "tile.nest.hollow_burrow"
	return { first, "tile.earth.stone_vein", "tile.water.brook" }
end)
rules.wrap("output.pay", function(inner, stat, amount, cell)
	print(`paid {amount} {stat}`)
	inner(stat, amount, cell)
end)
"#;

const TILES: &str = "content/sprouts/tiles/nature.ron";
const RULES: &str = "scripts/sprouts/rules/production.luau";

/// Takes the first card, plants it a step from the cursor, ends the turn, and returns what the Pine paid.
fn play_turn(window: &mut Window, step: &str) -> String {
    for _ in 0..600 {
        if window.screen() == "commune" {
            break;
        }
    }
    window.keys(&format!("space {step} space n"));
    window.expect("output.nature")
}

#[test]
fn edits_reach_a_run_played_by_keys() {
    let mut window = Window::open("sprouts", PROBE);
    window.keys("space space space Right space Right space Right space space");
    assert_eq!(play_turn(&mut window, "Right"), "paid 2 output.nature");

    window.edit(TILES, "stat: \"output.nature\", amount: 2", "stat: \"output.nature\", amount: 7");
    assert_eq!(play_turn(&mut window, "Up"), "paid 7 output.nature");

    let rule = "amounts.value(sheet, entity, stat)";
    let line = window.files.read(RULES).lines().position(|line| line.contains(rule)).unwrap() + 1;
    window.files.edit(RULES, rule, &format!("{rule} * * 3"));
    window.expect(&format!("production.luau:{line}"));
    assert_eq!(play_turn(&mut window, "Left"), "paid 7 output.nature");

    let fixed = window.edit(RULES, "* * 3", "* 3");
    let commented = window.edit(RULES, "--!strict", "--!strict\n-- A passing thought.");
    assert_eq!(fixed.split_once("state").unwrap().1, commented.split_once("state").unwrap().1);
    assert_eq!(play_turn(&mut window, "Left"), "paid 21 output.nature");
    assert!(window.is_running());
}
