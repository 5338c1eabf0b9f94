-- The numbers that the design fixes for runs, Sprouts, battles, Totems and maps, on the content that ships.
local content = require("@sprouts/content")
local engine_content = require("@engine/content")
local game = require("@engine/game")
local run = require("@engine/run")
local scene = require("../scene")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local stores = require("@sprouts/rules/stores")
local team = require("@sprouts/queries/team")
local test = require("@engine/test")
local units = require("@sprouts/rules/units")
local world = require("@engine/world")

local NEXT_TIER = { q = 0, r = 0, recipe = "recipe.next_tier" }

test.patch(scene.patch())

-- Starts an attack on a squad, and returns the first Sprout as it fights.
local function engage(squad)
	scene.squad(scene.decay(1, 0), squad)
	test.accept("attack", { q = 1, r = 0 })
	return world.need(state.battle().fighters[1], state.Fighter)
end

test.case("a run has 4 kinds of Sprout, 10 Core Tiles at most, and 3 cards on every turn at every tier", function()
	scene.start("map.glade")
	test.equal({ #team.roster(), content.tuning.sprouts.kinds, content.tuning.commune.core_limit }, { 4, 4, 10 })
	for tier = 1, 5 do
		state.run().tier = tier
		test.equal({ status.get().turn, #status.get().cards }, { tier, 3 })
		scene.resume()
		test.accept("end_turn")
	end
end)

test.case("Sprouts and Smogs heal 5% of their HP a turn", function()
	scene.open()
	local grumbler, foe = scene.sprout("grumbler", { hp = 50 }), scene.decay(4, 0)
	scene.squad(foe, { F1 = "smogling" })
	local smog = world.need(foe, state.Squad).smogs[1]
	local full = smog.hp
	smog.hp = 1
	scene.through(1)
	test.equal({ team.member(grumbler).hp, smog.hp }, { 55, 1 + full * 5 // 100 })
end)

test.case("every Sprout pays 6, 12, 18, 24 and 30 resources for its first levels", function()
	for _, id in engine_content.ids("sprouts") do
		scene.open()
		local sprout = scene.sprout(string.match(id, "[^.]+$"))
		for _, price in { 6, 12, 18, 24, 30 } do
			scene.stock({ nature = 30, earth = 30, water = 30 })
			test.accept("level_up", { sprout = sprout })
			test.equal(90 - stores.exact("nature") - stores.exact("earth") - stores.exact("water"), price, id)
		end
	end
end)

test.case("a Soul Seed is worth 24 resources", function()
	scene.open()
	local grumbler = scene.sprout("grumbler", { level = 4 })
	scene.stock({ soul_seed = 1 })
	test.accept("use_seed", { sprout = grumbler })
	test.equal({ team.member(grumbler).level, team.member(grumbler).credit }, { 5, 0 })
end)

test.case("Grumbler and Amber Knight have their stats, costs and skills, and grow 5% a level up to 99", function()
	local expected = {
		grumbler = { { hp = 100, attack = 10, speed = 1 }, { nature = 4, water = 2 }, "atk.slam", { "pas.stone_skin" } },
		amber_knight = {
			{ hp = 80, attack = 14, speed = 1 },
			{ nature = 3, earth = 3 },
			"atk.pierce",
			{ "pas.regen_small" },
		},
	}
	scene.open()
	for name, card in expected do
		local kind = content.sprouts[scene.id("sprouts", name)]
		test.equal({ kind.base_stats, kind.level_costs, kind.attack_id, kind.passive_ids }, card, name)
		test.equal(kind.permadeath, true)
		local second = team.member(scene.sprout(name, { level = 2 }))
		test.equal(second.max_hp, card[1].hp * 105 // 100)
		test.near(second.attack, card[1].attack * 1.05)
		assert(team.member(scene.sprout(name, { level = 98 })).level_cost, "level 99 must be open")
		test.refuse("fully grown", "level_up", { sprout = scene.sprout(name, { level = 99 }) })
	end
end)

test.case("a Sprout has 1 slot for an item, and Martyr's Bloom gives +200% heal, +50% HP and -75% damage", function()
	scene.open()
	local grumbler = scene.sprout("grumbler", { slot = "F2", item = "salve" })
	stores.bag("item.martyrs_bloom", 1)
	test.accept("equip", { sprout = grumbler, item = "item.martyrs_bloom" })
	test.equal(status.bag(), { { item = "item.salve", count = 1 } })
	local fighter = engage({ F2 = "smogling" })
	test.equal({ fighter.heal_pct, fighter.max_hp, fighter.attack_pct }, { 2, 150, -0.75 })
end)

test.case("Slam deals 14 to the front rank every 4 seconds, and Pierce 10 to the back rank every 3", function()
	-- The Knight's attack of 14 makes 14 of Pierce's 10.
	for name, expected in { grumbler = { 4, 2, 14 }, amber_knight = { 3, 5, 14 } } do
		scene.open()
		scene.sprout(name, { slot = "F2" })
		local seconds = engage({ F2 = "smogling", B2 = "smogling" }).wait / game.tick_rate()
		run.step(expected[1] * game.tick_rate())
		local hit = test.heard("fighter_hit")[1]
		test.equal({ seconds, hit.slot, hit.amount }, expected, name)
	end
end)

test.case("Stone Skin is 4 defence, Small Regen 2%, and Split Strike 1 more hit at half strength", function()
	scene.open()
	local knight = scene.sprout("amber_knight", { hp = 1, level = 40 })
	scene.through(1)
	test.equal(team.member(knight).hp, 1 + team.member(knight).max_hp * 7 // 100)
	scene.sprout("grumbler", { slot = "F1" })
	scene.sprout("reed_dancer", { slot = "F2" })
	test.equal(engage({ F2 = "blight_heart" }).defense, 4)
	run.step(3.5 * game.tick_rate())
	test.equal(scene.each(test.heard("fighter_hit"), "amount"), { 14, 7 })
end)

test.case("a side is 2 ranks of 3, and with no bonus every unit acts every 3 to 5 seconds", function()
	test.equal({ #units.SLOTS, units.LANES }, { 6, 3 })
	for _, kind in { "sprouts", "smogs" } do
		for id, unit in content[kind] do
			local seconds = content.attacks[unit.attack_id].cooldown_sec / unit.base_stats.speed
			assert(seconds >= 3 and seconds <= 5, `{id} acts every {seconds} seconds`)
		end
	end
end)

test.case("no Totem or item makes a Sprout act more often than every 3 seconds", function()
	for _, totem in engine_content.ids("totems") do
		scene.open({ totem = totem })
		state.run().tier = 5
		scene.decay(1, 0)
		for index, name in { "thistle", "reed_dancer", "amber_knight", "barkling" } do
			scene.sprout(name, { slot = units.SLOTS[index], item = "swift_feather" })
		end
		test.equal(scene.each(team.lineups(1, 0).sprouts, "wait"), { 30, 30, 30, 33 }, totem)
	end
end)

test.case("the five tiers have their strength, chance of a unique tile and regen", function()
	local tiers = content.tuning.tiers
	test.equal(scene.each(tiers, "strength"), { 0, 2, 5, 7, 10 })
	test.equal(scene.each(tiers, "unique_chance"), { 0.05, 0.1, 0.15, 0.2, 0.25 })
	test.equal(scene.each(tiers, "regen_bonus"), { 0, 0.005, 0.01, 0.015, 0.02 })
end)

test.case("Heartseed starts at tier 1, heals 2% more, offers Heartroot, and rises for 5 Life Essence", function()
	scene.open({ totem = "totem.heartseed" })
	local grumbler = scene.sprout("grumbler", { hp = 50 })
	scene.through(1)
	test.equal({ status.get().tier, team.member(grumbler).hp }, { 1, 57 })
	test.equal(table.find(content.totems["totem.heartseed"].unique_tiles, "tile.nature.heartroot_grove") ~= nil, true)
	scene.stock({ life = 5 })
	test.accept("convert", NEXT_TIER)
	test.equal({ status.get().tier, stores.exact("life") }, { 2, 0 })
end)

test.case("a map hides 1 artefact and the large one 3, and three of them wake the design's Sprouts", function()
	for id, count in { ["map.glade"] = 1, ["map.old_wood"] = 1, ["map.deepwood"] = 3 } do
		scene.start(id)
		test.equal(world.count(state.Artefact), count, id)
	end
	for artefact, sprout in { ancient_husk = "moss_golem", echo_seed = "amber_knight", lost_shell = "grumbler" } do
		test.equal(content.artefacts[`artefact.{artefact}`].reveals_sprout_id, `sprout.{sprout}`)
	end
end)

test.case("the Barrens are the design's map", function()
	local map = content.maps["map.demo_01"]
	test.equal({ map.mirrors, map.drift, map.features }, { false, 0, {} })
	test.equal({ map.width, map.height, map.totem_pos }, { 32, 24, { x = 8, y = 12 } })
	test.equal(map.decay_totems, { { x = 26, y = 6 } })
	test.equal(map.artefacts, { { artefact = "artefact.ancient_husk", at = { x = 18, y = 10 } } })
end)

test.case(
	"a tile takes 0.5 seconds and a banner 0.6, and a hit flashes for 0.08 to 0.12 and shakes by 2 to 4",
	function()
		local feel = content.feel
		test.equal({ feel.tile_seconds, feel.banner_seconds }, { 0.5, 0.6 })
		test.near(feel.hit_flash_seconds, 0.1, 0.02)
		test.near(feel.hit_shake, 3, 1)
	end
)
