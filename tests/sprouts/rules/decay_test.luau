-- The Decay's own step: withering, spread, warnings and attacks.
local board = require("@sprouts/rules/board")
local content = require("@sprouts/content")
local example = require("./example")
local map = require("@sprouts/queries/map")
local run = require("@engine/run")
local saves = require("@engine/saves")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local world = require("@engine/world")

local PINE = "whispering_pine_forest"

test.patch(scene.patch())

local function spread()
	local hexes = {}
	for index, event in test.heard("decay_spread") do
		hexes[index] = { event.q, event.r }
	end
	return hexes
end

local function siege(tile)
	scene.open({ corridor = { -2, 8 } })
	scene.tile(tile or PINE, 1, 0)
	scene.decay(2, 0)
	scene.decay_totem(3, 0)
end

local function defenders()
	scene.sprout("grumbler", { level = 5, slot = "F1" })
	scene.sprout("amber_knight", { level = 5, slot = "F2" })
end

example("20: Decay spreads towards the Totem, then around its own", function()
	scene.open()
	scene.decay_totem(6, 0)
	scene.through(1)
	test.equal(spread(), {})
	scene.through(2)
	test.equal(spread(), { { 5, 0 }, { 5, 1 } })
	scene.through(4)
	test.equal(spread(), { { 4, 0 }, { 6, -1 } })
end)

example("21: Decay that is cut off withers, for no reward", function()
	scene.open()
	scene.decay(4, 0)
	scene.through(2)
	test.equal(map.spot(4, 0).hp, 1)
	scene.through(3)
	test.equal(scene.at(4, 0), nil)
	test.equal(stores.exact("life"), 0)
end)

example("22: undefended tiles fall, and then the Totem", function()
	siege()
	for turn = 1, 3 do
		scene.through(turn)
		test.equal(map.spot(1, 0).warning, 4 - turn)
	end
	scene.through(4)
	test.equal({ scene.at(1, 0), stores.exact("nature") }, { "decay", 8 })
	scene.through(5)
	test.equal(map.spot(0, 0).warning, 3)
	scene.through(7)
	test.equal(run.outcome(), nil)
	scene.through(8)
	test.equal({ run.outcome(), status.summary().cause, status.summary().turns }, { "loss", "totem_fell", 8 })
end)

example("23: a defence pauses the resolution, and removes the attacker", function()
	siege()
	defenders()
	scene.through(4)
	test.equal(status.get().defence, { q = 1, r = 0, from_q = 2, from_r = 0 })
	test.accept("defend")
	local battle = scene.fight()
	test.equal({ battle.result, battle.seconds, status.get().turn }, { "win", 36, 5 })
	test.equal({ tile = scene.at(1, 0), attacker = scene.at(2, 0) }, { tile = PINE })
	test.equal(stores.exact("life"), 3)
	test.equal(scene.each(team.roster(), "hp"), { 103, 54 })
	test.equal(scene.each(team.roster(), "max_hp"), { 121, 97 })
end)

example("24: legal hexes", function()
	scene.open()
	test.equal(#map.legal(), 6)
	scene.tile(PINE, 1, 0)
	test.equal(#map.legal(), 8)
	scene.decay(2, 0)
	test.equal(#map.legal(), 7)
end)

example("24: a turn that starts with no legal hex loses", function()
	scene.open({ corridor = { 0, 8 } })
	scene.tile(PINE, 1, 0)
	scene.decay(2, 0)
	scene.through(1)
	test.equal({ run.outcome(), status.summary().cause, status.get().turn }, { "loss", "no_room", 2 })
end)

test.case("spread skips a hex that was freed this turn", function()
	siege("fungal_barricade")
	board.decay(board.cell(2, 0)).hp = 2
	scene.through(2)
	test.equal(scene.at(2, 0), nil)
	scene.through(4)
	test.equal(scene.at(2, 0), "decay")
end)

test.case("purity lengthens a new warning", function()
	siege("warding_stone")
	scene.through(1)
	test.equal(map.spot(1, 0).warning, 4)
end)

test.case("a warning is dropped once its tile is clear of Decay", function()
	siege("fungal_barricade")
	scene.through(2)
	test.equal(map.spot(1, 0).warning, 2)
	scene.through(3)
	test.equal(map.spot(1, 0).warning, nil)
end)

test.case("a warning stays through a transform, and a fragile tile falls without a battle", function()
	siege("overgrowth")
	defenders()
	scene.through(3)
	test.equal({ scene.at(1, 0), map.spot(1, 0).warning }, { "grove", 1 })
	scene.through(4)
	test.equal({ scene.at(1, 0), status.get().phase }, { "decay", "player" })
end)

local function ring(seed)
	scene.open({ seed = seed })
	scene.decay_totem(4, 0)
	for index, cell in board.around(board.cell(4, 0)) do
		scene.tile(if index == 1 then "grove" else PINE, cell.q, cell.r)
	end
end

test.case("no more warnings are live than the limit, and fragile tiles draw more of them", function()
	local first = 0
	for seed = 1, 80 do
		ring(seed)
		scene.through(1)
		test.equal(world.count(state.Warning), content.tuning.decay.warnings)
		first += if test.heard("warning_changed")[1].spot.id == "tile.special.grove" then 1 else 0
	end
	test.near(first / 80, 3 / 8, 0.13)
end)

test.case("yielding gives up the tile, and frees its posted Sprout unharmed", function()
	siege()
	defenders()
	local worker = scene.sprout("barkling")
	test.accept("post", { sprout = worker, q = 1, r = 0 })
	scene.through(4)
	test.refuse("defend or yield", "end_turn")
	test.accept("yield")
	test.equal({ map.spot(1, 0).kind, map.spot(1, 0).hp, status.get().turn }, { "decay", 3, 5 })
	test.equal({ post = team.member(worker).post, hp = team.member(worker).hp }, { hp = 135 })
end)

test.case("a Decay Totem attacks with an ordinary squad, and is unharmed by losing", function()
	scene.open({ corridor = { -2, 8 } })
	scene.tile(PINE, 1, 0)
	scene.decay_totem(2, 0)
	defenders()
	scene.through(4)
	test.equal(scene.each(team.lineups(0, 0).smogs, "name"), { "Smogling", "Smogling" })
	test.accept("defend")
	test.equal(scene.fight().result, "win")
	test.equal(scene.at(2, 0), "decay_totem")
	test.equal(#team.lineups(2, 0).smogs, 5)
end)

test.case("the team can be changed and levelled before a defence, and a save resumes there", function()
	siege()
	defenders()
	scene.through(4)
	local hash = run.hash()
	assert(saves.write("test"))
	test.restart()
	assert(saves.load("test"))
	test.equal(run.hash(), hash)
	scene.stock({ nature = 20, water = 10 })
	test.accept("level_up", { sprout = team.roster()[1].entity })
	test.accept("clear_formation")
	test.refuse("formation", "defend")
end)

test.case("a lost defence takes the tile", function()
	siege()
	scene.sprout("dewcap", { slot = "F1", hp = 1 })
	scene.through(4)
	test.accept("defend")
	test.equal(scene.fight().result, "loss")
	test.equal({ scene.at(1, 0), status.get().turn }, { "decay", 5 })
end)
