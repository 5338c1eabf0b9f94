--!strict
-- Fireflies drift over the meadow until dawn. Rules keep all their state in the world, and draw nothing.
local content = require("@engine/content")
local game = require("@engine/game")
local random = require("@engine/random")
local space = require("@engine/space")
local world = require("@engine/world")

export type Firefly = { species: string, heading: number }

local MEADOW = { left = 40, top = 120, right = 1240, bottom = 680 }

local tuning = content.kind("tuning")

-- The last argument says which fields are ids of content, so that they follow a rename and a save knows its mods.
local Firefly = world.component("Firefly", { species = "", heading = 0 } :: Firefly, { species = "species" })

local night = { Firefly = Firefly }

function night.start()
	for _ = 1, tuning.fireflies do
		local firefly = world.spawn()
		local x = random.between("start", MEADOW.left, MEADOW.right)
		space.add(firefly, { x = x, y = random.between("start", MEADOW.top, MEADOW.bottom) })
		world.set(firefly, Firefly, { species = random.pick("start", content.ids("species")) })
	end
end

function night.seconds_left(): number
	return tuning.night_seconds - world.tick() / game.tick_rate()
end

function night.outcome(): game.Outcome?
	return if world.count(Firefly) == 0 then "win" elseif night.seconds_left() <= 0 then "loss" else nil
end

game.system("drift", function()
	for entity, firefly in world.query(Firefly) do
		firefly.heading += random.fraction("drift") - 0.5
		space.steer(entity, math.cos(firefly.heading) * tuning.drift, math.sin(firefly.heading) * tuning.drift)
	end
	space.move(MEADOW)
end)

return table.freeze(night)
