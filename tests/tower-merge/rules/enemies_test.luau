-- Enemy types, modifiers and boss abilities.
local arena = require("./arena")
local board = require("@tower-merge/queries/board")
local enemies = require("@tower-merge/rules/enemies")
local pacing = require("@tower-merge/rules/pacing")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local stats = require("@tower-merge/rules/stats")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local world = require("@engine/world")

local function expect_build(recruit, speed, health, armor)
	arena.fight(5)
	recruit.species = "agumon"
	local entity = enemies.spawn(recruit)
	local enemy = world.need(entity, state.Enemy)
	test.near(arena.walked(enemy, 60), 1.2 * speed)
	test.near(enemy.max_health, pacing.health(5) * health)
	test.near(enemies.armor(entity), armor)
end

-- Runs up to the tick before a boss first uses an ability, and checks that it has not yet.
local function on_the_brink(ability, seconds, distance)
	arena.fight()
	local entity, boss = arena.boss({ ability }, distance or 0)
	run.step(seconds * 60 - 1)
	test.equal(#test.heard("ability_used"), 0)
	test.near(board.timers(entity)[1].seconds, 1 / 60)
	return entity, boss
end

local TYPES = {
	swarm = { 1.3, 0.5, 0 },
	standard = { 1, 1, 0.1 },
	tank = { 0.6, 2.5, 0.4 },
	speedster = { 2, 0.4, 0 },
	flying = { 1.2, 0.8, 0 },
	regen = { 0.8, 1.5, 0.1 },
	shielded = { 0.9, 1, 0.6 },
	splitter = { 1, 0.8, 0 },
}

local MODIFIERS = {
	enraged = { 1.5, 1, 0.1 },
	armored = { 1, 1, 0.4 },
	hasty = { 2, 0.7, 0.1 },
	vampiric = { 1, 1, 0.1 },
	giant = { 0.8, 3, 0.1 },
}

test.case("each type, modifier and boss rank has its speed, health and armour", function()
	for id, numbers in TYPES do
		expect_build({ type = id }, table.unpack(numbers))
	end
	for id, numbers in MODIFIERS do
		expect_build({ modifiers = { id } }, table.unpack(numbers))
	end
	expect_build({ boss = { rank = "mini", abilities = {} } }, 0.4, 5, 0.2)
	expect_build({ boss = { rank = "phase", abilities = {} } }, 0.4, 15, 0.35)
	expect_build({ boss = { rank = "final", abilities = {} } }, 0.4, 30, 0.5)
end)

test.case("a Regen enemy heals 2% a second, up to full", function()
	arena.fight()
	local _, enemy = arena.enemy({ type = "regen" })
	enemy.health = 970
	run.step(60)
	test.near(enemy.health, 990)
	run.step(60)
	test.equal(enemy.health, 1000)
end)

test.case("a Splitter leaves two copies that do not split, pay nothing and cost a life each", function()
	arena.fight()
	local entity, enemy = arena.enemy({ type = "splitter", modifiers = { "armored" } })
	statuses.apply(entity, "slow", { strength = 0.3 })
	enemy.health = 0
	run.step(1)
	local copies, held = world.ids(state.Enemy), state.run().digibytes
	local first, second = world.need(copies[1], state.Enemy), world.need(copies[2], state.Enemy)
	test.equal({ #copies, first.max_health, first.modifiers, #statuses.list(copies[1]) }, { 2, 400, { "armored" }, 0 })
	first.health, second.distance = 0, 56
	run.step(1)
	test.equal({ world.count(state.Enemy), state.run().digibytes, state.run().lives }, { 0, held, 19 })
end)

test.case("an Enraged enemy shakes off hard control sooner", function()
	arena.fight()
	local entity, enemy = arena.enemy({ modifiers = { "enraged" } })
	statuses.apply(entity, "stun", {})
	test.equal(arena.walked(enemy, 45), 0)
	test.equal(arena.walked(enemy, 1) > 0, true)
end)

test.case("a Vampiric enemy heals when another dies beside it", function()
	arena.fight()
	local _, vampire = arena.enemy({ modifiers = { "vampiric" } })
	local _, near = arena.enemy({ distance = arena.MIDDLE + 1.4 })
	local _, far = arena.enemy({ distance = arena.MIDDLE - 1.6 })
	vampire.health, near.health, far.health = 500, 0, 0
	run.step(1)
	test.near(vampire.health, 600)
end)

test.case("an enemy killed on the doorstep costs no life", function()
	arena.fight()
	arena.tower("agumon", { x = 8, y = 14 })
	arena.enemy({ distance = 55.999, health = 1 })
	run.step(1)
	test.equal({ state.run().lives, state.tally().kills }, { 20, 1 })
end)

test.case("Charge doubles speed for three seconds, every twelve, even if the boss was held", function()
	local entity, boss = on_the_brink("charge", 12)
	test.near(arena.walked(boss, 180), 2 * 3 * 0.48)
	run.step(1)
	test.near(arena.walked(boss, 60), 0.48)
	statuses.apply(entity, "root", {})
	run.events()
	run.step(1440 - world.tick())
	test.equal(#test.heard("ability_used"), 1)
end)

test.case("Shield stops hits, pulses and new statuses for three seconds", function()
	local entity, boss = on_the_brink("shield", 18, 12)
	statuses.apply(entity, "burn", { strength = 0.05 })
	run.step(1)
	arena.tower("tankmon")
	test.equal(statuses.apply(entity, "slow", { strength = 0.3 }), false)
	run.step(179)
	test.equal({ boss.health, #test.heard("attacked") > 0 }, { 1000, true })
	run.step(120)
	test.equal(boss.health < 1000, true)
end)

test.case("Regenerate heals a tenth over three seconds", function()
	local _, boss = on_the_brink("regenerate", 25)
	boss.health = 500
	run.step(91)
	test.near(boss.health, 550)
	run.step(200)
	test.near(boss.health, 600)
end)

test.case("Burrow hides a boss for two seconds and brings it up three tiles on, short of the base", function()
	local _, boss = on_the_brink("burrow", 20, 12)
	run.step(1)
	arena.tower("tankmon")
	test.equal({ arena.walked(boss, 119), #test.heard("attacked") }, { 0, 0 })
	test.near(arena.walked(boss, 1), 3)
	test.equal(#test.heard("attacked"), 1)
	local _, late = on_the_brink("burrow", 20, 44)
	run.step(121)
	test.near(late.distance, 55)
end)

test.case("Aura of Haste speeds the others within two tiles", function()
	arena.fight()
	local _, boss = arena.boss({ "haste" })
	local _, near = arena.enemy({ type = "tank", distance = arena.MIDDLE - 1 })
	local _, far = arena.enemy({ type = "tank", distance = arena.MIDDLE + 3 })
	run.step(6)
	test.near(arena.walked(near, 60), 0.72 * 1.3)
	test.near(arena.walked(far, 60), 0.72)
	test.near(arena.walked(boss, 60), 0.48)
end)

test.case("Roar stops every tower for two seconds", function()
	on_the_brink("roar", 15, 14)
	arena.tower("tankmon")
	arena.tower("tankmon", { x = 6, y = 8 })
	run.step(120)
	test.equal(#test.heard("attacked"), 0)
	run.step(1)
	test.equal(#test.heard("attacked"), 2)
end)

test.case("Corrupt stops one tower for five seconds, and copes with there being none", function()
	on_the_brink("corrupt", 20, 11)
	arena.tower("tankmon")
	arena.tower("tankmon", { x = 6, y = 8 })
	run.step(300)
	local idle = 0
	for _, tower in world.query(state.Tower) do
		idle += if tower.damage == 0 then 1 else 0
	end
	test.equal(idle, 1)
	on_the_brink("corrupt", 20)
	run.step(1)
	test.equal(#test.heard("ability_used"), 1)
end)

test.case("Summon calls three to five Swarm minions to the boss", function()
	local _, boss = on_the_brink("summon", 20)
	run.step(1)
	local minions = test.heard("enemy_entered")
	test.near(#minions, 4, 1)
	for _, minion in minions do
		test.equal({ minion.type, minion.offspring }, { "swarm", true })
		test.near(world.need(minion.enemy, state.Enemy).distance, boss.distance, 0.05)
	end
end)

test.case("EMP Pulse halves attack speed for four seconds", function()
	on_the_brink("emp", 25)
	local entity, tower = arena.tower("koromon")
	local usual = stats.bare(tower).attacks_per_second
	tower.charge = 0
	run.step(60)
	test.near(tower.charge, usual / 2)
	run.step(180)
	test.near(stats.of(entity).attacks_per_second, usual / 2)
	run.step(1)
	test.near(stats.of(entity).attacks_per_second, usual)
end)

test.case("Fog of War cuts range by 30% for five seconds", function()
	local _, boss = on_the_brink("fog", 30)
	local entity = arena.tower("tankmon", { x = 6, y = 12 })
	boss.distance = arena.MIDDLE
	test.equal(#arena.hits(), 0)
	test.near(stats.of(entity).range, 2.8)
	run.step(300)
	test.near(stats.of(entity).range, 4)
end)
