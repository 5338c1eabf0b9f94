-- art/grid.png is four cells of 8 x 8, in which every pixel has a colour of its own. So a pixel of the window says which
-- pixel of the sheet it shows, and one that is smeared matches none.
local gfx = require("@engine/gfx")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")

local WINDOWS = { { 1280, 720 }, { 1366, 768 }, { 1001, 777 }, { 853, 481 } }
local CELL = { x = 8, y = 0, width = 8, height = 8 }

local function name_of(red, green, blue)
	if red + green + blue == 0 then
		return "black"
	end
	local cell, x, y = (red - 10) / 80, (green - 20) / 30, (blue - 20) / 30
	return if cell % 1 + x % 1 + y % 1 == 0 then `{cell * 8 + x},{y}` else `a smear of {red} {green} {blue}`
end

-- Draws on black, and returns a function that names what a pixel of the window shows.
local function show(window, draw)
	screens.define("bench", {
		transition = "none",
		draw = function()
			gfx.clear("#000")
			draw()
		end,
	})
	player.resize(window[1], window[2])
	player.frames(1)
	screens.reset("bench")
	player.wait(0.4)
	local unit = gfx.size() / window[1]
	return function(x, y)
		return name_of(player.pixel((x + 0.5) * unit, (y + 0.5) * unit))
	end, unit
end

-- What shows along 400 pixels in one direction, without repeats, and how many pixels each takes.
local function runs(look, x, y, step_x, step_y)
	local names, lengths = {}, {}
	for step = 0, 399 do
		local name = look(x + step * step_x, y + step * step_y)
		if name ~= names[#names] then
			table.insert(names, name)
		end
		lengths[#names] = (lengths[#names] or 0) + 1
	end
	return names, lengths
end

local function between_black(count, name_at)
	local names = { "black" }
	for index = 0, count - 1 do
		table.insert(names, name_at(index))
	end
	table.insert(names, "black")
	return names
end

for _, window in WINDOWS do
	local size = `{window[1]} x {window[2]}`

	for manner, sprite in
		{
			["a frame"] = { frame = { index = 2, columns = 4, rows = 1 } },
			["a region"] = { region = CELL },
			["a flipped region"] = { region = CELL, flip = true, flip_y = true },
		}
	do
		test.case(`{manner} shows each of its pixels, evenly, and none of its neighbours', at {size}`, function()
			local look, unit = show(window, function()
				gfx.group({ x = 100.37, y = 100.81, scale = 12.5 }, function()
					gfx.sprite("grid", 4, 4, sprite)
				end)
			end)
			local function own(index)
				return if sprite.flip then 7 - index else index
			end
			local across, widths = runs(look, 0, 107 // unit, 1, 0)
			local down, heights = runs(look, 107 // unit, 0, 0, 1)
			test.equal(
				across,
				between_black(8, function(x)
					return `{8 + own(x)},{own(0)}`
				end)
			)
			test.equal(
				down,
				between_black(8, function(y)
					return `{8 + own(0)},{own(y)}`
				end)
			)
			for index = 2, 9 do
				test.near(widths[index], 12.5 / unit, 1.2, "a pixel's width")
				test.near(heights[index], 12.5 / unit, 1.2, "a pixel's height")
			end
		end)
	end

	test.case(`tiles that touch leave no seam and hide nothing of each other, at {size}`, function()
		local look, unit = show(window, function()
			gfx.group({ x = 40.3, y = 40.6, scale = 2.77 }, function()
				for tile = 0, 99 do
					gfx.sprite("grid", tile % 10 * 8 + 4, tile // 10 * 8 + 4, { region = CELL })
				end
			end)
		end)
		local top, left = 100 // unit, 100 // unit
		local column, row = string.match(look(left, top), "^(%d+),(%d+)$")
		test.equal(
			(runs(look, 0, top, 1, 0)),
			between_black(80, function(x)
				return `{8 + x % 8},{row}`
			end)
		)
		test.equal(
			(runs(look, left, 0, 0, 1)),
			between_black(80, function(y)
				return `{column},{y % 8}`
			end)
		)
	end)
end

test.case("a turned cell has only its own pixels", function()
	local look = show(WINDOWS[2], function()
		gfx.sprite("grid", 100, 100, { region = CELL, width = 90, rotation = 0.4 })
	end)
	local seen = {}
	for pixel = 0, 200 * 200 - 1 do
		seen[look(pixel % 200, pixel // 200)] = true
	end
	local expected = { black = true }
	for pixel = 0, 63 do
		expected[`{8 + pixel % 8},{pixel // 8}`] = true
	end
	test.equal(seen, expected)
end)

for _, width in { 3, 100 } do
	test.case(`a smooth cell drawn {width} wide takes no colour from its neighbours`, function()
		show(WINDOWS[2], function()
			gfx.sprite("grid", 0, 0, { region = CELL, width = width, anchor_x = 0, anchor_y = 0 })
		end)
		for x = 0, width - 0.6, 0.5 do
			test.equal((player.pixel(x, 1)), 90, `red at {x}`)
		end
	end, { ["art_filters/grid"] = "smooth" })
end
