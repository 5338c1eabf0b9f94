-- The numbers that the design fixes for its tiles, played out on the content that ships.
local board = require("@sprouts/rules/board")
local content = require("@sprouts/content")
local hex = require("@engine/hex")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local world = require("@engine/world")

local PINE = "whispering_pine_forest"

test.patch(scene.patch())

-- Each tile's category, and then its tags. The last two are the design's examples, and have gained "nature".
local LABELS = {
	whispering_pine_forest = "Nature forest nature",
	lone_bloom = "Nature wildflower nature",
	moss_terrace = "Nature moss wet nature",
	heartroot_grove = "Nature forest unique nature",
	stone_vein = "Earth rocky earth",
	root_bastion = "Earth bastion earth",
	mud_hollow = "Earth mud earth",
	earthen_core = "Earth unique earth",
	mirror_pool = "Water pool water wet",
	rocky_outcrop = "Water rocky water",
	spring_nexus = "Water spring water",
	tidal_heart = "Water unique water",
	treasure_nest = "Nest nest storage",
	hollow_burrow = "Nest nest burrow",
	mycelium_bed = "Nest nest fungal",
	wardens_cradle = "Nest unique nest storage",
	chanting_circle = "Mystic mystic ritual",
	soul_bloom = "Mystic mystic seed",
	glowing_spire = "Mystic mystic spire",
	elder_shrine = "Mystic unique mystic shrine",
	thorn_watch = "Aggression ward aggression",
	ironbark_front = "Aggression bastion aggression",
	fungal_barricade = "Aggression fungal aggression",
	wrath_grove = "Aggression unique aggression grove",
	overgrowth = "Nature overgrowth nature",
	grove = "Nature grove nature",
	wind_swept_meadow = "Nature plains nature",
	strangle_thorn_thicket = "Nature forest thorn nature",
}

test.case("each tile has its category and tags, a unique one has one use, and only Heartroot is forced", function()
	for name, labels in LABELS do
		local tile = content.tiles[scene.id("tiles", name)]
		local unique = if string.find(labels, "unique")
			then { uses = 1, forced_place = name == "heartroot_grove" }
			else nil
		test.equal(`{tile.category} {table.concat(tile.tags, " ")}`, labels, name)
		test.equal(tile.unique, unique, name)
	end
end)

-- What the tile on (1, 0) gains or spends on each turn from the first, with a tile `beside` it on (2, 0).
local YIELDS = {
	{ tile = PINE, nature = { 2, 2 } },
	{ tile = PINE, beside = PINE, nature = { 3, 3 } },
	{ tile = PINE, beside = "wind_swept_meadow", nature = { 3, 3 } },
	{ tile = "lone_bloom", nature = { 1, 1 } },
	{ tile = "lone_bloom", beside = "grove", nature = { 2, 2 } },
	{ tile = "lone_bloom", beside = "wind_swept_meadow", nature = { 1, 1 } },
	{ tile = "strangle_thorn_thicket", nature = { 10, 10, 10, 10, 10, 0 } },
	{ tile = "stone_vein", earth = { 1, 1 } },
	{ tile = "stone_vein", beside = "rocky_outcrop", earth = { 2, 2 } },
	{ tile = "stone_vein", beside = "earthen_core", earth = { 1.25, 1.25 } },
	{ tile = "root_bastion", earth = { 0, 0 } },
	{ tile = "root_bastion", beside = "hollow_burrow", earth = { 0, 1, 0, 1 } },
	{ tile = "mud_hollow", earth = { 1, 1 } },
	{ tile = "mud_hollow", beside = "brook", earth = { 2, 2 } },
	{ tile = "mirror_pool", water = { 0, 1, 0, 1 } },
	{ tile = "mirror_pool", beside = "grove", water = { 0, 2, 0, 2 } },
	{ tile = "rocky_outcrop", water = { 0, 0 } },
	{ tile = "rocky_outcrop", beside = "brook", water = { 1, 1 } },
	{ tile = "spring_nexus", nature = { 0, 0, 1, 0, 0, 1 }, water = { 0, 0, 1, 0, 0, 1 } },
	{ tile = "tidal_heart", nature = { -1, -1 }, earth = { -1, -1 }, water = { 2, 2 } },
	{ tile = "mycelium_bed", nature = { 0, -1, 0, -1 }, earth = { 0, 1, 0, 1 } },
	{ tile = "chanting_circle", items = { 0, 0, 0, 0, 1, 0 } },
	{ tile = "soul_bloom", soul_seed = { 0, 0, 0, 0, 0, 0, 0, 1, 0 } },
	{ tile = "elder_shrine", soul_seed = { 0, 0, 0, 0, 1, 0 }, items = { 0, 0, 0, 0, 1, 0 } },
}

local function gains_of_turn(turn)
	scene.stock({ nature = 10, earth = 10, water = 10 })
	local bagged = scene.items_in_bag()
	scene.through(turn)
	local gains = { items = scene.items_in_bag() - bagged }
	for _, change in test.heard("resource_changed") do
		if change.q == 1 then
			gains[change.resource] = (gains[change.resource] or 0) + change.amount
		end
	end
	return gains
end

