-- What a mod's screens can add to the play screen: drawing on the field, aiming, a tower's rows and HUD slots.
local player = require("@engine/player")
local test = require("@engine/test")
local world = require("@engine/world")

local hud = require("@lib/hud")
local panels = require("@lib/panels")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

local board = require("@tower-merge/queries/board")
local geometry = require("@tower-merge/screens/board/geometry")
local hands = require("@tower-merge/tour/hands")
local session = require("@tower-merge/screens/session")

local MAGENTA = { 255, 0, 255 }

-- The cases share the kit, so what one adds to it is switched off when the next begins.
local cases_begun = 0

local function case(name, body)
	test.case(name, function()
		cases_begun += 1
		body()
	end)
end

local function in_this_case(hook)
	local own = cases_begun
	return function(...)
		return if own == cases_begun then hook(...) else nil
	end
end

local function add_slot(draw)
	local shown = in_this_case(function()
		return true
	end)
	hud.add_slot({ width = 150, height = 44, draw = draw, shown = shown })
end

local function color_at(x, y)
	return { player.pixel(geometry.window_point(x, y)) }
end

local function paint(layer)
	playfield.add(
		layer,
		in_this_case(function()
			playfield.cell(4, 5, { fill = "#ff00ff" })
			playfield.cell(6, 12, { fill = "#ff00ff" })
		end)
	)
	hands.new_game()
	player.shot(`paint_{layer}`)
end

-- Gives the game a HUD button that begins an aim, and returns the list of the cells that get picked.
local function add_meteor()
	local picked = {}
	local aim = playfield.define_aim("meteor", {
		refusal = function(x, y)
			return if x == 1 and y == 1 then "Too far away." else nil
		end,
		preview = function(x, y)
			playfield.circle(x, y, 1.5, { stroke = "#ffb454", width = 3 })
		end,
		choose = function(x, y)
			table.insert(picked, { x, y })
		end,
	})
	add_slot(function(area)
		if ui.button("Meteor", area, { action = "previous_tab" }) then
			aim()
		end
	end)
	return picked
end

case("a mod draws under the towers, in the rules' cells", function()
	paint("under")
	test.equal(color_at(6, 12), MAGENTA)
	test.equal(color_at(4.1, 5)[2] > 0, true, "the tower hides the paint")
	test.equal(color_at(6, 13)[2] > 0, true, "the next cell is bare")
end)

case("a mod draws over the towers", function()
	paint("over")
	test.equal(color_at(4.1, 5), MAGENTA)
end)

case("the pointer gives its cell, and nothing off the field", function()
	local pointed
	playfield.add("over", function()
		pointed = { playfield.pointed() }
	end)
	hands.new_game()
	player.point(playfield.window_point(7, 16))
	test.equal(pointed, { 7, 16 })
	player.point(20, 700)
	test.equal(pointed, {})
end)

case("an aim takes the click that would have spawned or selected, and then gives the field back", function()
	local picked = add_meteor()
	hands.new_game()
	tour.click("Meteor")
	hands.click_cell(1, 1)
	tour.see("Too far away.")
	player.point(geometry.window_point(6, 11))
	player.shot("aiming")
	hands.click_cell(6, 11)
	tour.at("play")
	tour.click("Meteor")
	hands.click_cell(4, 5)
	test.equal({ picked, session.view().selected }, { { { 6, 11 }, { 4, 5 } } })
	hands.click_cell(6, 11)
	tour.at("spawn_here")
end)

case("an aim puts down what was carried, and Escape ends it without pausing", function()
	local picked = add_meteor()
	hands.new_game()
	tour.click("egg", "Meteor")
	test.equal({ playfield.aiming(), session.view().carried }, { "meteor" })
	tour.press("escape")
	tour.at("play")
	test.equal({ #picked, world.count(board.Tower), playfield.aiming() }, { 0, 1 })
end)

case("keys alone can aim, and the key that picks does not start the wave", function()
	local picked = add_meteor()
	hands.new_game()
	tour.act("keys", "previous_tab", "right", "right", "down", "use_cell", "confirm")
	test.equal(picked, { { 5, 7 } })
	tour.at("play")
	tour.see("Start wave 1")
end)

case("a mod's rows lengthen the tower's sheet, and many of them scroll", function()
	local count = 2
	for index = 1, 12 do
		panels.add_row(
			"tower",
			in_this_case(function(subject)
				local species = world.need(subject.entity, board.Tower).species
				local line =
					{ text = `Row {index}:`, value = `{species} at {subject.x}, {subject.y}`, icon = "ui/star" }
				return if index <= count then line else nil
			end)
		)
	end
	hands.new_game()
	tour.miss("Row 1:")
	hands.click_cell(4, 5)
	tour.see("Row 1:", "Row 2:", "koromon at 4, 5", "Army")
	test.equal(tour.text_faults("two rows"), {})
	player.shot("rows")
	count = 12
	player.point(tour.find("Row 1:"))
	player.scroll(20)
	player.wait(1)
	tour.see("Row 12:")
	test.equal(tour.text_faults("twelve rows"), {})
	player.shot("many_rows")
end)

for _, count in { 1, 8 } do
	case(`the wave panel makes room for {count} HUD slots, clear of the field`, function()
		local areas = {}
		for index = 1, count do
			add_slot(function(area)
				areas[index] = rect.to_window(area)
				ui.button(`Slot {index}`, area)
			end)
		end
		hands.new_game()
		local field, _, heading_y = geometry.layout().field, tour.find("Next: wave 1")
		test.equal(#areas, count)
		for _, area in areas do
			test.equal({ area.y >= field.y + field.height, area.y + area.height < heading_y - 12 }, { true, true })
		end
		test.equal(tour.text_faults("slots"), {})
		player.shot(`slots_{count}`)
	end)
end

case("on a phone, a slot lies clear of the field, its aim takes two taps, and rows are among the details", function()
	local picked = add_meteor()
	panels.add_row(
		"tower",
		in_this_case(function()
			return { text = "Heat", value = "12" }
		end)
	)
	tour.phone()
	hands.new_game()
	local field, _, button_y = geometry.layout().field, tour.find("Meteor")
	test.equal(button_y - 22 >= field.y + field.height, true)
	tour.tap("Meteor")
	hands.tap_cell(6, 11)
	test.equal(picked, {})
	player.shot("phone_aim")
	hands.tap_cell(6, 11)
	test.equal(picked, { { 6, 11 } })
	hands.tap_cell(4, 5)
	tour.tap("Details")
	tour.see("Heat")
	test.equal(tour.phone_faults(), {})
	player.shot("phone_rows")
end)
