//! Project Summoner in the real window: a card played by drag, then edits to the battle in progress.

use crate::window::Window;

/// Deals the Line Warrior to the first slot, leaves the enemy idle, and prints each change to the squad's first unit.
const PROBE: &str = r#"
local api, game, world = require("@summoner/api"), require("@engine/game"), require("@engine/world")
local said = world.resource("said", { line = "" }, {})
api.rules.setup_start.wrap(function(inner, setup)
	inner(setup)
	api.match.side(api.LEFT).hand[1], api.match.side(api.RIGHT).ai = 1, nil
end)
api.events.played.on(function(event)
	print(`played {api.match.kit(event.kit).name} at {event.x}, {event.y}.`)
end)
game.system("probe", function()
	for entity, unit in world.query(api.units.Unit) do
		local line = `unit {entity}: {unit.doing} with about {(unit.max_hp + 50) // 100}00 HP.`
		if entity == 3 and line ~= said().line then
			said().line = line
			print(line)
		end
	end
end)
"#;

/// Saves an edit under the pause menu, so that the battle cannot run on however long the reload takes.
fn edit_while_paused(window: &mut Window, path: &str, from: &str, to: &str) {
    window.keys("Escape");
    window.edit(path, from, to);
    assert_eq!(window.screen(), "pause");
    window.keys("Escape");
}

#[test]
fn a_dragged_card_is_played_and_edits_change_the_battle() {
    let mut window = Window::open("summoner", PROBE);
    assert_eq!(window.screen(), "fate");
    window.keys("Return Return Return Return");
    assert_eq!(window.screen(), "battle");

    window.drag((514, 650), (160, 428));
    window.expect("played Line Warrior at 240, 402.");
    window.expect("unit 3: advance with about 200 HP.");

    let (line, sturdy) = (r#""warrior", name: "Line","#, r#""warrior", name: "Line", stats: (hp: 500, speed: 5),"#);
    edit_while_paused(&mut window, "content/summoner/variants/neutral.ron", line, sturdy);
    window.expect("unit 3: advance with about 500 HP.");

    let decision = "scripts/summoner/rules/decision.luau";
    edit_while_paused(&mut window, decision, r#"return "advance", nil"#, r#"return "hold", nil"#);
    window.expect("unit 3: hold with about 500 HP.");
    assert_eq!(window.screen(), "battle");
}
