-- The numbers that the design fixes, held on the shipped content so that tuning cannot move them. Those of statuses,
-- enemy types and boss abilities are held by statuses_test and enemies_test.
local arena = require("./arena")
local campaign = require("@tower-merge/queries/campaign")
local catalog = require("@engine/content")
local content = require("@tower-merge/content")
local enemies = require("@tower-merge/rules/enemies")
local field = require("@tower-merge/rules/field")
local forms = require("@tower-merge/queries/forms")
local pacing = require("@tower-merge/rules/pacing")
local quotes = require("@tower-merge/queries/quotes")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local world = require("@engine/world")

local function cost(name, args)
	local before = state.run().digibytes
	test.accept(name, args)
	return before - state.run().digibytes
end

local function form(species, dp, origin)
	return { species = species, level = 1, dp = dp, origin = origin or content.species[species].stage }
end

local function head_count(wave)
	local counts = {}
	for _, group in campaign.preview(wave).groups do
		counts[`{group.species} {group.type}`] = group.count
	end
	return counts
end

test.case("a run opens with 200 DigiBytes, 20 lives, one free tower and 100 waves ahead", function()
	run.start({ starter = "koromon" }, 1)
	local opening = state.run()
	test.equal({ opening.digibytes, opening.lives, world.count(state.Tower), campaign.last_wave }, { 200, 20, 1, 100 })
end)

test.case("the eight starters have their attributes, families and lines", function()
	local found = {}
	for index, id in content.tuning.starters do
		local species, rookie = content.species[id], forms.offers(id, 0)[1]
		found[index] = table.concat({ id, species.attribute, species.family, rookie, forms.offers(rookie, 0)[1] }, " ")
	end
	test.equal(found, {
		"koromon vaccine dragons_roar agumon greymon",
		"tsunomon data nature_spirits gabumon garurumon",
		"tokomon vaccine virus_busters patamon angemon",
		"gigimon virus dragons_roar guilmon growlmon",
		"tanemon data jungle_troopers palmon togemon",
		"demiveemon free dragons_roar veemon exveemon",
		"pagumon virus nightmare_soldiers demidevimon devimon",
		"viximon data nature_spirits renamon kyubimon",
	})
end)

