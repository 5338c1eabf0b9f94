-- Set-ups, maps, the Shroud, artefacts and what outlives a run.
local board = require("@sprouts/rules/board")
local commune = require("@sprouts/rules/commune")
local deeds = require("@sprouts/rules/deeds")
local engine_content = require("@engine/content")
local example = require("./example")
local hex = require("@engine/hex")
local library = require("@sprouts/queries/library")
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

local STARTERS = { "sprout.barkling", "sprout.thistle", "sprout.dewcap", "sprout.trog_slinger" }

test.patch(scene.patch(scene.BARE_GLADE))

local function first_run()
	run.start(library.setup("map.glade", "totem.heartseed", STARTERS), 1)
end

local function place(tile, q, r)
	scene.resume()
	scene.tile("brook", q - 1, r)
	state.commune().hand = scene.id("tiles", tile)
	test.accept("place", { q = q, r = r })
end

example("35: the design's map in axial coordinates", function()
	scene.start("map.demo_01")
	test.equal({ map.home() }, { 8, 8 })
	test.equal(scene.at(26, -7), "decay_totem")
	test.equal(
		world.need(world.ids(state.Artefact)[1], state.Artefact),
		{ id = "artefact.ancient_husk", q = 18, r = 1 }
	)
	test.equal({ hex.distance(8, 8, 26, -7), hex.distance(8, 8, 18, 1) }, { 18, 10 })
end)

test.case("all of the content is there", function()
	local counts =
		{ tiles = 41, sprouts = 10, smogs = 12, attacks = 9, passives = 11, items = 8, maps = 4, artefacts = 5 }
	for kind, count in counts do
		test.equal(#engine_content.ids(kind), count, kind)
	end
end)

test.case("a run starts with four Sprouts in formation, and rings of Decay", function()
	scene.start("map.deepwood")
	test.equal(scene.each(team.roster(), "slot"), { 1, 2, 3, 4 })
	test.equal({ world.count(state.Decay), #map.hexes(), status.get().turn, #status.get().cards }, { 21, 1200, 1, 3 })
	test.equal(scene.pools(), { 0, 0, 0 })
end)

test.case("an illegal set-up is refused with its reason", function()
	local function refused(reason, setup)
		test.raises(reason, function()
			run.start(setup, 1)
		end)
	end
	refused("needs a map", 7)
	refused("still locked", library.setup("map.deepwood", "totem.heartseed", STARTERS))
	refused("not one of the totems", library.setup("map.glade", "totem.oak", STARTERS))
	refused("4 different", library.setup("map.glade", "totem.heartseed", { "sprout.dewcap" }))
	refused("4 different", library.setup("map.glade", "totem.heartseed", table.create(4, "sprout.dewcap")))
end)

test.case("the cursor keeps its row, and stops at the edge", function()
	first_run()
	local q, r = map.home()
	for x = 4, 17 do
		q, r = map.move(q, r, 1, 0)
		test.equal({ hex.to_offset(q, r) }, { math.min(x, 15), 6 })
	end
end)

test.case("the Shroud lifts for good, and never hides a Decay Totem", function()
	scene.open()
	scene.decay_totem(7, 0)
	test.equal({ map.shrouded(2, 0), map.shrouded(3, 0), map.shrouded(7, 0) }, { false, true, false })
	scene.tile("brook", 1, 0)
	board.vacate(board.cell(1, 0))
	test.equal({ map.shrouded(3, 0), map.shrouded(4, 0) }, { false, true })
end)

test.case("an artefact glimmers, unlocks its Sprout at once, and later gives a Soul Seed", function()
	local q, r = hex.from_offset(6, 10)
	first_run()
	test.equal(map.glimmers(), {})
	scene.tile("brook", q - 4, r)
	test.equal(map.glimmers(), { { q = q, r = r } })
	place("lone_bloom", q, r)
	test.equal(scene.each(status.summary().unlocks, "name"), { "Grumbler" })
	test.equal(stores.exact("soul_seed"), 0)
	test.restart()
	assert(library.unlocked("sprouts", "sprout.grumbler"))
	first_run()
	place("lone_bloom", q, r)
	test.equal({ stores.exact("soul_seed"), #status.summary().unlocks }, { 1, 0 })
end)

test.case("a first win opens a tile, a Totem and a map, and is paid once", function()
	first_run()
	test.equal(#commune.pool(), 30)
	local q, r = hex.from_offset(13, 3)
	scene.resume()
	scene.tile("brook", q - 1, r)
	test.accept("assign", { sprout = scene.sprout("grumbler", { level = 60 }), slot = 2 })
	assert(saves.write("test"))
	for _ = 1, 2 do
		assert(saves.load("test"))
		test.accept("attack", { q = q, r = r })
		scene.fight()
	end
	test.equal(
		scene.each(status.summary().unlocks, "name"),
		{ "Wind-Swept Meadow", "Stoneward", "Old Wood", "The Barrens", "Restless" }
	)
	test.equal(library.record(), { wins = 1, decay_totems = 1, blooms = 0 })
	test.equal(scene.each(library.entries("maps"), "unlocked"), { true, true, false, true })
end)

test.case("twenty blooms in all open Bloomspire", function()
	run.start({ map = "map.glade", totem = "totem.heartseed", sprouts = STARTERS, deeds = { blooms = 19 } }, 1)
	deeds.record("blooms")
	test.equal(scene.each(test.heard("unlocked"), "name"), { "Bloomspire" })
end)

test.case("every locked entry says how to unlock it", function()
	for _, kind in { "sprouts", "totems", "tiles", "maps", "difficulties" } do
		for _, entry in library.entries(kind) do
			test.equal(entry.hint == "", entry.unlocked, entry.id)
		end
	end
	test.equal(library.entries("sprouts")[6].hint, "Find its artefact in Glade.")
end)

test.case("abandoning is a loss", function()
	first_run()
	test.accept("abandon")
	test.equal({ run.outcome(), status.summary().cause }, { "loss", "abandoned" })
end)
