-- The tiles that reward patterns, and the Smogs that ask for an answer.
local content = require("@sprouts/content")
local engine_content = require("@engine/content")
local hex = require("@engine/hex")
local numbers = require("@sprouts/queries/numbers")
local run = require("@engine/run")
local scene = require("../scene")
local sight = require("@sprouts/queries/sight")
local state = require("@sprouts/rules/state")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local wording = require("@sprouts/queries/wording/cards")

test.patch(scene.patch(scene.IDLE_DECAY))

local function surround(name, neighbours)
	scene.open()
	scene.tile(name, 4, 0)
	for index, neighbour in neighbours do
		local step = hex.directions[index]
		local put = if content.terrains[`terrain.{neighbour}`] then scene.terrain else scene.tile
		put(neighbour, 4 + step.q, step.r)
	end
end

-- A tile, its neighbours, and what it then yields in a turn.
local PATTERNS = {
	{ "high_canopy", { "old_tree", "whispering_pine_forest" }, { Nature = 2 } },
	{ "high_canopy", { "old_tree", "old_tree", "whispering_pine_forest" }, { Nature = 6 } },
	{ "kitchen_garden", { "stone_vein", "stream", "hollow_burrow" }, { Nature = 1.5, Earth = 1.5, Water = 1.5 } },
	{ "scree_slope", { "boulder" }, { Earth = 1 } },
	{ "scree_slope", { "stream" }, { Earth = 0.75 } },
	{ "scree_slope", { "rocky_outcrop" }, { Earth = 1.75 } },
	{ "scree_slope", { "boulder", "ravine", "rocky_outcrop" }, { Earth = 7.5 } },
	{ "reed_marsh", { "stream", "mirror_pool", "mud_hollow" }, { Water = 2.5, Earth = 2 } },
	{ "waterfall", { "stream", "boulder" }, { Water = 2 } },
	{ "waterfall", { "stream", "boulder", "stone_vein" }, { Water = 6 } },
	{ "honey_hive", { "lone_bloom", "wind_swept_meadow", "old_tree" }, { Nature = 8 } },
	{ "otter_holt", { "spring_nexus", "mirror_pool", "stream" }, { Water = 8 } },
	{ "badger_sett", { "treasure_nest", "mycelium_bed", "ravine" }, { Earth = 8 } },
	{ "bramble_hedge", { "thorn_watch", "ironbark_front" }, { Nature = 3, Earth = 4 } },
	{ "brook", { "stream", "brook" }, { Water = 3.5 } },
}

for _, pattern in PATTERNS do
	test.case(`{pattern[1]} beside {table.concat(pattern[2], ", ")}`, function()
		surround(pattern[1], pattern[2])
		local yields = {}
		for _, stat in numbers.tile(4, 0) do
			local resource = string.match(stat.name, "^(%a+) a turn$")
			if resource and stat.value > 0 then
				yields[resource] = stat.value
			end
		end
		test.equal(yields, pattern[3])
	end)
end

test.case("a Scree Slope trades Earth and Water for an item, once a turn", function()
	scene.open()
	scene.tile("scree_slope", 1, 0)
	local sift = { q = 1, r = 0, recipe = "recipe.sift" }
	scene.stock({ earth = 30, water = 19 })
	test.refuse("short of 1 Water", "convert", sift)
	scene.stock({ earth = 30, water = 25 })
	test.accept("convert", sift)
	test.equal({ scene.pools(), scene.items_in_bag() }, { { 0, 10, 5 }, 1 })
	scene.stock({ earth = 30, water = 25 })
	test.refuse("once a turn", "convert", sift)
	scene.through(1)
	test.accept("convert", sift)
	test.equal(scene.items_in_bag(), 2)
end)

test.case("a Fairy Ring gives Soul Seeds only once it is ringed", function()
	surround("fairy_ring", { "boulder", "stream", "brook", "brook", "glowing_spire" })
	scene.through(4)
	test.equal({ stores.exact("soul_seed"), stores.exact("life") }, { 0, 4 })
	scene.tile("brook", 4 + hex.directions[6].q, hex.directions[6].r)
	scene.through(7)
	test.equal(stores.exact("soul_seed"), 1)
end)

