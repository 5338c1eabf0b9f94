-- Builds small situations for the rule tests.
local enemies = require("@tower-merge/rules/enemies")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local towers = require("@tower-merge/rules/towers")
local world = require("@engine/world")

-- The path runs straight down column 7 from distance 17 to 27. `MIDDLE` is the cell (7, 8), beside `POST`.
local arena = { MIDDLE = 22, POST = { x = 8, y = 8 } }

--- Starts a run that waits before a wave, with an empty map and a full purse.
function arena.open(wave, seed)
	run.start({ starter = "koromon" }, seed or 1)
	towers.remove(world.ids(state.Tower)[1])
	state.run().wave, state.run().digibytes = wave or 1, 1000000
	run.events()
end

--- Like `open`, but inside a wave that spawns nothing and does not end.
function arena.fight(wave, seed)
	arena.open(wave, seed)
	state.run().phase, state.run().timer = "fighting", 1000000
end

--- Places a tower, on `POST` unless `given` says where. Returns its id and its row.
function arena.tower(species, given)
	local where = if given and given.x then given else arena.POST
	local entity = towers.place(species, where.x, where.y, given)
	return entity, world.need(entity, state.Tower)
end

--- Places a tower on the top row, for tests that need no fighting.
function arena.bench(species, given)
	local entity = towers.place(species, world.count(state.Tower) + 1, 1, given)
	return entity, world.need(entity, state.Tower)
end

--- Spawns an enemy: by default an unarmoured Vaccine one with 1000 health, at `MIDDLE`. Returns its id and its row.
function arena.enemy(given)
	local recruit = table.clone(given or {})
	recruit.species = recruit.species or "koromon"
	local entity = enemies.spawn(recruit, recruit.distance or arena.MIDDLE, recruit.health or 1000)
	return entity, world.need(entity, state.Enemy)
end

--- Spawns a mini-boss with the given abilities, and 1000 health.
function arena.boss(abilities, distance)
	return arena.enemy({ species = "greymon", boss = { rank = "mini", abilities = abilities }, distance = distance })
end

--- Runs a tick, and returns the hits of its first attack.
function arena.hits()
	run.events()
	run.step(1)
	local attack = test.heard("attacked")[1]
	return if attack then attack.hits else {}
end

--- How far an enemy walks in so many ticks.
function arena.walked(enemy, ticks)
	local before = enemy.distance
	run.step(ticks)
	return enemy.distance - before
end

--- Starts the next wave, and runs until its first enemy is about to enter.
function arena.begin_wave()
	test.accept("start_wave")
	run.step(state.run().timer)
end

--- Plays the next wave to its end, hurrying the spawns and killing every enemy as it enters.
function arena.sweep_wave()
	test.accept("start_wave")
	while state.run().phase == "countdown" or state.run().phase == "fighting" do
		state.run().timer = 0
		for _, enemy in world.query(state.Enemy) do
			enemy.health = 0
		end
		run.step(1)
	end
end

--- Skips what the running wave has yet to spawn.
function arena.stop_spawns()
	state.run().spawned = 1000
end

return arena
