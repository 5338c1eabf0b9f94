-- What a mod's screens can add to the game's: drawing on the field, aiming, rows in panels and HUD slots.
local app = require("@engine/app")
local arena = require("../arena")
local camera = require("@summoner/screens/battle/camera")
local career = require("../career")
local data = require("@engine/data")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local visit = require("./visit")

-- The game's screens declare the field and the panels that a mod adds to.
require("@summoner/screens/battle/screen")

local MAGENTA = { 255, 0, 255 }

-- Each case switches on the part of this mod that it is about.
local mod = app.state("test.mod", { layer = "", slots = 0, rows = 0, struck = {}, pointed = {} })

for _, layer in { "under", "over" } do
	playfield.add(layer, function()
		mod().pointed = { playfield.pointed() }
		if mod().layer == layer then
			playfield.circle(800, 270, 70, { fill = "#ff00ff" })
		end
	end)
end

local aim_strike = playfield.define_aim("test.strike", {
	refusal = function(x)
		return if x < 200 then "Too near home" else nil
	end,
	choose = function(x, y)
		table.insert(mod().struck, { x, y })
	end,
})

for index = 1, 30 do
	hud.add_slot({
		width = 150,
		height = 40,
		shown = function()
			return index <= mod().slots
		end,
		draw = function(area)
			if ui.button(`Strike {index}`, area, { action = if index == 1 then "page_up" else nil }) then
				aim_strike()
			end
		end,
	})
	panels.add_row("card", function(subject)
		return if index <= mod().rows then { text = `Omen {index}`, value = subject.record.variant } else nil
	end)
end

panels.add_row("unit", function(subject)
	return { text = "Whereabouts", value = `{arena.hp(subject.entity)} at {subject.x}, {subject.y}` }
end)

local function battle_with_slots(count)
	visit.battle()
	mod().slots = count
	player.wait(1)
end

local function is_magenta(x, y)
	return data.equal({ player.pixel(camera.to_window(x, y)) }, MAGENTA)
end

test.case("a mod draws under or over the units, in the field's coordinates in either view", function()
	visit.battle()
	arena.place(arena.LEFT, "wall.bastion", 800)
	for _, view in { "whole", "close" } do
		for _, layer in { "under", "over" } do
			mod().layer = layer
			player.wait(1)
			player.shot(`{view}-{layer}`)
			local found = { is_magenta(800, 262), is_magenta(862, 270), is_magenta(878, 270) }
			test.equal(found, { layer == "over", true, false }, `{layer}, {view}`)
		end
		player.press("tab")
	end
end)

test.case("the pointer is turned into a point of the field, and into none off it", function()
	visit.battle()
	player.press("tab")
	player.wait(1)
	visit.point_at(1100, 200)
	test.equal(mod().pointed, { 1100, 200 })
	player.press("tab")
	player.wait(1)
	visit.point_at(1100, -40)
	test.equal(mod().pointed, {})
end)

test.case("a mod's aim takes the click in place of the chosen card", function()
	battle_with_slots(1)
	player.press("1")
	tour.click("Strike 1")
	visit.point_at(150, 100)
	player.wait(0.8)
	tour.see("Too near home")
	player.shot("aiming")
	player.click_at(camera.to_window(150, 100))
	player.click_at(camera.to_window(600, 300))
	player.click_at(camera.to_window(500, 300))
	test.equal({ mod().struck, state.side(arena.LEFT).played }, { { { 600, 300 } }, {} })
end)

test.case("keys alone move a mod's aim, and pick its place", function()
	battle_with_slots(1)
	tour.act("keys", "page_up")
	player.hold("up", true)
	player.wait(0.2)
	player.hold("up", false)
	player.press("enter")
	test.equal(#mod().struck, 1)
	assert(mod().struck[1][2] < 200, "the aim did not move up")
end)

test.case("Escape ends a mod's aim without pausing, and so does taking up a card", function()
	battle_with_slots(1)
	tour.click("Strike 1")
	tour.press("escape")
	tour.at("battle")
	test.equal(playfield.aiming(), nil)
	tour.click("Strike 1")
	player.press("1")
	player.click_at(camera.to_window(500, 300))
	arena.deal(arena.LEFT, "wall.bastion")
	tour.click("Strike 1")
	visit.drag("slot 1", 600, 300)
	test.equal({ mod().struck, #state.side(arena.LEFT).played, playfield.aiming() }, { {}, 2 })
end)

test.case("the field makes room for HUD slots, and takes it back", function()
	visit.battle()
	local whole = camera.stage()
	for _, count in { 1, 12, 30 } do
		mod().slots = count
		player.wait(1)
		player.shot(`slots-{count}`)
		local _, top = camera.to_window(0, 0)
		local _, foot = camera.to_window(0, state.match().field.height)
		assert(select(2, tour.find(`Strike {count}`)) + 14 < top, `slot {count} covers the field`)
		assert(foot <= whole.y + whole.height + 1, `slot {count} pushes the field under the hand`)
		test.equal(tour.text_faults(`{count} slots`), {})
	end
	mod().slots = 0
	player.frames(1)
	test.equal(camera.stage(), whole)
end)

test.case("lessons sit under the HUD slots", function()
	visit.home()
	career.grant({ flags = { fate_seen = true } })
	mod().slots = 8
	tour.click("Skirmish", "Begin")
	player.shot("lesson")
	assert(select(2, tour.find("Next")) > camera.stage().y, "the lesson covers the slots")
end)

test.case("a mod adds a row to a unit's panel", function()
	visit.battle()
	arena.dummy(600, 300)
	visit.point_at(600, 296)
	player.wait(0.8)
	player.shot("unit-row")
	tour.see("Whereabouts", "1000 at 600, 300")
end)

test.case("a mod adds a row to the panel of a card in the hand", function()
	visit.battle("golem.warden")
	mod().rows = 1
	tour.hover("slot 1")
	player.shot("card-row")
	tour.see("Omen 1", "golem.warden")
end)

test.case("the collection's panel scrolls to the last of many rows", function()
	visit.home()
	mod().rows = 30
	tour.click("Collection")
	player.point(tour.find("Omen 1"))
	player.scroll(30)
	player.wait(1)
	player.shot("card-rows")
	assert(select(2, tour.find("Omen 30")) < select(2, tour.find("Dismantle")) - 30, "the last row is out of sight")
	test.equal(player.text_faults(), {})
end)
