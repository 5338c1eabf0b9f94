-- Thirty-two worked examples of the rules, on the numbers that the game started from.
local arena = require("./arena")
local board = require("@tower-merge/queries/board")
local campaign = require("@tower-merge/queries/campaign")
local content = require("@tower-merge/content")
local damage = require("@tower-merge/rules/damage")
local enemies = require("@tower-merge/rules/enemies")
local evolution = require("@tower-merge/rules/evolution")
local field = require("@tower-merge/rules/field")
local growth = require("@tower-merge/rules/growth")
local pacing = require("@tower-merge/rules/pacing")
local run = require("@engine/run")
local schedule = require("@tower-merge/rules/schedule")
local state = require("@tower-merge/rules/state")
local stats = require("@tower-merge/rules/stats")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local towers = require("@tower-merge/rules/towers")
local world = require("@engine/world")

test.patch(require("./starting_numbers"))

local function price_of(name, args)
	local before = state.run().digibytes
	test.accept(name, args)
	return before - state.run().digibytes
end

local function raise(entity, level, to)
	local price = price_of("level_up", { tower = entity, levels = level - world.need(entity, state.Tower).level })
	return price + (if to then price_of("digivolve", { tower = entity, to = to }) else 0)
end

local function with_starter()
	run.start({ starter = "koromon" }, 1)
	state.run().digibytes = 100000
	return world.ids(state.Tower)[1]
end

local function spawn_until(stage, species)
	while true do
		local price = price_of("spawn", { x = 1, y = 1, stage = stage })
		local entity = field.tower_at(1, 1)
		if world.need(entity, state.Tower).species == species then
			return entity, price
		end
		test.accept("sell", { tower = entity })
	end
end

local function cap(species, dp, origin)
	return growth.level_cap({ species = species, level = 1, dp = dp, origin = origin })
end

local function full_pay(wave)
	arena.open(wave)
	arena.sweep_wave()
	return state.run().summary.earned
end

