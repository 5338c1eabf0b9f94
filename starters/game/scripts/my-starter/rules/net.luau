--!strict
-- The player's one command. Screens, bots and replays all change a run by sending it.
local commands = require("@engine/commands")
local content = require("@engine/content")
local events = require("@engine/events")
local rules = require("@engine/rules")
local space = require("@engine/space")
local text = require("@lib/text")
local world = require("@engine/world")

local night = require("./night")

type Point = { x: number, y: number }

local tuning = content.kind("tuning")

-- The species that was caught last, or "" for none.
local jar = world.resource("jar", { last = "" }, { last = "species" })

local caught: events.Event<{ species: string }> = events.define("caught", "A firefly went into the net.")

local reach = rules.define("net_reach", "How far from a swing the net reaches.", function(): number
	return tuning.reach
end)

commands.define("catch", {
	doc = "Swings the net.",
	args = { x = "number", y = "number" },
	check = function(at: Point): string?
		return if space.nearest(at.x, at.y, reach()) and night.seconds_left() > 0 then nil else text("missed")
	end,
	apply = function(at: Point)
		for _, firefly in space.within(at.x, at.y, reach()) do
			jar().last = world.need(firefly, night.Firefly).species
			world.despawn(firefly)
			caught.emit({ species = jar().last })
		end
	end,
})

return table.freeze({ jar = jar, caught = caught, reach = reach })
