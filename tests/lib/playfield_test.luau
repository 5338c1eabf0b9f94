local app = require("@engine/app")
local arena = require("./engine/arena")
local bench = require("./bench")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

local AREA, CELL = rect.new(200, 100, 400, 400), 50
local RED, GREEN, BLUE, BLACK = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 0, 0, 0 }

local function middle(x, y)
	return (x - 0.5) * CELL, (y - 0.5) * CELL
end

local function in_window(x, y)
	local across, down = middle(x, y)
	return AREA.x + across, AREA.y + down
end

local function color_at(x, y)
	return { player.pixel(in_window(x, y)) }
end

-- Cases share the kit's modules, so each one's painters are dropped with its view state.
local painters = app.state("test.painters", { active = {} })
local added = 0

local function paint(layer, draw)
	added += 1
	local index = added
	table.insert(painters().active, index)
	playfield.add(layer, function()
		if table.find(painters().active, index) then
			draw()
		end
	end)
end

-- A game of 8 x 8 cells with a green unit on each of (2, 2) and (3, 2). It logs the input that it acts on.
local function show_game(shape)
	local log, cursor = {}, { x = 1, y = 1 }
	local function pointed()
		local x, y = input.pointer()
		if not ui.pointing() then
			return cursor.x, cursor.y
		elseif rect.contains(AREA, x, y) then
			return (x - AREA.x) // CELL + 1, (y - AREA.y) // CELL + 1
		end
		return nil, nil
	end
	playfield.define({ shape = shape or "squares", step = CELL, point = middle, pointed = pointed })
	arena.start()
	bench.show(function()
		local ground = ui.area("field", AREA, { focusable = false, drag = "unit" })
		playfield.read(AREA)
		cursor.x += ui.step_x()
		-- "replay_pause" stands for an action of the game's that shares a key with "confirm".
		local keyed = ui.pressed("confirm") or ui.pressed("replay_pause") or ui.pressed("back")
		if ground.clicked or ground.alternate or ui.dropped() or keyed then
			table.insert(log, "game")
		end
		gfx.group({ x = AREA.x, y = AREA.y }, function()
			gfx.rect(0, 0, AREA.width, AREA.height, { fill = "#000000" })
			playfield.draw("under")
			gfx.rect(CELL + 15, CELL + 15, CELL + 20, 20, { fill = "#00ff00" })
			playfield.draw("over")
		end)
	end, { navigable = false })
	return log
end

-- An aim that refuses the fourth column, and logs the place that is picked.
local function define_aim(log)
	return playfield.define_aim("strike", {
		refusal = function(x)
			return if x == 4 then "Not there" else nil
		end,
		preview = function(x, y)
			playfield.cell(x, y, { fill = "#0000ff" })
		end,
		prompt = function()
			return "Strike here"
		end,
		choose = function(x, y, args)
			table.insert(log, `{args.name} {x} {y}`)
		end,
	})
end

test.case("a mod draws in cells, under or over the units", function()
	show_game()
	paint("under", function()
		playfield.line({ 1, 2, 5, 2 }, { stroke = "#ff0000", width = 10 })
		playfield.circle(3, 6, 1.2, { fill = "#ff0000" })
	end)
	paint("over", function()
		playfield.cell(3, 2, { fill = "#0000ff" })
		playfield.sprite("ui/minus", 7, 7, 2, { tint = "#0000ff" })
		playfield.text("Rain", 7, 1)
	end)
	player.frames(1)
	test.equal({ color_at(2, 2), color_at(3, 2), color_at(4, 2), color_at(6, 2) }, { GREEN, BLUE, RED, BLACK })
	test.equal({ color_at(4, 6), color_at(4, 7), color_at(7.4, 7) }, { RED, BLACK, BLUE })
	test.near(tour.find("Rain"), (in_window(7, 1)), 1)
end)

test.case("a hex is as high as the step, and wider at its corners", function()
	show_game("hexes")
	paint("over", function()
		playfield.cell(5, 5, { fill = "#ff0000" })
	end)
	player.frames(1)
	test.equal(
		{ color_at(5, 5.45), color_at(5, 5.55), color_at(5.52, 5), color_at(5.45, 5.45) },
		{ RED, BLACK, RED, BLACK }
	)
end)

test.case("a finger marks a place with one tap and picks it with a second, or cancels", function()
	local log = show_game()
	local aim = define_aim(log)
	aim({ name = "fire" })
	player.tap_at(in_window(4, 3))
	player.wait(0.2)
	tour.see("Not there", "Tap it again")
	player.tap_at(in_window(5, 3))
	test.equal({ log, player.sees("Strike here") }, { {}, true })
	player.tap_at(in_window(5, 3))
	aim({ name = "ice" })
	player.frames(1)
	tour.tap("Cancel")
	test.equal({ log, playfield.aiming() }, { { "fire 5 3" } })
end)

test.case("an aim previews the cell under the pointer, and takes one click from the game", function()
	local log = show_game()
	define_aim(log)({ name = "fire" })
	player.point(in_window(5, 3))
	player.wait(0.8)
	test.equal({ playfield.aiming(), color_at(5, 3), playfield.pointed() }, { "strike", BLUE, 5, 3 })
	tour.see("Strike here")
	player.click_at(in_window(5, 3))
	test.equal({ log, playfield.aiming() }, { { "fire 5 3" } })
	player.click_at(in_window(5, 3))
	test.equal(log, { "fire 5 3", "game" })
end)

test.case("a refused place says why, the game gets no drag, and the aiming goes on", function()
	local log = show_game()
	define_aim(log)({ name = "fire" })
	player.click_at(in_window(4, 3))
	tour.settle()
	tour.see("Not there")
	local x, y = in_window(2, 2)
	player.drag(x, y, 900, 600)
	test.equal({ log, playfield.aiming() }, { {}, "strike" })
end)

test.case("keys aim at the cursor, and the key that picks reaches no action of the game's", function()
	local log = show_game()
	define_aim(log)({ name = "fire" })
	player.press("right", "space")
	test.equal(log, { "fire 2 1" })
end)

test.case("the right button, Escape and a new world each end the aiming, and nothing else happens", function()
	local log = show_game()
	local begin = define_aim(log)
	local x, y = in_window(5, 3)
	for _, cancel in
		{
			function()
				player.click_at(x, y, "right")
			end,
			function()
				player.press("escape")
			end,
			arena.start,
		}
	do
		begin({ name = "fire" })
		player.frames(1)
		cancel()
		player.frames(2)
		test.equal({ log, playfield.aiming() }, { {} })
	end
end)

test.case("misuse is an error that says what is wanted", function()
	show_game()
	test.raises("the layers are under, over", function()
		playfield.add("above", print)
	end)
	test.raises('a function "choose"', function()
		playfield.define_aim("strike", {})
	end)
	playfield.define(nil)
	test.raises("no playfield", function()
		playfield.add("over", print)
	end)
end)
