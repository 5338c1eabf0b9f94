-- What each status does, how repeats stack, and the limits on hard control.
local arena = require("./arena")
local content = require("@tower-merge/content")
local enemies = require("@tower-merge/rules/enemies")
local run = require("@engine/run")
local statuses = require("@engine/statuses")
local test = require("@engine/test")

local function afflict(entity, id, strength)
	return statuses.apply(entity, id, { strength = strength or content.statuses[id].strength })
end

local function victim(id, recruit)
	arena.fight()
	local entity, enemy = arena.enemy(recruit or { type = "standard" })
	afflict(entity, id)
	return entity, enemy
end

for id, pulses in { burn = { 3, 50 }, bleed = { 3, 50 }, poison = { 5, 30 } } do
	test.case(`{id} pulses once a second, through armour`, function()
		local _, enemy = victim(id, { type = "shielded" })
		run.step(59)
		test.equal(enemy.health, 1000)
		run.step(1)
		test.near(enemy.health, 1000 - pulses[2])
		run.step(400)
		test.near(enemy.health, 1000 - pulses[1] * pulses[2])
	end)
end

test.case("Burn and Bleed run side by side", function()
	local entity, enemy = victim("burn")
	afflict(entity, "bleed")
	run.step(60)
	test.near(enemy.health, 900)
end)

test.case("Poison halves healing", function()
	local _, enemy = victim("poison", { type = "regen" })
	enemy.health = 500
	run.step(30)
	test.near(enemy.health, 505)
end)

test.case("a repeat renews the duration and leaves the pulse clock", function()
	local entity, enemy = victim("burn")
	run.step(50)
	afflict(entity, "burn")
	run.step(10)
	test.near(enemy.health, 950)
	run.step(169)
	test.equal(#statuses.list(entity), 1)
	run.step(1)
	test.equal(#statuses.list(entity), 0)
end)

test.case("Slow takes 30% for three seconds; a repeat keeps the stronger, up to half", function()
	local entity, enemy = victim("slow")
	test.near(arena.walked(enemy, 180), 3.6 * 0.7)
	test.near(arena.walked(enemy, 60), 1.2)
	afflict(entity, "slow", 0.9)
	afflict(entity, "slow", 0.1)
	test.near(arena.walked(enemy, 60), 0.6)
end)

test.case("Armor Break takes its share of the capped armour for five seconds", function()
	local entity = victim("armor_break", { type = "shielded", modifiers = { "armored", "armored" } })
	run.step(299)
	test.near(enemies.armor(entity), 0.9 * 0.7)
	run.step(1)
	test.near(enemies.armor(entity), 0.9)
end)

for id, ticks in { stun = 60, root = 120, confuse = 120 } do
	test.case(`{id} holds an enemy still, and a boss for half as long`, function()
		local _, enemy = victim(id)
		test.equal(arena.walked(enemy, ticks), 0)
		test.near(arena.walked(enemy, 60), 1.2)
		local _, boss = victim(id, { boss = { rank = "mini", abilities = {} } })
		test.equal(arena.walked(boss, ticks / 2), 0)
		test.near(arena.walked(boss, 60), 0.48)
	end)
end

test.case("Freeze holds for two seconds, then slows by half for three", function()
	local _, enemy = victim("freeze")
	test.equal(arena.walked(enemy, 120), 0)
	test.near(arena.walked(enemy, 180), 1.8)
	test.near(arena.walked(enemy, 60), 1.2)
end)

test.case("Fear sends an enemy back, once in its life and never past the spawn", function()
	local entity, enemy = victim("fear")
	test.near(arena.walked(enemy, 180), -3.6)
	run.step(200)
	test.equal(afflict(entity, "fear"), false)
	local _, newcomer = victim("fear", { distance = 1 })
	run.step(180)
	test.equal(newcomer.distance, 0)
end)

test.case("Knockback moves an enemy half a tile at once", function()
	local _, enemy = victim("knockback")
	test.near(enemy.distance, arena.MIDDLE - 0.5)
end)

test.case("Fear and Knockback do nothing to a boss", function()
	for _, id in { "fear", "knockback" } do
		local _, boss = victim(id, { boss = { rank = "mini", abilities = {} } })
		run.step(60)
		test.near(boss.distance, arena.MIDDLE + 0.48)
	end
end)

test.case("no hard control lands during one or for three seconds after, but a Slow does", function()
	local entity = victim("stun")
	test.equal({ afflict(entity, "root"), afflict(entity, "stun"), afflict(entity, "slow") }, { false, false, true })
	run.step(240)
	test.equal(afflict(entity, "knockback"), false)
	run.step(1)
	test.equal(afflict(entity, "root"), true)
end)
