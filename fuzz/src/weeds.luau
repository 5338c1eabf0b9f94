--!strict
-- Adds bodies, shots, statuses, timers and a checkpoint to the garden, so that stored worlds hold every kind of state.
local game = require("@engine/game")
local projectiles = require("@engine/projectiles")
local space = require("@engine/space")
local statuses = require("@engine/statuses")
local timers = require("@engine/timers")
local world = require("@engine/world")

local WILT: any = { pulse_ticks = 2, effects = { { when = "active", op = "mul", stat = "pace", amount = 0.5 } } }

statuses.configure({
	definition = function(): any
		return WILT
	end,
})

timers.define("seed", function(team: number)
	local weed = world.spawn()
	space.add(weed, { x = weed, y = team, team = team, radius = 1, range = 50, sight = 20, detect = 5 })
	space.set_sprite(weed, "weed")
	statuses.apply(weed, "wilt", { ticks = 9 })
	projectiles.launch(world.spawn(), { x = 0, y = 9, target = weed, speed = 1, turn = 1, reach = 1, moves = 9 })
end)

game.system("weeds", function()
	if world.tick() <= 3 then
		timers.after(world.tick() - 1, "seed", world.tick() % 2)
		world.checkpoint("early")
	end
	space.look()
	space.sense({ edge = true, seen = true })
	space.separate({ spacing = 4, falloff = true })
	space.decide(function(weed: number, _: number?, _: number, dx: number, dy: number): (number, number)
		return dx * statuses.value(weed, "pace", 1), dy * #space.within(0, 0, 9)
	end)
	space.move()
	projectiles.fly(function() end)
	statuses.pulse()
	statuses.expire()
end)

return nil
