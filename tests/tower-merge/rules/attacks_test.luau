-- Aiming, attack shapes, effects that change a hit, auras and healing.
local arena = require("./arena")
local enemies = require("@tower-merge/rules/enemies")
local field = require("@tower-merge/rules/field")
local random = require("@engine/random")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local stats = require("@tower-merge/rules/stats")
local test = require("@engine/test")
local world = require("@engine/world")

local MIDDLE = arena.MIDDLE

-- Puts enemies at offsets from the middle of the long straight, and returns each hit as { index, share }.
local function shares(species, priority, offsets)
	arena.fight()
	local tower = arena.tower(species)
	test.accept("set_priority", { tower = tower, priority = priority })
	local line, result = {}, {}
	for index, offset in offsets do
		line[index] = arena.enemy({ distance = MIDDLE + offset })
	end
	for index, hit in arena.hits() do
		result[index] =
			{ table.find(line, hit.enemy), math.round(hit.damage / stats.of(tower).damage / hit.multiplier * 100) }
	end
	return result
end

local function boost(species, recruit)
	arena.fight()
	local entity = arena.tower(species)
	arena.enemy(recruit)
	local hit = arena.hits()[1]
	return hit.damage / hit.multiplier / stats.of(entity).damage / (1 - enemies.armor(hit.enemy))
end

test.case("each priority picks its own enemy", function()
	local recruits = {
		first = { distance = MIDDLE + 3 },
		last = { distance = MIDDLE - 3 },
		strongest = { distance = MIDDLE + 1, health = 5000 },
		weakest = { distance = MIDDLE - 1, health = 500 },
		fastest = { distance = MIDDLE + 2, type = "speedster" },
		closest = { distance = MIDDLE },
		flying = { distance = MIDDLE - 2, type = "flying" },
	}
	for priority in recruits do
		arena.fight()
		test.accept("set_priority", { tower = arena.tower("tankmon"), priority = priority })
		local ids = {}
		for name, recruit in recruits do
			ids[name] = arena.enemy(recruit)
		end
		test.equal(arena.hits()[1].enemy, ids[priority], priority)
	end
end)

test.case("ties go to the enemy furthest along, then the oldest", function()
	test.equal(shares("tankmon", "strongest", { 0, 1, 1 }), { { 2, 100 } })
	test.equal(shares("tankmon", "flying", { 0, 1, -1 }), { { 2, 100 } })
end)

test.case("a tower attacks exactly when an enemy is within its range and a half", function()
	local generator = random.new(3)
	for _ = 1, 150 do
		arena.fight()
		local cell = random.pick(generator, field.layout().cells)
		local entity = arena.tower(random.pick(generator, { "koromon", "agumon", "tankmon" }), cell)
		local _, enemy = arena.enemy({ distance = random.fraction(generator) * 55 })
		local attacked = #arena.hits() > 0
		local x, y = field.point(enemy.distance)
		test.equal(
			attacked,
			math.sqrt((x - cell.x) * (x - cell.x) + (y - cell.y) * (y - cell.y)) <= stats.of(entity).range + 0.5
		)
	end
end)