for _, row in YIELDS do
	test.case(`the yield of {row.tile} beside {row.beside or "nothing"}`, function()
		scene.open()
		scene.tile(row.tile, 1, 0)
		if row.beside then
			scene.tile(row.beside, 2, 0)
		end
		for turn = 1, #(row.nature or row.earth or row.water or row.soul_seed or row.items) do
			local gains = gains_of_turn(turn)
			for _, kind in { "nature", "earth", "water", "life", "soul_seed", "items" } do
				test.equal(gains[kind] or 0, if row[kind] then row[kind][turn] else 0, `{kind} on turn {turn}`)
			end
		end
	end)
end

test.case("an Earthen Core reaches Earth tiles anywhere", function()
	scene.open()
	scene.tile("earthen_core", -8, 0)
	scene.tile("stone_vein", 8, 0)
	scene.through(1)
	test.equal(stores.exact("earth"), 1.25)
end)

local function count(name)
	local found = 0
	for _, cell in board.life() do
		found += if scene.at(cell.q, cell.r) == name then 1 else 0
	end
	return found
end

test.case("a Moss Terrace grows one Overgrowth every 2 turns, and 3 turns make that a Grove and one Sprout", function()
	scene.open()
	scene.tile("moss_terrace", 3, 0)
	for turn, expected in { { 0, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 }, { 1, 1, 1 }, { 2, 1, 1 } } do
		scene.through(turn)
		test.equal({ count("overgrowth"), count("grove"), #team.roster() }, expected, `turn {turn}`)
	end
end)

test.case("Heartroot grows 3 Groves, and a Thicket is Overgrowth after 5 turns", function()
	scene.open()
	scene.tile("heartroot_grove", 3, 0)
	scene.tile("strangle_thorn_thicket", -3, 0)
	test.equal(count("grove"), 3)
	scene.through(4)
	test.equal(scene.at(-3, 0), "strangle_thorn_thicket")
	scene.through(5)
	test.equal({ scene.at(-3, 0), count("grove") }, { "overgrowth", 3 })
end)

test.case("a Treasure Nest adds 5 to a neighbour's storage, and a Cradle doubles it", function()
	scene.open()
	local bare = stores.cap("nature")
	scene.tile(PINE, 1, 0)
	local own = stores.cap("nature") - bare
	scene.tile("treasure_nest", 3, 0)
	test.equal(stores.cap("nature") - bare, own)
	scene.tile("treasure_nest", 2, 0)
	test.equal(stores.cap("nature") - bare, own + 5)
	scene.tile("wardens_cradle", 1, 1)
	test.equal(stores.cap("nature") - bare, (own + 5) * 2)
end)

-- A Grumbler as it would fight the Decay on (3, 0), with a tile that many hexes from there.
local function fighter_near(tile, distance, item)
	scene.open()
	scene.tile(tile, 3 + distance, 0)
	scene.tile("grove", 2, 0)
	scene.decay(3, 0)
	scene.sprout("grumbler", { slot = "F2", item = item })
	test.accept("attack", { q = 3, r = 0 })
	return world.need(state.battle().fighters[1], state.Fighter)
end

test.case("Root Bastion and Ironbark Front give 5% HP within 2 hexes, and Wrath Grove 5% attack", function()
	for _, tile in { "root_bastion", "ironbark_front" } do
		test.equal({ fighter_near(tile, 2).max_hp, fighter_near(tile, 3).max_hp }, { 105, 100 }, tile)
	end
	test.equal({ fighter_near("wrath_grove", 2).attack_pct, fighter_near("wrath_grove", 3).attack_pct }, { 0.05, 0 })
end)

test.case("a Glowing Spire makes items 10% stronger from any distance", function()
	test.near(fighter_near("glowing_spire", 5, "martyrs_bloom").heal_pct, 2.2)
end)

test.case("a Hollow Burrow adds 10% to healing within 1 hex", function()
	for distance, hp in { 65, 55 } do
		scene.open()
		scene.tile("hollow_burrow", distance, 0)
		local grumbler = scene.sprout("grumbler", { hp = 50 })
		scene.through(1)
		test.equal(team.member(grumbler).hp, hp)
	end
end)

-- Decay that cannot wither, on the two hexes beside (1, 0) and the one behind them.
local function rooted_decay()
	scene.open()
	scene.decay_totem(3, -1)
	for _, at in { { 2, 0 }, { 2, -1 }, { 3, 0 } } do
		scene.decay(at[1], at[2])
	end
end

test.case("a Thorn Watch cleanses 1 tile beside it after 4 turns of contact", function()
	rooted_decay()
	scene.tile("thorn_watch", 1, 0)
	scene.through(3)
	test.equal(#test.heard("decay_removed"), 0)
	scene.through(4)
	local removed = test.heard("decay_removed")
	test.equal({ #removed, removed[1].cause, hex.distance(1, 0, removed[1].q, removed[1].r) }, { 1, "cleansed", 1 })
end)

test.case("a Fungal Barricade deals 1 damage a turn within 1 hex", function()
	rooted_decay()
	scene.tile("fungal_barricade", 1, 0)
	scene.through(1)
	local hits = test.heard("decay_damaged")
	test.equal({ scene.each(hits, "q"), scene.each(hits, "amount") }, { { 2, 2 }, { 1, 1 } })
end)

test.case("a Wrath Grove cleanses 2 tiles at most, within 2 hexes", function()
	rooted_decay()
	scene.tile("wrath_grove", 1, 0)
	test.equal(#test.heard("decay_removed"), 2)
	scene.open()
	scene.decay(3, 0)
	scene.decay(4, 0)
	scene.tile("wrath_grove", 1, 0)
	test.equal({ near = scene.at(3, 0), far = scene.at(4, 0) }, { far = "decay" })
end)
