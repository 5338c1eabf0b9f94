-- Seeded maps, terrain and guards.
local board = require("@sprouts/rules/board")
local content = require("@sprouts/content")
local data = require("@engine/data")
local decay = require("@sprouts/rules/decay")
local engine_content = require("@engine/content")
local hex = require("@engine/hex")
local map = require("@sprouts/queries/map")
local numbers = require("@sprouts/queries/numbers")
local run = require("@engine/run")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local test = require("@engine/test")
local world = require("@engine/world")

test.patch(scene.patch())

local function layout()
	local goals = {}
	for _, cell in decay.totems() do
		table.insert(goals, cell.key)
	end
	for _, artefact in world.query(state.Artefact) do
		table.insert(goals, hex.key(artefact.q, artefact.r))
	end
	return { home = board.home().key, goals = goals, terrain = table.clone(state.land().terrain) }
end

local function demand_open_ways(label)
	test.equal(#map.legal(), 6, label)
	for _, key in layout().goals do
		local cell = board.cell(hex.from_key(key))
		assert(board.steps_home()[cell], `{label} has no way to ({cell.q}, {cell.r})`)
	end
end

test.case("a seed makes the same map and guards with any Totem at any step, and another seed makes another", function()
	scene.start("map.old_wood", "totem.heartseed", 7)
	local first, company = layout(), state.tally().first_guard
	scene.start("map.old_wood", "totem.stoneward", 7, 8)
	test.equal({ layout(), state.tally().first_guard }, { first, company })
	local goals, companies = {}, {}
	for seed = 1, 24 do
		scene.start("map.old_wood", nil, seed)
		goals[layout().goals[1]], companies[state.tally().first_guard] = true, true
	end
	assert(#data.keys(goals) >= 12, "the Decay Totem hardly moves")
	test.equal(#data.keys(companies), #content.maps["map.old_wood"].guards)
end)

test.case("every map has room at its Totem, and a way to each Decay Totem and artefact", function()
	for _, id in engine_content.ids("maps") do
		for seed = 1, 12 do
			scene.start(id, nil, seed)
			demand_open_ways(`{id} on seed {seed}`)
			test.equal(world.count(state.Decay), 7 * #content.maps[id].decay_totems)
		end
	end
end)

test.case("a way is opened even through a map that is nearly all ravine", function()
	for seed = 1, 5 do
		scene.start("map.glade", nil, seed)
		assert(#data.keys(state.land().terrain) > 120, "the map is not choked")
		demand_open_ways(`seed {seed}`)
	end
end, { ["maps/map.glade/features"] = { { terrain = "terrain.ravine", count = 200, size = 12 } } })

test.case("Deepwood's three guards differ, and are known on the first turn", function()
	scene.start("map.deepwood")
	local companies = {}
	for _, guard in world.query(state.Guard) do
		companies[guard.id] = true
	end
	test.equal({ status.get().turn, #data.keys(companies), #sight().guards }, { 1, 3, 3 })
end)

test.case("tiles read the tags of terrain", function()
	scene.open()
	for _, row in { { "stream", "rocky_outcrop", 2 }, { "boulder", "stone_vein", 4 }, { "old_tree", "lone_bloom", -3 } } do
		scene.terrain(row[1], row[3], 1)
		scene.tile(row[2], row[3], 0)
	end
	scene.through(1)
	test.equal(scene.pools(), { 2, 2, 1 })
end)

test.case("rich soil multiplies a tile's output, says so, and loses its tags under the tile", function()
	scene.open()
	scene.terrain("rich_soil", 1, 0)
	scene.tile("kitchen_garden", 2, 0)
	test.equal(sight().rates.nature, 1.5)
	scene.tile("whispering_pine_forest", 1, 0)
	scene.through(1)
	test.equal(scene.pools(), { 3, 0, 0 })
	local parts = numbers.tile(1, 0)[1].parts
	test.equal({ parts[#parts].label, parts[#parts].text }, { "Rich Soil", "×1.5" })
end)

test.case("nothing is placed or spawned on terrain that blocks", function()
	scene.open({ corridor = { 0, 3 } })
	scene.terrain("boulder", 2, 0)
	scene.tile("moss_terrace", 1, 0)
	state.commune().hand = "tile.water.brook"
	test.refuse("Boulders", "place", { q = 2, r = 0 })
	test.equal(map.legal(), {})
	test.accept("end_turn")
	test.equal({ scene.at(2, 0) or "nothing", run.outcome() }, { "nothing", "loss" })
end)

test.case("the Decay goes round a ravine", function()
	scene.open()
	for r = -8, 3 do
		scene.terrain("ravine", 3, r)
	end
	scene.decay_totem(5, 0)
	scene.through(12)
	for r = -8, 3 do
		test.equal(scene.at(3, r), nil)
	end
	test.equal({ scene.at(3, 4), map.home_touches_decay() }, { "decay", true })
end)

test.case("the chronicle rebuilds the board", function()
	test.play({ seed = 1 })
	local replayed, standing = {}, {}
	for _, change in map.chronicle() do
		replayed[change.key] = change.tile or change.decay
	end
	for _, spot in map.spots() do
		standing[hex.key(spot.q, spot.r)] = spot.id or if spot.kind == "decay" then "tile" else "totem"
	end
	test.equal(replayed, standing)
end)
