-- Spawning, levels, merges, evolutions, DNA, moving and selling.
local arena = require("./arena")
local content = require("@tower-merge/content")
local evolution = require("@tower-merge/rules/evolution")
local field = require("@tower-merge/rules/field")
local fusion = require("@tower-merge/rules/fusion")
local growth = require("@tower-merge/rules/growth")
local quotes = require("@tower-merge/queries/quotes")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local stats = require("@tower-merge/rules/stats")
local test = require("@engine/test")
local world = require("@engine/world")

local function draw(stage, attribute, count)
	local drawn = {}
	for _ = 1, count do
		test.accept("spawn", { x = 1, y = 1, stage = stage, attribute = attribute })
		local entity = field.tower_at(1, 1)
		local kind = content.species[world.need(entity, state.Tower).species].attribute
		drawn[kind] = (drawn[kind] or 0) + 1
		test.accept("sell", { tower = entity })
	end
	return drawn
end

test.case("each starter opens a run on its cell, and nothing else does", function()
	test.equal(#content.tuning.starters, 8)
	for _, starter in content.tuning.starters do
		run.start({ starter = starter }, 1)
		local tower = world.need(field.tower_at(4, 5), state.Tower)
		test.equal({ tower.species, tower.level, tower.dp, tower.origin }, { starter, 1, 0, "in_training" })
		test.equal({ state.run().digibytes, state.run().lives }, { 200, 20 })
	end
	test.raises("needs a starter", function()
		run.start({ starter = "omegamon" }, 1)
	end)
end)

test.case("with no starter named, eight seeds in a row take each one once", function()
	local taken = {}
	for seed = 17, 24 do
		run.start({}, seed)
		table.insert(taken, state.run().starter)
	end
	test.equal(taken, content.tuning.starters)
end)

test.case("a random spawn draws the three attributes evenly, however uneven the pool", function()
	arena.open()
	local drawn = draw("in_training", nil, 300)
	test.equal(drawn.free, nil)
	for _, attribute in { "vaccine", "data", "virus" } do
		test.near(drawn[attribute], 100, 25, attribute)
	end
	test.equal({ draw("rookie", "virus", 10), draw("champion", "free", 10) }, { { virus = 10 }, { free = 10 } })
end)

test.case("a spawn needs a free cell, a stage on sale and the money", function()
	run.start({ starter = "koromon" }, 1)
	test.refuse("beside the path", "spawn", { x = 1, y = 2, stage = "in_training" })
	test.refuse("beside the path", "spawn", { x = 9, y = 1, stage = "in_training" })
	test.refuse("already stands", "spawn", { x = 4, y = 5, stage = "in_training" })
	test.refuse("cannot be spawned", "spawn", { x = 1, y = 1, stage = "mega" })
	test.refuse("no attribute", "spawn", { x = 1, y = 1, stage = "rookie", attribute = "fire" })
	test.refuse("100 more", "spawn", { x = 1, y = 1, stage = "rookie" })
end)

test.case("levels are bought all together or not at all", function()
	arena.open()
	local entity, tower = arena.bench("koromon")
	state.run().digibytes = 100
	test.equal(quotes.affordable_levels(tower, 100), 5)
	test.refuse("5 more", "level_up", { tower = entity, levels = 6 })
	test.refuse("cap is 10", "level_up", { tower = entity, levels = 10 })
	test.refuse("at least one", "level_up", { tower = entity, levels = -3 })
	test.refuse("no longer there", "level_up", { tower = 99 })
	test.accept("level_up", { tower = entity, levels = 5 })
	test.equal({ tower.level, state.run().digibytes, quotes.affordable_levels(tower, 1e6) }, { 6, 25, 4 })
end)

test.case("a merge keeps the survivor's cell, priority and investment, and matches its preview", function()
	arena.open()
	local entity, tower = arena.bench("greymon", { origin = "in_training" })
	test.accept("level_up", { tower = entity, levels = 44 })
	test.accept("set_priority", { tower = entity, priority = "last" })
	test.accept("spawn", { x = 5, y = 1, stage = "champion", attribute = "vaccine" })
	local sacrifice, invested = field.tower_at(5, 1), tower.invested
	local preview = quotes.merge(tower, world.need(sacrifice, state.Tower))
	test.refuse("two different", "merge", { tower = entity, sacrifice = entity })
	test.accept("merge", { tower = entity, sacrifice = sacrifice })
	test.equal({ tower.x, tower.priority, tower.invested, world.alive(sacrifice) }, { 1, "last", invested, false })
	test.equal({ preview.dp, preview.origin, preview.level_cap, preview.stage_limit }, { 1, "champion", 38, "mega" })
	test.near(stats.of(entity).dps, preview.dps_after)
	test.equal(tower.level, 45, "the level stays above the new cap")
	test.refuse("cap is 38", "level_up", { tower = entity })
end)

local function damage_at(dp)
	return stats.bare({ species = "greymon", level = 10, dp = dp, origin = "champion" }).damage
end

test.case("DP adds no damage", function()
	test.equal({ damage_at(2), damage_at(9) }, { damage_at(0), damage_at(0) })
end)

test.case("a mod can make DP add damage, up to a limit", function()
	test.near(damage_at(2), damage_at(0) * 1.5)
	test.near(damage_at(9), damage_at(0) * 2.5)
end, { ["stages/champion/damage_per_dp"] = 0.25 })

test.case("digivolving needs the level, the Origin, an open path and the fee", function()
	arena.open()
	local function refuse(reason, species, given, to)
		test.refuse(reason, "digivolve", { tower = arena.bench(species, given), to = to })
	end
	refuse("Lv 20", "agumon", { level = 19 }, "greymon")
	refuse("not open at DP 0", "agumon", { level = 20 }, "geogreymon")
	refuse("not open", "agumon", { level = 20 }, "nothing")
	refuse("stops at Champion", "greymon", { level = 35, origin = "in_training" }, "metalgreymon")
	refuse("stops at Ultimate", "metalgreymon", { level = 50, origin = "rookie" }, "wargreymon")
	refuse("no further", "wargreymon", { level = 70 }, "omegamon")
	state.run().digibytes = 149
	refuse("1 more", "agumon", { level = 20 }, "greymon")
end)

test.case("overlapping windows are all offered, and so are outgrown ones that tie", function()
	test.equal(evolution.offers("veemon", 2), { "exveemon", "flamedramon" })
	test.equal(evolution.offers("gatomon", 5), { "angewomon", "silphymon" })
end)

test.case("a chosen priority outlasts digivolution, and a default one does not", function()
	arena.open()
	local chosen, plain = arena.bench("biyomon", { level = 20 }), arena.bench("falcomon", { level = 20 })
	test.accept("set_priority", { tower = chosen, priority = "closest" })
	test.refuse("no priority", "set_priority", { tower = chosen, priority = "tallest" })
	local preview = quotes.evolution(world.need(plain, state.Tower))
	test.accept("digivolve", { tower = chosen, to = "birdramon" })
	test.accept("digivolve", { tower = plain, to = "aquilamon" })
	test.equal({ stats.of(chosen).priority, stats.of(plain).priority }, { "closest", "flying" })
	test.equal({ #preview.offers, preview.offers[1].offered, preview.offers[2].offered }, { 2, true, false })
	test.near(stats.of(plain).dps, preview.offers[1].dps)
end)

test.case("every DNA pair fuses in either order, once both are ready", function()
	test.equal(#fusion.recipes, 10)
	for _, recipe in fusion.recipes do
		for side = 1, 2 do
			arena.open()
			local entity, tower = arena.bench(recipe.parents[side], { origin = "rookie", dp = 3 })
			local other, partner = arena.bench(recipe.parents[3 - side], { origin = "champion" })
			tower.level, tower.invested, partner.invested = growth.ready_level(tower), 10, 20
			test.refuse("must reach", "fuse", { tower = entity, partner = other })
			partner.level = growth.ready_level(partner)
			test.accept("fuse", { tower = entity, partner = other })
			test.equal({ tower.species, tower.dp, tower.origin, tower.x }, { recipe.result, 3, "champion", 1 })
			test.equal({ tower.invested, world.alive(other) }, { 330, false })
		end
	end
end)

test.case("a pair of one attribute may merge instead, but Ultras never merge", function()
	arena.open()
	local seraphimon, ophanimon = arena.bench("seraphimon", { level = 70 }), arena.bench("ophanimon", { level = 70 })
	test.equal(run.check("fuse", { tower = seraphimon, partner = ophanimon }), nil)
	test.equal(run.check("merge", { tower = seraphimon, sacrifice = ophanimon }), nil)
	test.refuse("not a DNA pair", "fuse", { tower = seraphimon, partner = arena.bench("wargreymon") })
	test.refuse("cannot merge", "merge", { tower = arena.bench("omegamon"), sacrifice = arena.bench("mastemon") })
end)

test.case("moving is free, and costs three seconds of attacks only during a wave", function()
	arena.open()
	local entity = arena.bench("greymon")
	test.refuse("beside the path", "move", { tower = entity, x = 7, y = 8 })
	test.accept("move", { tower = entity, x = 6, y = 8 })
	test.equal({ state.run().digibytes, stats.of(entity).attacks_per_second > 0 }, { 1000000, true })

	arena.fight()
	arena.enemy({ type = "tank" })
	test.accept("move", { tower = arena.bench("greymon"), x = 6, y = 8 })
	run.step(179)
	test.equal(#test.heard("attacked"), 0)
	test.equal(#arena.hits(), 1)
end)
