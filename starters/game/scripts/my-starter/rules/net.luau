--!strict
-- The player's one command. Screens, bots and replays all change a run by sending it.
local commands = require("@engine/commands")
local content = require("@engine/content")
local space = require("@engine/space")
local text = require("@lib/text")
local world = require("@engine/world")

local night = require("./night")

type Point = { x: number, y: number }

local tuning = content.kind("tuning")

commands.define("catch", {
	doc = "Swings the net.",
	args = { x = "number", y = "number" },
	check = function(at: Point): string?
		return if space.nearest(at.x, at.y, tuning.reach) and night.seconds_left() > 0 then nil else text("missed")
	end,
	apply = function(at: Point)
		for _, firefly in space.within(at.x, at.y, tuning.reach) do
			world.despawn(firefly)
		end
	end,
})

return nil
