-- What a mod's screens can add to the run's: drawings on the map, aiming, rows in panels and HUD slots.
local app = require("@engine/app")
local camera = require("@sprouts/screens/map/camera")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local run = require("@engine/run")
local scene = require("../scene")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

local PINE = "whispering_pine_forest"
local RED = { 255, 0, 0 }

test.patch(scene.patch())

-- The kit cannot take an addition back, so each one acts only in the case that made it.
local case_state = app.state("test.mods", {})

local function while_in_case(act)
	local own = case_state()
	return function(...)
		return if case_state() == own then act(...) else nil
	end
end

local function posted_pine()
	local pine, sprout
	stage.open(function()
		pine, sprout = scene.tile(PINE, 1, 0), scene.sprout("grumbler")
		test.accept("post", { sprout = sprout, q = 1, r = 0 })
		state.commune().hand = scene.id("tiles", "root_bastion")
	end)
	return pine, sprout
end

-- The colour at an offset from a hex's middle, in hex radii.
local function color_at(q, r, across, down)
	local left, top = camera.origin()
	local x, y = camera.point(q, r)
	return { player.pixel(left + x + across * camera.SIZE, top + y + down * camera.SIZE) }
end

local function is_red(...)
	return table.concat(color_at(...), " ") == table.concat(RED, " ")
end

for layer, covers_sprout in { under = false, over = true } do
	test.case(`a drawing {layer} the Sprouts covers its hex's tile, and follows the camera`, function()
		posted_pine()
		playfield.add(
			layer,
			while_in_case(function()
				playfield.cell(1, 0, { fill = "#ff0000" })
			end)
		)
		player.press("up")
		player.wait(1)
		player.shot(layer)
		test.equal(
			{ is_red(1, 0, -0.8, 0), is_red(1, 0, 0, -0.75), is_red(1, 0, 0.3, 0.35) },
			{ true, true, covers_sprout }
		)
		test.equal({ is_red(1, 0, 0, 1), is_red(1, 0, 1.1, 0) }, { false, false })
	end)
end

test.case("the cursor is the hex pointed at", function()
	posted_pine()
	pilot.move_cursor("keys", -2, 1)
	test.equal({ playfield.pointed() }, { -2, 1 })
end)

for _, device in { "keys", "pad" } do
	test.case(`aiming by {device} takes the map's keys until a hex is picked or it is cancelled`, function()
		local picked = {}
		posted_pine()
		local aim = playfield.define_aim("test.aim", {
			refusal = function(q)
				return if q == 0 then "Not on the Totem" else nil
			end,
			choose = function(q, r)
				table.insert(picked, { q, r })
			end,
		})
		local hash = run.hash()
		aim()
		player.frames(1)
		tour.act(device, "confirm", "registry", "end_turn")
		tour.see("Not on the Totem", "Cancel")
		tour.miss("Place your tile")
		pilot.move_cursor(device, -1, 0)
		player.wait(0.5)
		player.shot(`aiming_{device}`)
		tour.miss("On this hex")
		tour.act(device, "confirm")
		test.equal({ picked, stage.top(), run.hash() }, { { { -1, 0 } }, "in_run", hash })
		aim()
		player.frames(1)
		tour.act(device, "back")
		player.frames(1)
		test.equal({ #picked, stage.top(), playfield.aiming() == nil }, { 1, "in_run", true })
		tour.see("On this hex")
	end)
end

local function add_row(panel)
	panels.add_row(
		panel,
		while_in_case(function(subject)
			return { text = `{panel} {subject.entity} at {subject.x},{subject.y}`, value = "Damp", icon = "ui/info" }
		end)
	)
end

test.case("the tile's panel takes a row, which learns nothing of what the Shroud hides", function()
	local pine = posted_pine()
	scene.decay(5, 0)
	add_row("tile")
	pilot.move_cursor("keys", 1, 0)
	player.wait(3)
	player.shot("tile_row")
	tour.see(`tile {pine} at 1,0`)
	test.equal(tour.text_faults("tile"), {})
	pilot.move_cursor("keys", 5, 0)
	tour.see("tile nil at 5,0")
end)

test.case("the Sprout's panel takes a row, with or without its details", function()
	local _, sprout = posted_pine()
	add_row("sprout")
	for _, key in { "tab", "m" } do
		tour.press(key)
		player.shot(`sprout_row_{key}`)
		tour.see(`sprout {sprout} at 1,0`)
		test.equal(tour.text_faults("sprout"), {})
	end
end)

for _, count in { 1, 9 } do
	test.case(`the HUD makes room for {count} of a mod's slots, and their keys work`, function()
		local areas, presses = {}, 0
		posted_pine()
		scene.decay_totem(-8, 4)
		for index = 1, count do
			hud.add_slot({
				width = 140,
				height = 44,
				shown = while_in_case(function()
					return true
				end),
				draw = function(area)
					areas[index] = rect.to_window(area)
					local options = { action = if index == count then "use_seed" else nil }
					presses += if ui.button(`Rain {index}`, area, options) then 1 else 0
				end,
			})
		end
		player.press("g", "right", "right", "right", "left", "left", "up")
		player.wait(3)
		player.shot(`slots_{count}`)
		local _, goal = tour.find("Decay Totems left: 1")
		local _, hand = tour.find("Root Bastion")
		test.equal(
			{ presses, areas[1].y > goal + 10, areas[count].y + areas[count].height < hand - 20 },
			{ 1, true, true }
		)
		test.equal(tour.text_faults("slots"), {})
	end)
end
