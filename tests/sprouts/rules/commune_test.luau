local commune = require("@sprouts/rules/commune")
local content = require("@sprouts/content")
local example = require("./example")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local test = require("@engine/test")

local PINE = "tile.nature.whispering_pine_forest"
local MOSS = "tile.nature.moss_terrace"
local HEARTROOT = "tile.nature.heartroot_grove"

test.patch(scene.patch())

local function share_of_draws(draws, counts)
	local total = 0
	for _ = 1, draws do
		commune.offer()
		total += if counts(state.commune().cards) then 1 else 0
	end
	return total / draws
end

example("34: the Commune's weights", function()
	scene.start("map.glade")
	state.commune().last_picked = PINE
	local weights, total = {}, 0
	for _, entry in status.core() do
		weights[entry.tile] = entry.weight
		total += entry.weight
	end
	-- The example's 22 tiles weigh 31. The other 11 are two each of Nature, Water and Aggression, three Nests, an Earth
	-- and a Mystic.
	test.equal(#status.core(), 33)
	test.near(total, 31 + 2 * (1.8 + 1 + 0.6) + 3 * 0.7 + 1 + 1.3)
	local expected =
		{ whispering_pine_forest = 2.4, moss_terrace = 4.8, mirror_pool = 4, lone_bloom = 1.8, thorn_watch = 0.6 }
	for name, weight in expected do
		test.near(weights[scene.id("tiles", name)], weight, 0.001, name)
	end
	local share = share_of_draws(4000, function(cards)
		return cards[1] == MOSS
	end)
	test.near(share, 4.8 / 42.2, 0.02)
end)

test.case("cards differ, and only the third can be one of the Totem's uniques, at the tier's chance", function()
	scene.start("map.glade")
	state.run().tier = 5
	state.commune().picked[HEARTROOT] = 1
	local share = share_of_draws(2000, function(cards)
		assert(
			#cards == 3 and cards[1] ~= cards[2] and cards[2] ~= cards[3] and cards[1] ~= cards[3],
			"the cards must differ"
		)
		assert(table.find(commune.pool(), cards[1]) and table.find(commune.pool(), cards[2]), "not common")
		assert(cards[3] ~= HEARTROOT and content.tiles[cards[3]].offered, "not on offer")
		return table.find(content.totems["totem.heartseed"].unique_tiles, cards[3])
	end)
	test.near(share, 0.25, 0.03)
end)

test.case("with no Sprout and no Overgrowth, a Moss Terrace is always on offer", function()
	local function offers_moss(cards)
		return table.find(cards, MOSS)
	end
	scene.open()
	test.equal(share_of_draws(100, offers_moss), 1)
	scene.tile("overgrowth", 1, 0)
	assert(share_of_draws(100, offers_moss) < 0.5, "the rescue should stop")
end)

test.case("up to ten common tiles can be pinned", function()
	scene.open()
	for index = 1, 10 do
		test.accept("pin", { tile = commune.pool()[index], pinned = true })
	end
	test.refuse("10 tiles at most", "pin", { tile = commune.pool()[11], pinned = true })
	test.accept("pin", { tile = PINE, pinned = false })
	test.refuse("not a Core Tile", "pin", { tile = PINE, pinned = false })
	test.refuse("common", "pin", { tile = HEARTROOT, pinned = true })
	test.equal({ commune.weight(PINE), commune.weight(MOSS) }, { 1, 2.5 })
end)

local function hold(tile)
	state.run().phase, state.commune().cards = "commune", { tile }
	test.refuse("Choose a tile", "end_turn")
	test.refuse("no such card", "choose", { card = 2 })
	test.accept("choose", { card = 1 })
end

test.case("a turn has exactly one placement, on an empty hex beside Life", function()
	scene.open()
	scene.decay(1, 0)
	hold(PINE)
	test.refuse("Place your tile", "end_turn")
	test.refuse("Decay", "place", { q = 1, r = 0 })
	test.refuse("already", "place", { q = 0, r = 0 })
	test.refuse("must touch", "place", { q = 2, r = 0 })
	test.refuse("off the map", "place", { q = 99999, r = 0 })
	test.accept("place", { q = -1, r = 0 })
	test.refuse("have placed", "place", { q = 0, r = 1 })
	test.accept("end_turn")
end)

test.case("a tile with nowhere to go is discarded", function()
	scene.open({ corridor = { 0, 8 } })
	hold(PINE)
	scene.decay(1, 0)
	test.accept("end_turn")
	test.equal(test.heard("tile_discarded"), { { tile = PINE } })
end)

test.case("a forced tile blocks every other action", function()
	scene.open()
	scene.decay(-1, 0)
	local grumbler = scene.sprout("grumbler", { slot = "F1" })
	hold(HEARTROOT)
	test.refuse("placed first", "attack", { q = -1, r = 0 })
	test.refuse("placed first", "recall", { sprout = grumbler })
	test.refuse("placed first", "pin", { tile = PINE, pinned = true })
	test.accept("place", { q = 1, r = 0 })
	test.accept("recall", { sprout = grumbler })
end)
