--!strict
--!native
-- Two teams advance, chase and strike. The engine senses, separates and moves; each unit decides in Lua.
local content = require("@engine/content")
local game = require("@engine/game")
local space = require("@engine/space")
local world = require("@engine/world")

local tuning: { [string]: number } = content.kind("tuning")
local REACH = tuning.reach

local Fighter = world.component("Fighter", { forward = 1, health = tuning.health, cooldown = 0 })
local score = world.resource("score", { hits = 0 })

local function start(setup: { count: number })
	-- The peers' generator, so that the units stand where theirs do.
	local seed = 1
	local function fraction(): number
		seed = seed * 16807 % 2147483647
		return seed / 2147483647
	end
	local width = math.sqrt(setup.count) * tuning.width_per_root
	for index = 1, setup.count do
		local unit, team = world.spawn(), index % 2
		local x = fraction() * width
		space.add(unit, { x = x, y = fraction() * width / 3, team = team, range = tuning.sight })
		world.set(unit, Fighter, { forward = team * 2 - 1 })
	end
end

local function decide(unit: number, target: number?, distance: number, dx: number, dy: number): ...number
	if distance >= REACH then
		return dx, dy
	end
	local fighter = Fighter.rows[unit]
	if not target then
		return fighter.forward, 0
	end
	fighter.cooldown -= 1
	if fighter.cooldown <= 0 then
		fighter.cooldown = tuning.cooldown_ticks
		Fighter.rows[target].health -= tuning.damage
		score().hits += 1
	end
	return
end

game.system("fight", function()
	space.sense()
	space.separate({ spacing = tuning.spacing, strength = tuning.push })
	space.decide(decide)
	space.move()
end)

game.define({
	start = start,
	setup = function(): { count: number }
		return { count = 1000 }
	end,
	outcome = function(): game.Outcome?
		return nil
	end,
	view = function(): {}
		return {}
	end,
	report = function(): game.Report
		return { metrics = { hits = score().hits } }
	end,
})
