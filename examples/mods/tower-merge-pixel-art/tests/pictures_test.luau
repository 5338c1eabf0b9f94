local creature = require("@lib/creature")
local gfx = require("@engine/gfx")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local screens = require("@lib/screens")
local test = require("@engine/test")
local tour = require("@lib/tour")

-- Koromon's picture is a candle, whose flame has this yellow in its middle.
local FLAME = "255 230 107"

local function colors_in(left, top, width, height)
	local colors, count = {}, 0
	for y = top, top + height do
		for x = left, left + width do
			local color = table.concat({ player.pixel(x, y) }, " ")
			count += if colors[color] then 0 else 1
			colors[color] = true
		end
	end
	return colors, count
end

test.case("a species' picture stands on the field", function()
	test.start()
	player.wait(1)
	player.shot("field")
	local x, y = playfield.window_point(4, 5)
	test.equal(colors_in(x - 30, y - 50, 60, 80)[FLAME], true)
end)

test.case("at any size, and in any pose, it has only its own colours", function()
	local pose = { size = 64, still = true }
	screens.define("stand", {
		draw = function()
			gfx.rect(0, 0, 300, 300, { fill = "#000" })
			creature.draw("koromon", 100.3, 150.6, pose)
		end,
	})
	player.resize(1366, 768)
	tour.settle()
	screens.reset("stand")
	player.wait(1)
	local colors, count = colors_in(0, 0, 200, 160)
	test.equal({ colors[FLAME], count <= 12 }, { true, true })
	pose = { size = 131, walking = true, attack = 0.5, flip = true }
	player.frames(1)
	test.equal((colors_in(0, 0, 200, 160)), colors)
end)
