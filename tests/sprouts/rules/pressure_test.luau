-- A ravenous Decay, and the surges that end a long run.
local content = require("@sprouts/content")
local map = require("@sprouts/queries/map")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local tactics = require("@sprouts/bots/tactics")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local world = require("@engine/world")

test.patch(scene.patch())

local function open_ravenous()
	for seed = 1, 50 do
		scene.open({ seed = seed, at_risk = true })
		if status.get().ravenous then
			return
		end
	end
	error("no seed gives a ravenous Decay")
end

test.case("the seed decides whether the Decay is ravenous, and its Totem shows it", function()
	local names, ravenous = {}, 0
	for seed = 1, 200 do
		scene.start("map.glade", nil, seed, true)
		local at = sight().decay[1]
		names[status.get().ravenous] = map.spot(at.q, at.r).name
		ravenous += if status.get().ravenous then 1 else 0
	end
	test.equal({ names[false], names[true] }, { "Decay Totem", "Ravenous Decay Totem" })
	test.near(ravenous / 200, 0.2, 0.07)
end)

test.case("a ravenous Decay has a stronger guard, which the bot expects, and its squads grow sooner", function()
	open_ravenous()
	scene.decay(1, 0)
	scene.decay_totem(-1, 0)
	test.equal({ team.lineups(-1, 0).smogs[1].level, tactics.expected_guard(sight())[1].level }, { 11, 11 })
	for _, expected in { { 3, 1, 2 }, { 4, 2, 2 }, { 6, 2, 3 }, { 12, 4, 4 } } do
		state.run().turn = expected[1]
		local smogs = team.lineups(1, 0).smogs
		test.equal({ expected[1], smogs[1].level, #smogs }, expected)
	end
end)

test.case("each surge is announced, and adds levels to ordinary Smogs but not to a guard", function()
	scene.open()
	scene.decay_totem(8, 0)
	state.run().turn = 88
	scene.through(88)
	test.equal({ #test.heard("decay_surged"), team.lineups(7, 0).smogs[1].level }, { 0, 10 })
	scene.through(94)
	test.equal(scene.each(test.heard("decay_surged"), "surges"), { 1, 2 })
	test.equal({ team.lineups(7, 0).smogs[1].level, team.lineups(8, 0).smogs[1].level }, { 15, 5 })
end)

test.case("surges add to the spread, rounded down", function()
	local claims = {}
	for index, turn in { 88, 90, 96 } do
		scene.open()
		scene.decay_totem(8, 0)
		state.run().turn = turn
		scene.through(turn)
		claims[index] = #test.heard("decay_spread")
	end
	test.equal(claims, { 3, 3, 4 })
end)

test.case("surges add warnings", function()
	local tuning = content.tuning.decay
	scene.open()
	for q = -4, 4 do
		scene.tile("whispering_pine_forest", q, 3)
		scene.decay(q, 4)
	end
	state.run().turn = 89
	scene.through(89)
	test.equal(world.count(state.Warning), tuning.warnings)
	scene.through(90)
	test.equal(world.count(state.Warning), tuning.warnings + tuning.surge.warnings)
end)