test.case("the map is 8 by 18, with 87 tower cells and a path of 57 through its corners", function()
	arena.open()
	test.equal(
		{ content.map.width, content.map.height, #field.layout().cells, #field.layout().path },
		{ 8, 18, 87, 57 }
	)
	local corners = {}
	for index, corner in content.map.path do
		corners[index] = `{corner.x},{corner.y}`
	end
	test.equal(table.concat(corners, " "), "1,2 3,2 3,5 2,5 2,7 5,7 5,3 7,3 7,13 3,13 3,9 1,9 1,18 4,18 4,15 8,15")
end)

test.case("the path takes 45 to 50 seconds, 22 to 25 for a Speedster and 75 to 83 for a Tank", function()
	for kind, span in { standard = { 45, 50 }, speedster = { 22, 25 }, tank = { 75, 83 } } do
		arena.fight()
		local entity = arena.enemy({ type = kind, distance = 0 })
		run.step(span[1] * 60)
		test.equal(world.alive(entity), true, kind)
		run.step((span[2] - span[1]) * 60)
		test.equal(world.alive(entity), false, kind)
	end
end)

test.case("a spawn costs 100, 300 or 800: half as much again by attribute, and double for Free", function()
	local prices = { in_training = { 100, 150, 200 }, rookie = { 300, 450, 600 }, champion = { 800, 1200, 1600 } }
	test.equal(quotes.stages_on_sale, { "in_training", "rookie", "champion" })
	for stage, price in prices do
		arena.open()
		test.equal(cost("spawn", { x = 1, y = 1, stage = stage }), price[1])
		for index, attribute in { "vaccine", "data", "virus" } do
			test.equal(cost("spawn", { x = 1 + index, y = 1, stage = stage, attribute = attribute }), price[2])
		end
		test.equal(cost("spawn", { x = 5, y = 1, stage = stage, attribute = "free" }), price[3])
	end
end)

test.case("a level costs five times the current one, and adds 2% damage and 1% speed", function()
	arena.open()
	local entity, tower = arena.bench("wargreymon")
	local base = content.species.wargreymon
	for level = 1, 69 do
		test.near(forms.stats(tower).damage, base.damage * (1 + 0.02 * level))
		test.near(forms.stats(tower).attacks_per_second, base.attacks_per_second * (1 + 0.01 * level))
		test.equal(cost("level_up", { tower = entity }), 5 * level)
	end
end)

test.case("digivolving takes level 10, 20, 35 or 50, and 100, 150, 200 or 250 DigiBytes", function()
	local steps = { { "koromon", 10, 100 }, { "agumon", 20, 150 }, { "greymon", 35, 200 }, { "metalgreymon", 50, 250 } }
	arena.open()
	for _, step in steps do
		local entity, tower = arena.bench(step[1], { level = step[2] - 1 })
		local order = { tower = entity, to = forms.offers(step[1], 0)[1] }
		test.refuse(`Lv {step[2]}`, "digivolve", order)
		test.accept("level_up", { tower = entity })
		test.equal({ cost("digivolve", order), tower.level }, { step[3], 1 })
	end
end)

test.case("each stage has its level cap at DP 0, 5 and 10", function()
	local caps = {
		koromon = { 10, 15, 20 },
		agumon = { 20, 30, 40 },
		greymon = { 35, 50, 65 },
		metalgreymon = { 50, 70, 90 },
		wargreymon = { 70, 95, 120 },
		omegamon = { 100, 125, 150 },
	}
	for species, expected in caps do
		for index, dp in { 0, 5, 10 } do
			test.equal(forms.level_cap(form(species, dp)), expected[index], species)
		end
	end
end)

test.case("an Origin reaches two stages up, and adds five levels for each stage climbed", function()
	local origins = { in_training = { "champion", 45 }, rookie = { "ultimate", 40 }, champion = { "mega", 35 } }
	for origin, expected in origins do
		local greymon = form("greymon", 0, origin)
		test.equal({ forms.stage_limit(greymon).id, forms.level_cap(greymon) }, expected)
	end
end)

test.case("Rookies to Megas merge, for the higher DP plus one", function()
	arena.open()
	for _, species in { "agumon", "greymon", "metalgreymon", "wargreymon" } do
		local entity, tower = arena.bench(species, { dp = 2 })
		test.accept("merge", { tower = entity, sacrifice = arena.bench(species, { dp = 4 }) })
		test.equal(tower.dp, 5)
	end
	test.refuse("cannot merge", "merge", { tower = arena.bench("koromon"), sacrifice = arena.bench("koromon") })
end)

test.case("a sale pays back half of the spawn, the levels and the fees", function()
	arena.open()
	local paid = cost("spawn", { x = 1, y = 1, stage = "rookie" })
	local entity = field.tower_at(1, 1)
	paid += cost("level_up", { tower = entity, levels = 19 })
	paid += cost("digivolve", { tower = entity, to = forms.offers(world.need(entity, state.Tower).species, 0)[1] })
	test.equal({ paid, cost("sell", { tower = entity }) }, { 1400, -700 })
end)

test.case("attributes deal 1.5 one way round the triangle and 0.75 the other, and Free is neutral", function()
	local rows = {
		vaccine = { 1, 0.75, 1.5, 1 },
		data = { 1.5, 1, 0.75, 1 },
		virus = { 0.75, 1.5, 1, 1 },
		free = { 1, 1, 1, 1 },
	}
	for attacker, row in rows do
		for index, defender in { "vaccine", "data", "virus", "free" } do
			test.equal(forms.attribute_multiplier(attacker, defender), row[index], `{attacker} on {defender}`)
		end
	end
end)

test.case("the drawn evolution trees have their DP windows", function()
	local trees = {
		agumon = { greymon = "0-2", geogreymon = "3-4", tyrannomon = "5-6", darktyrannomon = "7-" },
		greymon = { metalgreymon = "0-3", rizegreymon = "4-6", skullgreymon = "7-9", mastertyrannomon = "10-" },
		geogreymon = { rizegreymon = "4-6" },
		tyrannomon = { mastertyrannomon = "7-" },
		darktyrannomon = { metaltyrannomon = "7-" },
		metalgreymon = { wargreymon = "0-5", shinegreymon = "6-8", victorygreymon = "9-11", blackwargreymon = "12-" },
		gabumon = { garurumon = "0-2", gururumon = "3-4", blackgarurumon = "5-" },
		garurumon = { weregarurumon = "0-3", shadowweregarurumon = "7-" },
		weregarurumon = { metalgarurumon = "0-5", cresgarurumon = "9-" },
		patamon = { angemon = "0-2", unimon = "3-4", gatomon = "5-" },
		angemon = { magnaangemon = "0-3" },
		magnaangemon = { seraphimon = "0-5" },
		gatomon = { angewomon = "0-3" },
		angewomon = { ophanimon = "0-5" },
	}
	for from, expected in trees do
		local windows = {}
		for _, path in content.species[from].paths do
			windows[path.to] = if expected[path.to] then `{path.min_dp}-{path.max_dp or ""}` else nil
		end
		test.equal(windows, expected, from)
	end
end)

test.case("the seven named DNA pairs give their Ultras", function()
	local recipes = {
		omegamon = { "wargreymon", "metalgarurumon" },
		omegamon_zwart = { "blackwargreymon", "blackmetalgarurumon" },
		mastemon = { "angewomon", "ladydevimon" },
		imperialdramon_pm = { "imperialdramon_fm", "omegamon" },
		gallantmon_cm = { "gallantmon", "grani" },
		susanoomon = { "seraphimon", "ophanimon" },
		alphamon_ouryuken = { "alphamon", "ouryumon" },
	}
	for result, parents in recipes do
		test.equal(quotes.fusion_result(form(parents[1], 0), form(parents[2], 0)).species, result)
	end
end)

test.case("the Ultras' specials have their chances, and Mastemon deals double to Virus", function()
	local species = content.species
	test.equal(
		{ species.omegamon.chance, species.omegamon_zwart.chance, species.imperialdramon_pm.chance },
		{ 0.3, 0.5, 0.5 }
	)
	arena.fight()
	arena.tower("mastemon")
	arena.enemy({ species = "pagumon" })
	test.equal(arena.hits()[1].boost, 2)
end)

test.case("Greymon and GeoGreymon have their figures, and Greymon at Lv 30 deals 43.2 to a Virus", function()
	for id, expected in { greymon = { 18, 0.8, 3, 0.25, 2 }, geogreymon = { 22, 0.7, 2.5, 0.3, 2 } } do
		local species = content.species[id]
		test.equal(
			{ species.damage, species.attacks_per_second, species.range, species.chance, species.shape.size },
			expected
		)
	end
	arena.fight()
	arena.tower("greymon", { level = 30 })
	arena.enemy({ species = "pagumon" })
	test.near(arena.hits()[1].damage, 43.2)
end)

test.case("the priorities cycle in order, and fliers, splashers, slowers and assassins start on theirs", function()
	test.equal(catalog.ids("priorities"), { "first", "last", "strongest", "weakest", "fastest", "closest", "flying" })
	local defaults = {
		first = { "greymon", "garurumon", "angewomon", "magnadramon" },
		flying = { "aquilamon", "birdramon", "angemon" },
		strongest = { "zudomon", "metalgreymon" },
		fastest = { "gabumon", "seadramon" },
		weakest = { "magnaangemon", "beelzemon" },
	}
	for priority, ids in defaults do
		for _, id in ids do
			test.equal(forms.stats(form(id, 0)).priority, priority, id)
		end
	end
end)

test.case("the healers restore lives at their rates, up to their limits for a wave", function()
	-- Hundredths of a life after one second, and the lives restored in a long wave.
	local healers = { sunflowmon = { 5, 1 }, lotosmon = { 10, 2 }, magnadramon = { 5, 4 }, mastemon = { 0, 2 } }
	for species, expected in healers do
		arena.fight()
		state.run().lives = 10
		arena.tower(species)
		run.step(60)
		local rate = state.run().heal_meter
		run.step(125 * 60)
		test.equal({ rate, state.run().lives - 10 }, expected, species)
	end
	arena.fight()
	state.run().lives = 10
	arena.tower("angewomon")
	arena.enemy()
	run.step(1)
	test.equal({ state.run().heal_meter, content.species.angewomon.heal_limit }, { 10, 3 })
end)

test.case("waves pay by tens up to wave 50, and then a tenth more with each", function()
	for band, pay in { { 50, 5 }, { 75, 8 }, { 100, 12 }, { 150, 18 }, { 200, 25 } } do
		for wave = band * 10 - 9, band * 10 do
			test.equal({ pacing.rewards(wave) }, pay, `wave {wave}`)
		end
	end
	test.equal({ { pacing.rewards(51) }, { pacing.rewards(60) } }, { { 220, 27 }, { 400, 50 } })
end)

test.case("a player who spends nothing holds the stated DigiBytes after each of the first six waves", function()
	run.start({ starter = "koromon" }, 1)
	for _, held in { 280, 365, 455, 550, 650, 750 } do
		arena.sweep_wave()
		test.equal(state.run().digibytes, held)
	end
end)

test.case("a leak costs one life and a boss three, and every tenth wave grants one", function()
	arena.fight()
	arena.enemy({ distance = 56 })
	run.step(1)
	test.equal(state.run().lives, 19)
	arena.boss({}, 56)
	run.step(1)
	test.equal(state.run().lives, 16)
	for wave, lives in { [9] = 5, [10] = 6, [11] = 5, [20] = 6 } do
		arena.open(wave)
		state.run().lives = 5
		arena.sweep_wave()
		test.equal(state.run().lives, lives, `wave {wave}`)
	end
end)

test.case("the teaching waves hold their enemies", function()
	arena.open()
	test.equal(head_count(1), { ["koromon swarm"] = 6 })
	test.equal(head_count(2), { ["tsunomon swarm"] = 4, ["tokomon swarm"] = 3 })
	test.equal(head_count(3), { ["pagumon swarm"] = 6, ["agumon standard"] = 2 })
	test.equal(head_count(4), { ["gigimon standard"] = 6, ["gabumon standard"] = 3 })
	test.equal(campaign.preview(5).stages, { in_training = 5, rookie = 5 })
	test.equal(head_count(6), { ["agumon standard"] = 4, ["gabumon standard"] = 3, ["goblimon standard"] = 3 })
	test.equal(head_count(7), { ["elecmon standard"] = 6, ["impmon speedster"] = 2, ["gazimon swarm"] = 3 })
	test.equal(
		{ campaign.preview(8).total, head_count(8)["patamon flying"], head_count(8)["gotsumon tank"] },
		{ 12, 2, 2 }
	)
	test.equal({ campaign.preview(9).stages, campaign.preview(10).stages }, { { rookie = 14 }, { rookie = 12 } })
	test.equal(head_count(11)["guilmon tank"] + head_count(11)["gotsumon tank"] >= 4, true)
	test.equal(head_count(13)["patamon flying"] + head_count(13)["biyomon flying"] >= 4, true)
	test.equal(campaign.preview(16).stages, { rookie = 12, champion = 4 })
	test.equal(head_count(26)["bakemon swarm"], 10)
end)

test.case("a phase lasts twenty waves, from Rookie to Ultra", function()
	for index, stage in { "rookie", "champion", "ultimate", "mega", "ultra" } do
		test.equal({ pacing.phase(index * 20 - 19).stage, pacing.phase(index * 20).stage }, { stage, stage })
	end
end)

test.case("every tenth wave has its boss, with its abilities and 5, 15 or 30 times its normal health", function()
	local bosses = {
		{ "greymon", 5, { "charge" } },
		{ "myotismon", 15, { "corrupt", "summon" } },
		{ "devimon", 5, { "corrupt" } },
		{ "venommyotismon", 15, { "roar", "regenerate" } },
		{ "skullgreymon", 5, { "roar" } },
		{ "piedmon", 15, { "fog", "corrupt" } },
		{ "machinedramon", 5, { "emp" } },
		{ "omegamon", 15, { "shield", "charge" } },
		{ "omegamon_zwart", 5, { "shield", "summon" } },
		{ "apocalymon", 30, { "roar", "summon", "regenerate" } },
	}
	arena.open()
	for index, expected in bosses do
		local boss = campaign.preview(index * 10).boss
		test.equal({ boss.species, boss.abilities }, { expected[1], expected[3] })
		test.near(boss.health, pacing.health(index * 10) * expected[2])
		test.equal(content.waves[`wave_{index * 10}`].health, 1, "its escort has the normal health")
	end
end)

test.case("each endless wave adds 5% health, half a point of armour and 1% speed, up to half as fast again", function()
	arena.fight(100)
	local _, usual = arena.enemy({ type = "standard", distance = 0 })
	local pace = arena.walked(usual, 60)
	for wave, expected in { [120] = { 2, 0.1, 1.2 }, [150] = { 3.5, 0.25, 1.5 }, [180] = { 5, 0.4, 1.5 } } do
		arena.fight(wave)
		local entity = enemies.spawn({ species = "omegamon", type = "standard" })
		local enemy = world.need(entity, state.Enemy)
		test.near(enemy.max_health, pacing.health(100) * expected[1])
		test.near(enemies.armor(entity), content.enemy_types.standard.armor + expected[2])
		test.near(arena.walked(enemy, 60), pace * expected[3])
	end
end)

test.case("endless bosses are Megas, Ultras and Apocalymon, and badges come every 25 waves from 125", function()
	arena.open()
	test.equal(content.enemies[campaign.preview(110).boss.species].stage, "mega")
	test.equal(content.enemies[campaign.preview(120).boss.species].stage, "ultra")
	test.equal(campaign.preview(150).boss.species, "apocalymon")
	local badges = {}
	for _, badge in content.endless.badges do
		badges[badge.name] = badge.wave
	end
	test.equal(badges, { Bronze = 125, Silver = 150, Gold = 175, Platinum = 200 })
end)

test.case("the settings start as stated, and the speeds are 1, 1.5 and 2", function()
	local starts = {
		master_volume = 0.8,
		music_volume = 0.7,
		effects_volume = 1,
		ui_sounds = true,
		fullscreen = true,
		vsync = true,
		show_fps = false,
		screen_shake = true,
		game_speed = "1",
		auto_pause = true,
		damage_numbers = true,
		health_bars = "all",
		range_indicators = true,
		tooltips = true,
		confirm_merge = true,
		confirm_digivolve = true,
		show_tutorial = true,
		color_blind = "none",
		reduced_motion = false,
	}
	for id, start in starts do
		test.equal(content.settings[id].start, start, id)
	end
	local speeds = {}
	for index, option in content.settings.game_speed.options do
		speeds[index] = tonumber(option.id)
	end
	test.equal(speeds, { 1, 1.5, 2 })
end)

test.case("the starters have their specialties", function()
	local found = {}
	for index, id in content.tuning.starters do
		found[index] = content.species[id].role
	end
	test.equal(found, {
		"Fire DPS",
		"Ice Control",
		"Holy Support",
		"Fire Tank",
		"Poison/Nature",
		"Versatile",
		"Dark Debuff",
		"Magic Multi-hit",
	})
end)

test.case("the attributes and the interface have their colours", function()
	for id, color in { vaccine = "#ffd700", data = "#4a90d9", virus = "#9b59b6", free = "#e0e0e0" } do
		test.equal(content.look.attributes[id].color, color, id)
	end
	local palette = {
		panel = "#1a1a2e",
		edge = "#4a90d9",
		text = "#ffffff",
		dim = "#b0b0b0",
		button = "#3498db",
		hover = "#5dade2",
		disabled = "#7f8c8d",
		primary = "#27ae60",
		warning = "#f39c12",
		danger = "#e74c3c",
		money = "#f1c40f",
		life = "#e74c3c",
	}
	for name, color in palette do
		test.equal(content.themes.tower_merge.colors[name], color, name)
	end
end)
