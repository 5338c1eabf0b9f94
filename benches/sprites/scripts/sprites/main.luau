--!strict
-- The sprite benchmark: a crowd that stands still, so that only drawing is measured.
local game = require("@engine/game")
local random = require("@engine/random")
local space = require("@engine/space")
local world = require("@engine/world")

game.define({
	start = function(setup: { count: number })
		for _ = 1, setup.count do
			local entity = world.spawn()
			space.add(entity, { x = random.fraction("place") * 1248, y = random.fraction("place") * 688 })
			space.set_sprite(entity, "square")
		end
	end,
	setup = function(options: { [string]: string })
		return { count = tonumber(options.count) or 10000 }
	end,
	ticking = function()
		return false
	end,
	outcome = function(): game.Outcome?
		return nil
	end,
	view = function()
		return {}
	end,
})
