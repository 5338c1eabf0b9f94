-- The steps of difficulty, the surges that end a long run, and runs that were saved as ravenous.
local board = require("@sprouts/rules/board")
local content = require("@sprouts/content")
local deeds = require("@sprouts/rules/deeds")
local hex = require("@engine/hex")
local library = require("@sprouts/queries/library")
local map = require("@sprouts/queries/map")
local run = require("@engine/run")
local saves = require("@engine/saves")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local warnings = require("@sprouts/rules/warnings")
local world = require("@engine/world")

local STARTERS = { "sprout.barkling", "sprout.thistle", "sprout.dewcap", "sprout.trog_slinger" }

test.patch(scene.patch())

local function front_line()
	for q = -4, 4 do
		scene.tile("whispering_pine_forest", q, 3)
		scene.decay(q, 4)
	end
	scene.decay_totem(0, 5)
end

-- All that a step can change, as it stands on turn 20, and the guard on turn 35.
local function measure(step)
	scene.start("map.glade", nil, 1, step)
	local seen = { company = #sight().guards[1].smogs, first_level = sight().guards[1].smogs[1].level }
	scene.open({ step = step })
	front_line()
	state.run().turn = 20
	seen.later_level, seen.hp = team.lineups(0, 5).smogs[1].level, map.spot(0, 4).hp
	seen.surge = status.next_surge(20)
	scene.through(20)
	seen.spread, seen.warning =
		#test.heard("decay_spread"), world.need(world.ids(state.Warning)[1], state.Warning).turns
	state.run().turn = 35
	seen.last_level = team.lineups(0, 5).smogs[1].level
	return seen
end

test.case("each step adds its own twist, and keeps those before it", function()
	local guard = content.maps["map.glade"].guard_level
	local expected = {
		company = 5,
		first_level = guard,
		later_level = guard,
		last_level = guard,
		hp = 3,
		surge = 60,
		spread = 3,
		warning = 3,
	}
	local twists = {
		{ later_level = guard + 5, last_level = guard + 8 },
		{ hp = 6 },
		{ surge = 47 },
		{ company = 6 },
		{ spread = 4 },
		{ first_level = guard + 1, later_level = guard + 6, last_level = guard + 9 },
		{ warning = 2 },
		{ last_level = guard + 11 },
	}
	for step = 0, 8 do
		for field, value in twists[step] or {} do
			expected[field] = value
		end
		test.equal(measure(step), expected, `step {step}`)
	end
end)

test.case("a win opens the next step and no more, and a locked step is refused", function()
	for step = 0, 1 do
		test.equal(library.highest_step(), step)
		test.raises("still locked", function()
			run.start(library.setup("map.glade", "totem.heartseed", STARTERS, step + 1), 1)
		end)
		run.start(library.setup("map.glade", "totem.heartseed", STARTERS, step), 1)
		scene.resume()
		scene.tile("brook", sight().guards[1].q - 1, sight().guards[1].r)
		test.accept("assign", { sprout = scene.sprout("grumbler", { level = 80 }), slot = 2 })
		test.accept("attack", { q = sight().guards[1].q, r = sight().guards[1].r })
		scene.fight()
		test.equal({ run.outcome(), deeds.counted(`difficulty.{step}`) }, { "win", 1 })
	end
	for _, step in { -1, 9, 0.5, "4" } do
		test.raises("whole number from 0 to 8", function()
			scene.start("map.glade", nil, 1, step)
		end)
	end
end)

test.case("a guard that has been fought goes on growing", function()
	scene.open({ step = 1 })
	scene.decay_totem(1, 0)
	scene.sprout("thistle", { slot = "F2" })
	test.accept("attack", { q = 1, r = 0 })
	scene.fight()
	scene.decay_totem(-8, 0)
	scene.through(5)
	test.equal(team.lineups(1, 0).smogs[1].level, team.lineups(-8, 0).smogs[1].level)
	test.equal(team.lineups(1, 0).smogs[1].level, content.maps["map.glade"].guard_level + 1)
end, { ["tuning/decay/warnings"] = 0 })

test.case("no new run is ravenous", function()
	for seed = 1, 30 do
		test.start(seed)
		test.equal(status.get().ravenous, false)
	end
end)

test.case(
	"a saved ravenous run keeps its red Totem, its stronger guard and its quicker squads, and plays on",
	function()
		scene.open()
		state.run().ravenous = true
		scene.decay(1, 0)
		scene.decay_totem(-1, 0)
		assert(saves.write("test"))
		test.restart()
		assert(saves.load("test"))
		test.equal(map.spot(-1, 0).name, "Ravenous Decay Totem")
		test.equal(team.lineups(-1, 0).smogs[1].level, content.maps["map.glade"].guard_level + 6)
		for _, expected in { { 3, 1, 2 }, { 4, 2, 2 }, { 6, 2, 3 }, { 13, 4, 4 } } do
			state.run().turn = expected[1]
			local smogs = team.lineups(1, 0).smogs
			test.equal({ expected[1], smogs[1].level, #smogs }, expected)
		end
		test.equal(test.play({ bot = "idle" }), "loss")
	end
)

test.case("each surge is announced, and adds levels to ordinary Smogs but not to a guard", function()
	scene.open()
	scene.decay_totem(8, 0)
	state.run().turn = 58
	scene.through(58)
	test.equal({ #test.heard("decay_surged"), team.lineups(7, 0).smogs[1].level }, { 0, 7 })
	scene.through(64)
	test.equal(scene.each(test.heard("decay_surged"), "surges"), { 1, 2 })
	test.equal(team.lineups(7, 0).smogs[1].level, 14)
	test.equal(team.lineups(8, 0).smogs[1].level, content.maps["map.glade"].guard_level)
end, { ["tuning/decay/surge/spread"] = 0 })

test.case("surges add to the spread", function()
	local claims = {}
	for index, turn in { 58, 60, 66 } do
		scene.open()
		scene.decay_totem(8, 0)
		state.run().turn = turn
		scene.through(turn)
		claims[index] = #test.heard("decay_spread")
	end
	test.equal(claims, { 3, 5, 7 })
end)

test.case("a surge takes the hexes where a tile could go, nearest the Totem first, and they do not wither", function()
	scene.open()
	scene.decay_totem(8, 0)
	scene.tile("brook", -1, 0)
	scene.decay(0, 5)
	state.run().turn = 60
	local room = map.legal()
	scene.through(61)
	test.equal(map.legal(), table.move(room, 3, #room, 1, {}))
	test.equal({ map.spot(room[1].q, room[1].r).hp, map.spot(0, 5).hp, map.withering() }, { 3, 3, {} })
end)

test.case("the surges end a run that hides from the Decay behind a wall", function()
	scene.open()
	scene.decay_totem(8, 0)
	for _, at in hex.within(8, 0, 1) do
		local cell = board.cell(at.q, at.r)
		if cell and not cell.entity then
			board.set_terrain(cell, "terrain.boulder")
		end
	end
	board.settle_terrain()
	state.run().turn = 59
	scene.resume()
	test.equal(test.play({ bot = "idle" }), "loss")
	assert(status.get().turn <= 70, `it lasted until turn {status.get().turn}`)
end)

test.case("the Decay attacks at most 3 times a turn, at the highest step and after any number of surges", function()
	scene.open({ step = 8 })
	front_line()
	state.run().turn = 200
	local most = 0
	for turn = 200, 203 do
		scene.through(turn)
		most = math.max(most, #test.heard("decay_attacked"))
		assert(world.count(state.Warning) <= 3, "too many warnings")
	end
	test.equal(most, 3)
end, { ["tuning/decay/surge/spread"] = 0 })

test.case("of five warnings that an older save holds, two wait a turn", function()
	scene.open()
	front_line()
	for q = -2, 2 do
		warnings.set(board.cell(q, 3), 1)
	end
	scene.through(1)
	test.equal(#test.heard("decay_attacked"), 3)
	scene.through(2)
	test.equal(#test.heard("decay_attacked"), 2)
end)
