--!strict
-- The rules. They keep all their state in the world, and draw nothing.
local bots = require("@engine/bots")
local commands = require("@engine/commands")
local content = require("@engine/content")
local game = require("@engine/game")
local random = require("@engine/random")
local space = require("@engine/space")
local text = require("@lib/text")
local world = require("@engine/world")

type Point = { x: number, y: number }

local MEADOW = { left = 40, top = 120, right = 1240, bottom = 680 }

local tuning = content.kind("tuning")
local Firefly = world.component("Firefly", { heading = 0 })

local function seconds_left(): number
	return tuning.night_seconds - world.tick() / game.tick_rate()
end

local function fireflies(): { Point }
	local points = {}
	for firefly in world.query(Firefly) do
		local x, y = space.position(firefly)
		table.insert(points, { x = x, y = y })
	end
	return points
end

commands.define("catch", {
	doc = "Swings the net.",
	args = { x = "number", y = "number" },
	check = function(at: Point): string?
		return if space.nearest(at.x, at.y, tuning.reach) and seconds_left() > 0 then nil else text("missed")
	end,
	apply = function(at: Point)
		for _, firefly in space.within(at.x, at.y, tuning.reach) do
			world.despawn(firefly)
		end
	end,
})

game.system("drift", function()
	for entity, firefly in world.query(Firefly) do
		firefly.heading += random.fraction("drift") - 0.5
		space.steer(entity, math.cos(firefly.heading) * tuning.drift, math.sin(firefly.heading) * tuning.drift)
	end
	space.move(MEADOW)
end)

game.define({
	start = function()
		for _ = 1, tuning.fireflies do
			local firefly = world.spawn()
			local x = random.between("start", MEADOW.left, MEADOW.right)
			space.add(firefly, { x = x, y = random.between("start", MEADOW.top, MEADOW.bottom) })
			world.set(firefly, Firefly)
		end
	end,
	setup = function(): {}
		return {}
	end,
	outcome = function(): game.Outcome?
		return if world.count(Firefly) == 0 then "win" elseif seconds_left() <= 0 then "loss" else nil
	end,
	view = fireflies,
})

bots.define("catcher", {
	doc = "Catches one firefly a second.",
	think = function(turn: bots.Turn): number
		turn.send("catch", turn.look()[1])
		return game.tick_rate()
	end,
})

return { fireflies = fireflies, seconds_left = seconds_left }
