local api = require("@sprouts/api")
local run = require("@engine/run")
local test = require("@engine/test")

-- The cases count on a Glade with no terrain, laid out the same on every seed.
test.patch({ ["maps/map.glade/mirrors"] = false, ["maps/map.glade/drift"] = 0, ["maps/map.glade/features"] = {} })

-- A hex of the Glade that is far from every Totem.
local Q, R = 7, 4

-- Starts a run with a tile on that hex and `count` of another around it.
local function start(tile, neighbour, count)
	local sprouts = { "sprout.thistle", "sprout.barkling", "sprout.dewcap", "sprout.trog_slinger" }
	run.start(api.run.setup("map.glade", "totem.heartseed", sprouts), 1)
	api.run.set_hand(nil)
	api.map.place(tile, Q, R)
	for index = 1, count or 0 do
		local at = api.map.neighbours(Q, R)[index]
		api.map.place(neighbour, at.q, at.r)
	end
end

test.case("a Lone Bloom yields for each Grove", function()
	start("tile.nature.lone_bloom", "tile.special.grove", 3)
	test.accept("end_turn")
	test.equal(api.stores.amount("nature"), 3)
end)

test.case("a Stone Vein gains for each rocky neighbour", function()
	start("tile.earth.stone_vein", "tile.water.rocky_outcrop", 4)
	test.accept("end_turn")
	test.equal(api.stores.amount("earth"), 5)
end)

test.case("a Root Bastion gives defence, and no HP", function()
	start("tile.earth.root_bastion")
	api.map.add_decay(Q + 1, R)
	local thistle = api.battle.lineups(Q + 1, R)[1]
	test.equal({ thistle.defense, thistle.max_hp }, { 5, api.team.roster()[1].max_hp })
end)

test.case("a Fungal Barricade lengthens a warning, and hurts nothing", function()
	start("tile.aggression.fungal_barricade")
	api.map.add_decay(Q + 1, R)
	api.map.add_decay(Q + 2, R, true)
	test.accept("end_turn")
	test.equal({ api.map.spot(Q, R).warning, api.map.spot(Q + 1, R).hp }, { 4, 3 })
end, { ["tuning/decay/warning_turns"] = 3, ["tuning/decay/hp"] = 3 })

test.case("a Wrath Grove reaches a Decay Totem three hexes off", function()
	start("tile.aggression.wrath_grove")
	api.map.add_decay(Q + 3, R, true)
	api.map.add_decay(Q + 4, R, true)
	test.refuse("reach", "attack", { q = Q + 4, r = R })
	test.accept("attack", { q = Q + 3, r = R })
	test.equal(api.battle.current().guard, true)
end)
