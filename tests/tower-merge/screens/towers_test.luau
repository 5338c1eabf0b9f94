-- Buying, raising, merging and selling towers with the mouse and the keys.
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")

local content = require("@tower-merge/content")
local field = require("@tower-merge/rules/field")
local hands = require("@tower-merge/tour/hands")
local screens = require("@lib/screens")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")
local stats = require("@tower-merge/rules/stats")
local tour = require("@lib/tour")
local towers = require("@tower-merge/rules/towers")

test.case("a new game puts the chosen partner on the field", function()
	hands.new_game("Viximon")
	tour.at("play")
	test.equal(hands.tower(4, 5).species, "viximon")
end)

test.case("a click on an empty cell opens the spawn menu, which spawns there", function()
	hands.new_game()
	hands.click_cell(4, 6)
	tour.click("Rookie Random")
	tour.see("You need 100 more")
	tour.click("In-Training Virus")
	test.equal(content.species[hands.tower(4, 6).species].attribute, "virus")
	test.equal(state.run().digibytes, 50)
	tour.at("play")
end)

test.case("the egg spawns where it is dropped, and not on the path", function()
	hands.new_game()
	tour.click("Free")
	hands.lift_egg(3, 2)
	tour.see("not on it or off the map")
	tour.let_go()
	test.equal(state.run().digibytes, 200)
	hands.lift_egg(6, 6)
	tour.see("Spawn for 200 DB")
	tour.let_go()
	test.equal(hands.tower(6, 6).species, "demiveemon")
end)

test.case("levels are bought by one, by five, up to the next form and to the limit", function()
	staging.rookies()
	hands.click_cell(6, 4)
	for _, step in { { "Level Up", 4 }, { "+5", 9 }, { "To Lv 20", 20 } } do
		tour.click(step[1])
		test.equal(hands.tower(6, 4).level, step[2])
	end
	hands.click_cell(4, 4)
	tour.click("Max +9")
	test.equal(hands.tower(4, 4).level, 29)
	tour.see("At cap")
end)

test.case("dragging one tower onto another previews the merge and then asks", function()
	staging.rookies()
	hands.lift(6, 4, 4, 4)
	tour.see("Merge possible", "= Agumon (DP 3), Origin Rookie")
	tour.let_go()
	test.equal(hands.tower(4, 4).dp, 2)
	tour.click("Confirm merge")
	test.equal({ hands.tower(4, 4).dp, hands.tower(4, 4).level, hands.tower(4, 4).origin }, { 3, 20, "rookie" })
	test.equal(field.tower_at(6, 4), nil)
end)

test.case("the merge preview and dialog say what opens, what closes and what is lost", function()
	staging.rookies()
	towers.place("patamon", 6, 5, { level = 10 })
	hands.lift(6, 5, 4, 4)
	tour.see("Opens GeoGreymon.", "Closes Greymon, MetalGreymon", "Patamon hits flyers, and Agumon cannot.")
	tour.let_go()
	tour.see("Opens GeoGreymon.", "Closes Greymon, MetalGreymon", "Patamon hits flyers", "21.4", "13.4")
	tour.click("Swap roles")
	tour.miss("hits flyers")
end)

test.case("the digivolve dialog says which forms hit flyers, and a Mega's role", function()
	hands.new_game()
	towers.place("goblimon", 4, 4, { level = 20 })
	towers.place("metalgreymon", 6, 4, { level = 50 })
	hands.click_cell(4, 4)
	tour.press("e")
	tour.see("Cannot hit flyers")
	tour.press("escape")
	hands.click_cell(6, 4)
	tour.press("e")
	tour.see("Hits flyers", "Slays armoured bosses")
	player.shot("mega_offers")
end)

test.case("the merge dialog can keep the other tower", function()
	staging.rookies()
	hands.drag(4, 4, 6, 4)
	tour.click("Swap roles", "Confirm merge")
	test.equal(hands.tower(4, 4).dp, 3)
end)

test.case("a drag onto an unfit tower gives the reason and changes nothing", function()
	staging.rookies()
	local before = run.hash()
	hands.lift(6, 4, 6, 6)
	tour.see("Cannot merge", "The attributes differ")
	tour.let_go()
	tour.at("play")
	test.equal(run.hash(), before)
end)

test.case("a drag to an empty cell moves, and Escape calls a drag off", function()
	hands.new_game()
	hands.drag(4, 5, 6, 6)
	test.equal(hands.tower(6, 6).species, "koromon")
	hands.lift(6, 6, 4, 4)
	tour.press("escape")
	tour.let_go()
	test.equal(hands.tower(6, 6).species, "koromon")
	tour.at("play")
end)

