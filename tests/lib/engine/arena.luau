-- A game with no rules of its own, for the engine's tests to add theirs to.
local game = require("@engine/game")
local run = require("@engine/run")
local world = require("@engine/world")

local arena = { status = world.resource("arena", { paused = false }) }

game.define({
	start = function() end,
	setup = function()
		return {}
	end,
	ticking = function()
		return not arena.status().paused
	end,
	outcome = function()
		return arena.status().outcome
	end,
	view = function()
		return { tick = world.tick() }
	end,
})

function arena.start(seed)
	run.start({}, seed or 1)
end

function arena.spawn(component, fields)
	local entity = world.spawn()
	world.set(entity, component, fields)
	return entity
end

return arena
