local board = require("@sprouts/rules/board")
local decay = require("@sprouts/rules/decay")
local library = require("@sprouts/queries/library")
local life = require("@sprouts/rules/life")
local map = require("@sprouts/queries/map")
local run = require("@engine/run")
local state = require("@sprouts/rules/state")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")

-- The cases count on a Glade with no terrain, laid out the same on every seed.
test.patch({ ["maps/map.glade/mirrors"] = false, ["maps/map.glade/drift"] = 0, ["maps/map.glade/features"] = {} })

-- A hex of the Glade that is far from every Totem.
local Q, R = 7, 4

-- Starts a run with a tile on that hex and `count` of another around it.
local function start(tile, neighbour, count)
	local sprouts = { "sprout.thistle", "sprout.barkling", "sprout.dewcap", "sprout.trog_slinger" }
	run.start(library.setup("map.glade", "totem.heartseed", sprouts), 1)
	state.run().phase = "player"
	life.place(tile, board.cell(Q, R))
	for index = 1, count or 0 do
		life.place(neighbour, board.around(board.cell(Q, R))[index])
	end
end

test.case("a Lone Bloom yields for each Grove", function()
	start("tile.nature.lone_bloom", "tile.special.grove", 3)
	test.accept("end_turn")
	test.equal(stores.exact("nature"), 3)
end)

test.case("a Stone Vein gains for each rocky neighbour", function()
	start("tile.earth.stone_vein", "tile.water.rocky_outcrop", 4)
	test.accept("end_turn")
	test.equal(stores.exact("earth"), 5)
end)

test.case("a Root Bastion gives defence, and no HP", function()
	start("tile.earth.root_bastion")
	decay.put(board.cell(Q + 1, R), false)
	local thistle = team.lineups(Q + 1, R).sprouts[1]
	test.equal({ thistle.defense, thistle.max_hp }, { 5, team.roster()[1].max_hp })
end)

test.case("a Fungal Barricade lengthens a warning, and hurts nothing", function()
	start("tile.aggression.fungal_barricade")
	decay.put(board.cell(Q + 1, R), false)
	decay.put(board.cell(Q + 2, R), true)
	test.accept("end_turn")
	test.equal({ map.spot(Q, R).warning, map.spot(Q + 1, R).hp }, { 4, 3 })
end, { ["tuning/decay/warning_turns"] = 3, ["tuning/decay/hp"] = 3 })

test.case("a Wrath Grove reaches a Decay Totem three hexes off", function()
	start("tile.aggression.wrath_grove")
	decay.put(board.cell(Q + 3, R), true)
	decay.put(board.cell(Q + 4, R), true)
	test.refuse("reach", "attack", { q = Q + 4, r = R })
	test.accept("attack", { q = Q + 3, r = R })
	test.equal(team.battle().guard, true)
end)
