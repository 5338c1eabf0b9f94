-- Whole runs, played through commands.
local arena = require("../rules/arena")
local catalog = require("@engine/content")
local content = require("@tower-merge/content")
local crowd = require("@tower-merge/rules/crowd")
local field = require("@tower-merge/rules/field")
local run = require("@engine/run")
local saves = require("@engine/saves")
local space = require("@engine/space")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local world = require("@engine/world")

local function cleared(wave)
	return function()
		return state.run().cleared >= wave
	end
end

-- Fills every other cell with one species after another, from a point in the roster.
local function motley_army(first)
	local ids = catalog.ids("species")
	for index = 1, 40 do
		local cell = field.layout().cells[index * 2]
		arena.tower(ids[(first + index * 4) % #ids + 1], { x = cell.x, y = cell.y, level = 70, origin = "champion" })
	end
end

test.case("buying nothing loses by wave 5, whoever the starter is", function()
	for _, starter in content.tuning.starters do
		test.equal(test.play({ bot = "idle", seed = 1, options = { starter = starter } }), "loss")
		test.equal(state.run().wave <= 5, true, starter)
	end
end)

test.case("following the hints ends wave 10 with at least 15 lives, whoever the starter is", function()
	for seed, starter in content.tuning.starters do
		test.play({ bot = "naive", seed = seed, options = { starter = starter }, stop = cleared(10) })
		test.equal({ state.run().cleared, state.run().lives >= 15 }, { 10, true }, starter)
	end
end)

test.case("careful play spawns, levels, merges, digivolves and clears wave 100", function()
	test.equal(test.play({ bot = "careful", seed = 1 }), "win")
	local tally = state.tally()
	test.equal(
		{ state.run().cleared, tally.merges > 10, content.stages[tally.best_stage].tier >= 4 },
		{ 100, true, true }
	)
end)

test.case("random orders in late waves keep the books balanced and the crowd where its rows say", function()
	for seed, wave in { 60, 100, 150 } do
		arena.open(wave, seed)
		motley_army(seed)
		state.run().lives = 1000
		test.play({
			bot = "random",
			stop = function()
				for _, walker in crowd.get().walkers do
					local x, y = field.point(walker.enemy.distance)
					local body_x, body_y = space.position(walker.entity)
					test.near(math.abs(body_x - x) + math.abs(body_y - y), 0, 1e-9)
					test.equal(walker.enemy.health > 0 and walker.enemy.health <= walker.enemy.max_health, true)
				end
				return state.run().cleared >= wave
			end,
		})
		local tally = state.tally()
		test.equal(state.run().digibytes >= 1000000 + tally.earned - tally.spent, true)
		test.equal(tally.kills + tally.leaks >= state.run().summary.total, true)
	end
end)

test.case("a fight goes the same way after a save and load, which empties every cache", function()
	local function fight(interrupted)
		arena.open(100)
		motley_army(0)
		arena.begin_wave()
		state.run().spawned = 6
		for _ = 1, 12 do
			run.step(130)
			if interrupted then
				saves.write("slot1")
				test.equal(saves.load("slot1"), true)
			end
		end
		test.equal(world.count(state.Boss), 1)
		return run.hash()
	end
	test.equal(fight(true), fight(false))
end)

test.case("an enemy that a mod despawns by itself is simply gone", function()
	arena.fight()
	arena.tower("greymon")
	local gone, kept = arena.enemy(), arena.enemy()
	world.despawn(gone)
	test.equal(arena.hits()[1].enemy, kept)
end)