test.case("an idle tower holds one attack, then keeps its rate", function()
	arena.fight()
	arena.tower("ophanimon", { level = 50 })
	run.step(300)
	local _, boss = arena.boss({}, MIDDLE - 3)
	boss.health = 1e6
	run.step(600)
	test.equal(#test.heard("attacked"), 1 + math.floor(10 * 0.7 * 1.5))
end, { ["species/ophanimon/attacks_per_second"] = 0.7 })

test.case("towers act in placement order and skip an enemy that is already dead", function()
	arena.fight()
	local older, newer = arena.tower("tankmon"), arena.tower("tankmon", { x = 6, y = 8 })
	test.accept("set_priority", { tower = older, priority = "first" })
	test.accept("set_priority", { tower = newer, priority = "first" })
	local front, back = arena.enemy({ distance = MIDDLE + 1, health = 1 }), arena.enemy()
	run.step(1)
	local attacks = test.heard("attacked")
	test.equal({ attacks[1].tower, attacks[1].hits[1].enemy, attacks[2].hits[1].enemy }, { older, front, back })
	test.equal({ world.need(older, state.Tower).kills, world.need(older, state.Tower).damage }, { 1, 1 })
end)

test.case("only long range or wings reach a flier, even by splash", function()
	for species, reaches in { agumon = false, salamon = true, demidevimon = true } do
		arena.fight()
		arena.tower(species)
		arena.enemy({ type = "flying" })
		test.equal(#arena.hits() > 0, reaches, species)
	end
	arena.fight()
	arena.tower("gomamon")
	arena.enemy({ type = "flying" })
	arena.enemy()
	test.equal(#arena.hits(), 1)
end)

test.case("an area hits others within half its width for half", function()
	test.equal(shares("ikkakumon", "closest", { 0, 1.4, -1.4, 1.6 }), { { 1, 100 }, { 2, 50 }, { 3, 50 } })
end)

test.case("a chain jumps to the nearest, weakening, and stops at a gap or its count", function()
	test.equal(shares("wizardmon", "first", { 2, 0.2, 1, -0.5 }), { { 1, 100 }, { 3, 60 }, { 2, 36 } })
	test.equal(shares("wizardmon", "first", { 2, 0.4 }), { { 1, 100 } })
end)

test.case("a piercing shot hits the next ones behind in full, and none ahead", function()
	test.equal(shares("centarumon", "closest", { 0, 0.6, -1.2, -0.7, -1.4 }), { { 1, 100 }, { 4, 100 }, { 3, 100 } })
	test.equal(shares("centarumon", "closest", { 0, -1.6 }), { { 1, 100 } })
end)

test.case("a multi-hit splits a slightly larger blow", function()
	test.equal(shares("gummymon", "first", { 0, -0.1 }), { { 1, 55 }, { 1, 55 } })
end)

test.case("Crit, Holy, Anti-Air and giant-slaying change the hit", function()
	test.near(boost("gatomon"), 2)
	test.near(boost("angemon", { species = "pagumon" }), 1.5)
	test.near(boost("angemon", { species = "tsunomon" }), 1)
	test.near(boost("unimon", { type = "flying" }), 2)
	test.near(boost("unimon"), 1)
	test.near(boost("dorugamon", { boss = { rank = "mini", abilities = {} } }), 1.5)
	test.near(boost("dorugamon"), 1)
end, { ["species/gatomon/chance"] = 1 })

test.case("a sure effect fires when the roll fails, and the others do not", function()
	test.near(boost("gatomon"), 1)
	test.near(boost("magnaangemon", { species = "pagumon" }), 1.5)
end, { ["species/gatomon/chance"] = 0, ["species/magnaangemon/chance"] = 0 })

test.case("an effect lands after the damage, so only the next hit gains from it", function()
	arena.fight()
	local _, tower = arena.tower("flamedramon")
	arena.enemy()
	test.equal(arena.hits()[1].boost, 1)
	tower.charge = 1
	test.near(arena.hits()[1].boost, 1.4)
end, { ["species/flamedramon/chance"] = 1 })

test.case("one roll decides for everyone hit, as often as its chance says", function()
	local successes = 0
	for seed = 1, 120 do
		arena.fight(1, seed)
		arena.tower("greymon")
		arena.enemy()
		arena.enemy()
		run.step(1)
		local burning = #test.heard("status_applied")
		test.equal(burning % 2, 0)
		successes += burning / 2
	end
	test.near(successes, 30, 12)
end)

test.case("Armor Pierce ignores its share of the armour", function()
	test.near(boost("tyrannomon", { type = "shielded" }), 0.7 / 0.4)
	test.near(boost("kuwagamon", { type = "shielded" }), 1 / 0.4)
end)

test.case("Execute kills below a fifth of full health, but never a boss", function()
	for _, case in { { 1900, false, false }, { 2200, false, true }, { 1900, true, true } } do
		arena.fight()
		arena.tower("magnaangemon")
		local entity, enemy =
			arena.enemy({ health = 10000, boss = if case[2] then { rank = "mini", abilities = {} } else nil })
		enemy.health = case[1]
		run.step(1)
		test.equal(world.alive(entity), case[3])
	end
end, { ["species/magnaangemon/chance"] = 1 })

test.case("Purge strips the bonuses of modifiers and leaves their drawbacks", function()
	arena.fight()
	arena.tower("chirinmon")
	local entity, enemy = arena.enemy({ type = "standard", modifiers = { "hasty", "armored", "giant" } })
	run.step(1)
	test.near(enemies.armor(entity), 0.1)
	test.near(arena.walked(enemy, 60), 1.2 * 0.8)
end, { ["species/chirinmon/chance"] = 1 })

test.case("auras reach the eight neighbours, and only the strongest of a kind counts", function()
	arena.fight()
	local near, tower = arena.tower("greymon", { x = 5, y = 10 })
	local far, bare = arena.tower("greymon", { x = 6, y = 12 }), stats.bare(tower)
	local seraphimon, angel = arena.tower("seraphimon", { x = 4, y = 9 })
	arena.tower("sakuyamon", { x = 6, y = 10 })
	arena.tower("grani", { x = 5, y = 9 })
	test.near(stats.of(near).damage, bare.damage * 1.3)
	test.near(stats.of(near).attacks_per_second, bare.attacks_per_second * 1.1)
	test.near(stats.of(near).range, bare.range * 1.15)
	test.near(stats.of(far).damage, bare.damage)
	test.near(stats.of(seraphimon).damage, stats.bare(angel).damage)
	test.accept("sell", { tower = seraphimon })
	arena.enemy()
	test.near(arena.hits()[1].damage, bare.damage * 1.2)
end)

test.case("a healing aura fills the meter each second, up to its limit", function()
	arena.fight()
	state.run().lives = 10
	arena.tower("sunflowmon")
	run.step(19 * 60)
	test.equal({ state.run().lives, state.run().heal_meter }, { 10, 95 })
	run.step(5 * 60)
	test.equal({ state.run().lives, state.run().heal_meter }, { 11, 0 })
end)

test.case("healing on a kill needs only a part in it", function()
	arena.fight()
	state.run().lives = 10
	arena.tower("magnadramon")
	local _, touched = arena.enemy()
	local _, untouched = arena.enemy({ distance = 0 })
	run.step(1)
	touched.health, untouched.health = 0, 0
	run.step(1)
	test.equal(state.run().heal_meter, 50)
end)

test.case("Mass Heal fires by itself after a minute, and never passes twenty lives", function()
	arena.fight()
	state.run().lives = 19
	arena.tower("mastemon")
	run.step(3599)
	test.equal(state.run().lives, 19)
	run.step(1)
	test.equal({ state.run().lives, state.run().heal_meter }, { 20, 0 })
end)

test.case("all towers together restore four lives a wave, and nothing at full lives", function()
	arena.fight()
	for _ = 1, 5 do
		arena.bench("lotosmon")
	end
	run.step(60)
	test.equal(state.run().heal_meter, 0)
	state.run().lives = 5
	run.step(12 * 60)
	test.equal(state.run().lives, 9)
	arena.stop_spawns()
	run.step(1)
	arena.begin_wave()
	run.step(2 * 60)
	test.equal(state.run().lives, 10, "the next wave has a fresh limit")
end)