test.case("a War Drum is heard everywhere, once for each Aggression tile beside it", function()
	surround("war_drum", { "thorn_watch", "ironbark_front", "brook" })
	scene.decay(-1, 0)
	test.near(sight().fights[1].auras.attack_pct, 0.04)
end)

test.case("Warding Stones give 1 defence, however many there are", function()
	scene.open()
	scene.tile("warding_stone", 1, 0)
	scene.tile("warding_stone", 0, 1)
	scene.decay(1, 1)
	test.equal(sight().fights[1].auras.defense, 1)
end)

test.case("a level that could never be stored for says what to plant", function()
	scene.open()
	test.refuse("Treasure Nest", "level_up", { sprout = scene.sprout("thistle", { level = 6 }) })
end)

test.case("Hollow Burrow's card says who heals", function()
	local card = wording.tile("tile.nest.hollow_burrow")[1]
	assert(string.find(card, "posted within 1 hex") and string.find(card, "Totem"), card)
end)

local function blows(side, sprouts, squad, seconds)
	scene.open()
	for slot, sprout in sprouts do
		scene.sprout(sprout[1], { slot = slot, level = sprout[2] })
	end
	scene.squad(scene.decay(1, 0), squad)
	test.accept("attack", { q = 1, r = 0 })
	run.step(seconds * 10)
	local amounts, total = {}, 0
	for _, blow in test.heard("fighter_hit") do
		if blow.by_side == side then
			table.insert(amounts, blow.amount)
			total += blow.amount
		end
	end
	return amounts, total
end

test.case("each Smog strikes in its own way", function()
	local front, back = { F2 = { "dewcap", 1 } }, { F2 = { "grumbler", 1 }, B1 = { "dewcap", 1 }, B3 = { "dewcap", 1 } }
	test.equal(blows("smogs", front, { F2 = "festerer" }, 12), { 6, 8, 11 })
	test.equal(blows("smogs", front, { F2 = "rust_maw" }, 12), { 7, 8, 9 })
	test.equal(blows("smogs", front, { F2 = "gnat_cloud" }, 3), { 5, 3, 3 })
	test.equal(blows("smogs", back, { F2 = "gnat_cloud" }, 3), { 1, 1, 1 })
	test.equal(blows("smogs", back, { F2 = "puffball" }, 5), { 6, 6 })
	test.equal(blows("smogs", back, { F2 = "stalker" }, 5), { 25 })
	test.equal(blows("smogs", front, { F1 = "gloom_hound", F2 = "gloom_hound", F3 = "gloom_hound" }, 3), { 9, 9, 9 })
	test.equal(blows("sprouts", { F2 = { "thistle", 1 } }, { F2 = "shellback" }, 3), { 1, 1 })
end)

test.case("a Mire Nurse mends its own side", function()
	scene.open()
	scene.sprout("amber_knight", { slot = "F2" })
	scene.squad(scene.decay(1, 0), { F2 = "mire_nurse" })
	test.accept("attack", { q = 1, r = 0 })
	run.step(40)
	test.equal(scene.each(test.heard("fighter_healed"), "side"), { "smogs" })
end)

test.case("every level adds damage", function()
	for _, name in { "barkling", "old_stump" } do
		local last = 0
		for level = 1, 6 do
			local _, total = blows("sprouts", { F2 = { name, level } }, { F2 = "blight_heart" }, 30)
			assert(total > last, `{name} gains nothing at level {level}`)
			last = total
		end
	end
end)

test.case("every tier of every Totem adds to its passive", function()
	for _, totem in engine_content.ids("totems") do
		for tier = 2, if totem == "totem.plain" then 0 else #content.tuning.tiers do
			local before, after = wording.totem(totem, tier - 1), wording.totem(totem, tier)
			assert(table.concat(before) ~= table.concat(after), `tier {tier} of {totem} adds nothing`)
		end
	end
end)

test.case("with an empty formation, a living Sprout can still be called to a defence", function()
	scene.open()
	local grumbler = scene.sprout("grumbler", { level = 20 })
	scene.decay(1, 0)
	scene.decay_totem(2, 0)
	scene.through(4)
	test.equal(state.run().phase, "defence")
	test.refuse("formation first", "defend")
	test.accept("assign", { sprout = grumbler, slot = 2 })
	test.accept("defend")
	test.equal({ scene.fight().result, team.member(grumbler).dead }, { "win", false })
end, { ["tuning/decay/warnings"] = 3 })
