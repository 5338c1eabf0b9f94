//! Digimon Tower Merge in the real window: spawning, merging and digivolving in mid-wave, with edits to the rules.

use crate::window::Window;

/// Makes the player rich, every spawn an Agumon and the first wave endless, and prints what happens to towers.
const PROBE: &str = r#"
local events, game, rules = require("@engine/events"), require("@engine/game"), require("@engine/rules")
local api, world = require("@tower-merge/api"), require("@engine/world")
rules.replace("spawn_pool", function()
	return { "agumon" }
end)
game.system("probe", function()
	api.run().digibytes = 5000
	for _, enemy in world.query(api.Enemy) do
		enemy.distance, enemy.health = 0, enemy.max_health
	end
end)
events.on("wave_started", function(event)
	print(`wave {event.wave} started.`)
end)
for _, name in { "tower_spawned", "towers_merged", "tower_digivolved" } do
	events.on(name, function(event)
		local dp = world.need(event.tower, api.Tower).dp
		print(`{name}: {event.species} with DP {dp} on {event.x}, {event.y} while {api.run().phase}.`)
	end)
end
"#;

/// The middle of a cell in the window.
fn cell(column: u32, row: u32) -> (u32, u32) {
    (384 + row * 48, 46 + column * 48)
}

/// Clicks a cell, and then the random Rookie in the menu that opens beside it.
fn spawn_rookie(window: &mut Window, column: u32, row: u32) {
    let (x, y) = cell(column, row);
    window.click((x, y));
    assert_eq!(window.screen(), "spawn_here");
    window.click((x - 382, y + 117));
    window.expect(&format!("tower_spawned: agumon with DP 0 on {column}, {row} while fighting."));
}

/// Spawns two Rookies in a row, and drags the second onto the first.
fn merge_a_pair(window: &mut Window, row: u32) {
    spawn_rookie(window, 4, row);
    spawn_rookie(window, 6, row);
    window.drag(cell(6, row), cell(4, row));
    assert_eq!(window.screen(), "merge");
    window.keys("Return");
}

#[test]
fn towers_are_spawned_merged_and_digivolved_under_rules_edited_in_mid_wave() {
    let mut window = Window::open("tower-merge", PROBE);
    let (new_game, choose_a_partner, first_partner) = ((640, 292), (1052, 657), (180, 150));
    window.click(new_game);
    assert_eq!(window.screen(), "setup");
    window.click(choose_a_partner);
    assert_eq!(window.screen(), "starter");
    window.click(first_partner);
    assert_eq!(window.screen(), "play");
    window.keys("Return");
    window.expect("wave 1 started.");

    merge_a_pair(&mut window, 9);
    window.expect("towers_merged: agumon with DP 1 on 4, 9 while fighting.");

    // GeoGreymon, the second offer, is locked at DP 1 until its window is edited under the open dialog.
    window.keys("k e Right Return");
    assert_eq!(window.screen(), "digivolve");
    let rookies = "content/tower-merge/species/1_rookie.ron";
    window.edit(rookies, r#"(to: "geogreymon", min_dp: 3"#, r#"(to: "geogreymon", min_dp: 1"#);
    window.keys("Return");
    window.expect("tower_digivolved: geogreymon with DP 1 on 4, 9 while fighting.");
    // A click on the top bar ends the animation, and does nothing if it has ended already.
    window.click((740, 4));

    window.edit("scripts/tower-merge/rules/merging.luau", "+ content.tuning.dp_per_merge", "+ 5");
    merge_a_pair(&mut window, 8);
    window.expect("towers_merged: agumon with DP 5 on 4, 8 while fighting.");
    assert_eq!(window.screen(), "play");
}