test.case("losing the window's focus calls off the drag of a tower or of the egg", function()
	staging.rookies()
	local before = run.hash()
	for _, cargo in { "tower", "egg" } do
		if cargo == "tower" then
			hands.lift(6, 4, 4, 4)
		else
			hands.lift_egg(4, 6)
		end
		local verdict = if cargo == "tower" then "Merge possible" else "Spawn for"
		tour.see(verdict)
		player.focus(false)
		player.focus(true)
		tour.miss(verdict)
		tour.let_go()
		test.equal({ (screens.top()), run.hash() }, { "play", before }, cargo)
	end
	hands.drag(6, 4, 4, 4)
	tour.at("merge")
end)

test.case("the digivolve dialog takes only a path that the DP opens", function()
	staging.rookies()
	hands.click_cell(4, 4)
	tour.click("Digivolve", "Become GeoGreymon")
	test.equal(hands.tower(4, 4).species, "agumon")
	tour.click("Become Greymon")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).level }, { "greymon", 1 })
	tour.at("ceremony")
	player.wait(3)
	tour.at("play")
end)

test.case("the digivolve dialog offers what the content's DP windows say", function()
	staging.rookies()
	hands.click_cell(4, 4)
	tour.click("Digivolve", "Become GeoGreymon")
	test.equal(hands.tower(4, 4).species, "geogreymon")
end, { ["species/agumon/paths/1/max_dp"] = 1, ["species/agumon/paths/2/min_dp"] = 2 })

test.case("dropping a DNA parent on its partner fuses them", function()
	staging.dna_pair()
	hands.lift(6, 4, 4, 4)
	tour.see("= Omegamon")
	tour.let_go()
	tour.miss("Merge instead")
	tour.see("Matches both at Lv 35, for 2,975 DB")
	player.shot("dna")
	tour.click("Fuse them")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).dp }, { "omegamon", 5 })
	test.equal(field.tower_at(6, 4), nil)
end)

test.case("a DNA pair that could also merge is offered both", function()
	hands.new_game()
	towers.place("seraphimon", 4, 4, { level = 70 })
	towers.place("ophanimon", 6, 4, { level = 70 })
	hands.drag(6, 4, 4, 4)
	tour.click("Merge instead", "Confirm merge")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).dp }, { "seraphimon", 1 })
end)

test.case("towers whose cells are gone move to the nearest free one, or are refunded in full", function()
	hands.new_game()
	local moved, refunded = towers.place("agumon", 7, 17), towers.place("gabumon", 7, 8)
	state.Tower.rows[refunded].invested = 450
	towers.place("patamon", 1, 1)
	tour.settle()
	test.equal(
		{ field.tower_at(8, 18), state.Tower.rows[refunded] == nil, state.run().digibytes },
		{ moved, true, 650 }
	)
	tour.see("1 tower has moved", "no room for 1 tower")
	test.refuse("Every tower stands on a cell", "resettle")
end, { ["map/tower_cells"] = { { x = 4, y = 5 }, { x = 1, y = 1 }, { x = 8, y = 18 } } })

test.case("Delete asks before it sells", function()
	hands.new_game()
	tour.press("tab", "l", "l", "l", "delete", "escape")
	test.equal(hands.tower(4, 5).level, 4)
	tour.press("delete")
	tour.click("Confirm sale")
	test.equal(field.tower_at(4, 5), nil)
	test.equal(state.run().digibytes, 185)
end)

test.case("the context menu levels, sets a target, digivolves and sells", function()
	staging.rookies()
	hands.click_cell(6, 4, "right")
	tour.click("To Lv 20 (")
	hands.click_cell(6, 4, "right")
	tour.click("Set target", "Weakest")
	test.equal({ hands.tower(6, 4).level, hands.tower(6, 4).priority }, { 20, "weakest" })
	for label, screen in { ["Digivolve ("] = "digivolve", ["Sell ("] = "sell" } do
		hands.click_cell(6, 4, "right")
		tour.click(label)
		tour.at(screen)
		tour.press("escape")
	end
end)

test.case("the keys 1 to 7 and the target button set the priority", function()
	hands.new_game()
	tour.press("tab")
	for _, pair in
		{
			{ "2", "last" },
			{ "3", "strongest" },
			{ "4", "weakest" },
			{ "5", "fastest" },
			{ "6", "closest" },
			{ "1", "first" },
			{ "7", "flying" },
		}
	do
		player.press(pair[1])
		test.equal(hands.tower(4, 5).priority, pair[2])
	end
	tour.click("Target: Flying")
	test.equal(stats.of(field.tower_at(4, 5)).priority, "first")
end)

test.case("Tab goes round the towers", function()
	staging.rookies()
	for _, level in { "Lv 1 / 10", "Lv 20 / 29", "Lv 3 / 20", "Lv 12 / 20", "Lv 1 / 10" } do
		tour.press("tab")
		assert(player.sees(level), level)
	end
end)

test.case("spawning, merging and digivolving need no mouse", function()
	staging.rookies()
	tour.press("right", "s", "enter")
	test.equal(hands.tower(4, 6).level, 1)
	tour.press("left", "left", "down", "down", "m", "up", "up", "s", "enter", "e", "enter")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).dp }, { "geogreymon", 3 })
end)