test.case("E1 the map", function()
	arena.open()
	test.equal({ #field.layout().cells, #field.layout().path, field.lane().length }, { 87, 57, 56 })
	local turns = 0
	for index = 3, #field.layout().path do
		local first, last = field.layout().path[index - 2], field.layout().path[index]
		turns += if first.x ~= last.x and first.y ~= last.y then 1 else 0
	end
	test.equal(turns, 14)
end)

test.case("E2 seconds from spawn to base", function()
	arena.fight()
	local expected = {
		{ arena.enemy({ type = "speedster", distance = 0 }), 23.3333 },
		{ arena.enemy({ type = "standard", distance = 0 }), 46.6667 },
		{ arena.enemy({ type = "tank", distance = 0 }), 77.7778 },
		{ arena.boss({}, 0), 116.6667 },
	}
	for _, pair in expected do
		run.step(math.floor(pair[2] * 60) - 2 - world.tick())
		while world.alive(pair[1]) do
			run.step(1)
		end
		test.near(world.tick() / 60, pair[2], 1 / 60)
	end
end)

test.case("E3 path cells in reach", function()
	arena.fight()
	local short = stats.of((arena.tower("koromon", { x = 4, y = 6 })))
	local long = stats.of((arena.bench("greymon")))
	local path = field.layout().path
	test.equal({ short.range, long.range }, { 1, 3 })
	test.equal({ board.coverage(path, 4, 6, short.reach), board.coverage(path, 4, 6, long.reach) }, { 6, 17 })
end)

test.case("E4 one level", function()
	arena.open()
	for level, price in { [1] = 5, [10] = 50, [25] = 125, [35] = 175 } do
		test.equal(price_of("level_up", { tower = arena.bench("wargreymon", { level = level }) }), price)
	end
end)

test.case("E5 many levels", function()
	arena.open()
	for level, price in { [10] = 225, [20] = 950, [35] = 2975, [50] = 6125, [70] = 12075 } do
		test.equal(raise(arena.bench("wargreymon"), level), price)
	end
end)

test.case("E6 spawn prices", function()
	arena.open()
	test.equal(price_of("spawn", { x = 1, y = 1, stage = "rookie", attribute = "data" }), 450)
	test.equal(price_of("spawn", { x = 2, y = 1, stage = "champion", attribute = "free" }), 1600)
end)

test.case("E7 raising the starter", function()
	local starter = with_starter()
	local to_rookie = raise(starter, 10, "agumon")
	test.equal({ to_rookie, to_rookie + raise(starter, 20, "greymon") }, { 325, 1425 })
end)

test.case("E8 a Champion raised to Mega", function()
	arena.open()
	local entity, price = spawn_until("champion", "greymon")
	test.equal(price + raise(entity, 35, "metalgreymon") + raise(entity, 50, "wargreymon"), 10350)
end)

test.case("E9 the cap of a DP 3 Champion", function()
	test.equal(
		{ cap("greymon", 3, "in_training"), cap("greymon", 3, "rookie"), cap("greymon", 3, "champion") },
		{ 54, 49, 44 }
	)
end)

test.case("E10 the cap of a DP 10 Mega", function()
	test.equal(cap("wargreymon", 10, "champion"), 130)
end)

test.case("E11 a merge", function()
	arena.open()
	local entity, tower = arena.bench("greymon", { level = 25, dp = 2, origin = "in_training" })
	test.accept("merge", { tower = entity, sacrifice = arena.bench("greymon", { dp = 4, origin = "rookie" }) })
	test.equal({ tower.level, tower.dp, tower.origin, growth.level_cap(tower) }, { 25, 5, "rookie", 55 })
	test.equal(growth.stage_limit(tower).id, "ultimate")
end)

test.case("E12 who can merge", function()
	arena.open()
	local agumon, tower = arena.bench("agumon")
	test.refuse("attributes differ", "merge", { tower = agumon, sacrifice = arena.bench("gabumon") })
	test.refuse("In-Training", "merge", { tower = arena.bench("koromon"), sacrifice = arena.bench("koromon") })
	test.refuse("stages differ", "merge", { tower = agumon, sacrifice = arena.bench("greymon") })
	test.accept("merge", { tower = agumon, sacrifice = arena.bench("veemon") })
	test.equal({ tower.species, content.species[tower.species].attribute, tower.dp }, { "agumon", "vaccine", 1 })
end)

test.case("E13 Agumon at DP 3", function()
	arena.open()
	local entity, tower = arena.bench("agumon", { level = 20, dp = 3 })
	test.equal(evolution.offers("agumon", 3), { "geogreymon" })
	test.equal(price_of("digivolve", { tower = entity, to = "geogreymon" }), 150)
	test.equal({ tower.level, tower.dp, growth.level_cap(tower) }, { 1, 3, 49 })
end)

test.case("E14 holes in the windows", function()
	arena.open()
	test.equal(evolution.offers("garurumon", 5), { "weregarurumon" })
	test.refuse(
		"needs DP 4",
		"digivolve",
		{ tower = arena.bench("geogreymon", { level = 35, dp = 3 }), to = "rizegreymon" }
	)
	test.equal(evolution.offers("greymon", 8), { "skullgreymon" })
end)

test.case("E15 Omegamon", function()
	arena.open()
	local entity, tower = arena.bench("wargreymon", { level = 70, dp = 2, origin = "champion" })
	local partner = arena.bench("metalgarurumon", { level = 70, dp = 5, origin = "champion" })
	test.equal(price_of("fuse", { tower = entity, partner = partner }), 300)
	test.equal({ tower.species, tower.level, tower.dp, growth.level_cap(tower) }, { "omegamon", 1, 5, 140 })
end)

test.case("E16 selling a raised Greymon", function()
	arena.open()
	local entity = spawn_until("in_training", "koromon")
	raise(entity, 10, "agumon")
	raise(entity, 20, "greymon")
	raise(entity, 25)
	test.equal(world.need(entity, state.Tower).invested, 3025)
	test.equal(price_of("sell", { tower = entity }), -1512)
end)

test.case("E17 selling the starter", function()
	test.equal(price_of("sell", { tower = with_starter() }), 0)
	local starter = with_starter()
	raise(starter, 10)
	test.equal(price_of("sell", { tower = starter }), -112)
end)

test.case("E18 attributes", function()
	for species, expected in { pagumon = 43.2, koromon = 28.8, tsunomon = 21.6 } do
		arena.fight()
		local entity = arena.tower("greymon", { level = 30 })
		arena.enemy({ species = species })
		test.near(arena.hits()[1].damage, expected)
		test.near(stats.of(entity).attacks_per_second, 1.04)
	end
end)

test.case("E19 armour", function()
	for broken, expected in { [false] = 25.92, [true] = 31.104 } do
		arena.fight()
		arena.tower("greymon", { level = 30 })
		local tank = arena.enemy({ species = "pagumon", type = "tank" })
		if broken then
			statuses.apply(tank, "armor_break", { strength = 0.3 })
		end
		test.near(arena.hits()[1].damage, expected)
	end
end)

test.case("E20 the first kill", function()
	arena.fight()
	arena.tower("koromon")
	local entity = enemies.spawn(schedule.line_up(1)[1], arena.MIDDLE - 1.1)
	local enemy = world.need(entity, state.Enemy)
	test.near(enemy.max_health, 5)
	test.near(arena.hits()[1].damage, 3.06)
	test.equal(world.alive(entity), true)
	enemy.distance -= 1
	run.step(100)
	test.equal({ #test.heard("attacked"), world.alive(entity) }, { 1, false })
end)

test.case("E21 enemy health", function()
	arena.open()
	test.near(enemies.full_health({ species = "gotsumon", type = "tank" }, 8), 48.3333)
	test.near(enemies.full_health({ species = "garurumon", type = "standard" }, 16), 49.2)
	test.near(enemies.full_health({ species = "metalgreymon", type = "standard" }, 45), 260)
end)

test.case("E22 boss health", function()
	arena.open()
	for wave, health in { [10] = 110, [20] = 600, [50] = 1700, [80] = 18000, [100] = 54000 } do
		test.near(campaign.preview(wave).boss.health, health)
	end
end)

test.case("E23 one whole Burn", function()
	for health, expected in { [200] = 30, [54000] = 86.4 } do
		arena.fight()
		local greymon = arena.tower("greymon", { level = 30 })
		local _, enemy = arena.enemy({ health = health })
		run.step(1)
		towers.remove(greymon)
		local after_hit = enemy.health
		run.step(300)
		test.near(after_hit - enemy.health, expected)
	end
end, { ["species/greymon/chance"] = 1 })

test.case("E24 three hits", function()
	arena.fight()
	arena.tower("renamon", { level = 10 })
	local _, enemy = arena.enemy({ species = "tsunomon" })
	local hits = arena.hits()
	test.equal(#hits, 3)
	for _, hit in hits do
		test.near(hit.damage, 3.36)
	end
	test.near(enemy.max_health - enemy.health, 10.08)
end)

test.case("E25 attributes against wave 7", function()
	arena.open()
	local preview = campaign.preview(7)
	for attacker, expected in { virus = 1.2727, vaccine = 1.0909, data = 0.8864 } do
		local total = 0
		for defender, count in preview.attributes do
			total += count * damage.attribute_multiplier(attacker, defender)
		end
		test.near(total / preview.total, expected)
	end
end)

test.case("E26 early savings", function()
	run.start({ starter = "koromon" }, 1)
	local held = {}
	for wave = 1, 10 do
		arena.sweep_wave()
		held[wave] = state.run().digibytes
	end
	test.equal({ held[1], held[3], held[6], held[10] }, { 280, 455, 750, 1245 })
end)

test.case("E27 late rewards", function()
	test.equal(
		{ { pacing.rewards(51) }, { pacing.rewards(75) }, { pacing.rewards(100) } },
		{ { 220, 27 }, { 700, 87 }, { 1200, 150 } }
	)
end)

test.case("E28 wave sizes and pay", function()
	for wave, expected in { [15] = { 18, 219 }, [50] = { 32, 1250 }, [100] = { 52, 10500 } } do
		local pay = full_pay(wave)
		test.equal({ campaign.preview(wave).total, pay }, expected)
	end
end)

test.case("E29 all the DigiBytes of a run", function()
	run.start({ starter = "koromon" }, 1)
	local held = {}
	for wave = 1, 100 do
		arena.sweep_wave()
		held[wave] = state.run().digibytes
	end
	test.equal({ held[50], held[100], run.outcome() }, { 23243, 259148, "win" })
end)

test.case("E30 endless wave 150", function()
	arena.fight(150)
	local entity = enemies.spawn({ species = "omegamon", type = "standard" })
	local enemy = world.need(entity, state.Enemy)
	test.near(enemy.max_health, 6300)
	test.near(enemies.armor(entity), 0.35)
	test.near(arena.walked(enemy, 60), 1.8)
end)

test.case("E31 leaks on wave 30", function()
	arena.open(30)
	state.run().lives = 17
	arena.begin_wave()
	arena.stop_spawns()
	local line, before = schedule.line_up(30), state.run().digibytes
	for _, recruit in { line[1], line[2], line[#line - content.waves.wave_30.rearguard] } do
		enemies.spawn(recruit, 55.9)
	end
	run.step(60)
	test.equal({ state.run().cleared, state.run().lives, state.run().digibytes - before }, { 30, 13, 100 })
end)

test.case("E32 Angewomon's limit", function()
	arena.fight(44)
	state.run().lives = 15
	local _, angewomon = arena.tower("angewomon")
	arena.enemy({ health = 100000 })
	for _ = 1, 45 do
		angewomon.charge = 1
		test.equal(#arena.hits(), 1)
	end
	test.equal({ state.run().lives, state.run().heal_meter }, { 18, 0 })
end)
