-- A ravenous Decay, and the surges that end a long run.
local map = require("@sprouts/queries/map")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local tactics = require("@sprouts/bots/tactics")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local world = require("@engine/world")

local function ravenous(chance)
	return scene.patch({
		["maps/map.glade/ravenous/chance"] = chance,
		["maps/map.glade/ravenous/guard_levels"] = 3,
		["maps/map.glade/ravenous/pace"] = 2.5,
	})
end

local SURGING = scene.patch({
	["tuning/decay/surge/from_turn"] = 4,
	["tuning/decay/surge/every_turns"] = 2,
	["tuning/decay/surge/levels"] = 2,
	["tuning/decay/surge/warnings"] = 1,
	["tuning/decay/surge/spread"] = 0.5,
})

test.case("the seed decides whether the Decay is ravenous, and its Totem shows it", function()
	local names = {}
	for seed = 1, 12 do
		scene.start("map.glade", nil, seed)
		local at = sight().decay[1]
		names[status.get().ravenous] = map.spot(at.q, at.r).name
	end
	test.equal({ names[false], names[true] }, { "Decay Totem", "Ravenous Decay Totem" })
end, ravenous(0.5))

test.case("a ravenous Decay has a stronger guard, which the bot expects, and its squads grow sooner", function()
	scene.open()
	scene.decay(1, 0)
	scene.decay_totem(-1, 0)
	test.equal({ team.lineups(-1, 0).smogs[1].level, tactics.expected_guard(sight())[1].level }, { 5, 5 })
	for _, expected in { { 3, 1, 2 }, { 4, 2, 2 }, { 8, 3, 3 }, { 16, 5, 4 } } do
		state.run().turn = expected[1]
		local smogs = team.lineups(1, 0).smogs
		test.equal({ expected[1], smogs[1].level, #smogs }, expected)
	end
end, ravenous(1))

test.case("each surge is announced, and adds levels to ordinary Smogs but not to a guard", function()
	scene.open()
	scene.decay_totem(8, 0)
	scene.through(5)
	test.equal(scene.each(test.heard("decay_surged"), "surges"), { 1, 2 })
	test.equal({ team.lineups(7, 0).smogs[1].level, team.lineups(8, 0).smogs[1].level }, { 5, 2 })
end, SURGING)

test.case("surges add to the spread, rounded down", function()
	scene.open()
	scene.decay_totem(8, 0)
	local claims = {}
	for index, turn in { 2, 4, 6 } do
		scene.through(turn)
		claims[index] = #test.heard("decay_spread")
	end
	test.equal(claims, { 2, 2, 3 })
end, SURGING)

test.case("surges add warnings", function()
	scene.open()
	for q = -3, 3 do
		scene.tile("whispering_pine_forest", q, 3)
		scene.decay(q, 4)
	end
	state.run().turn = 3
	scene.through(3)
	test.equal(world.count(state.Warning), 3)
	scene.through(4)
	test.equal(world.count(state.Warning), 4)
end, SURGING)
