local arena = require("./arena")
local data = require("@engine/data")
local effects = require("@engine/effects")
local events = require("@engine/events")
local game = require("@engine/game")
local run = require("@engine/run")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local world = require("@engine/world")

local Unit = world.component("Unit", { hp = 100, max_hp = 100, x = 0, y = 0, tags = {}, effects = {} })

local STATUSES = {
	burn = { pulse_ticks = 60, effects = { { when = "pulse", op = "scorch", amount = 0.05 } } },
	shield = { effects = { { when = "struck", op = "absorb" } } },
	slow = { effects = { { when = "active", op = "mul", stat = "speed" } } },
}

effects.trigger("turn", "A turn passes.")
effects.trigger("struck", "A hit is about to land.")
effects.condition("hurt", function(wanted, cast)
	return (world.need(cast.source, Unit).hp < 100) == wanted
end)
effects.op("scorch", "Takes a share of max HP, at most the status's strength.", function(cast, targets)
	local unit = world.need(targets[1], Unit)
	unit.hp -= math.min(unit.max_hp * cast.effect.amount, cast.status.strength)
end)
effects.op("absorb", "Spends the status's strength on the hit.", function(cast, targets)
	local taken = math.min(cast.status.strength, cast.data.damage)
	cast.status.strength -= taken
	cast.data.damage -= taken
	if cast.status.strength == 0 then
		statuses.remove(targets[1], cast.status.id)
	end
end)
effects.op("echo", "Fires the turn again.", function(cast)
	effects.fire("turn", { cast.source })
end)
effects.configure({
	geometry = "square",
	effects_of = function(entity)
		return world.need(entity, Unit).effects
	end,
	tags_of = function(entity)
		return world.need(entity, Unit).tags
	end,
	candidates = function()
		return world.ids(Unit)
	end,
	position = function(entity)
		return world.need(entity, Unit).x, world.need(entity, Unit).y
	end,
})
statuses.configure({
	definition = function(id)
		return STATUSES[id]
	end,
})
game.system("statuses", function()
	statuses.pulse()
	statuses.expire()
end)

local ping = events.define("ping", "Answered by itself.")
events.on("ping", ping.emit)

local function turn()
	local sheet = {}
	effects.fire("turn", world.ids(Unit), { sheet = sheet })
	return sheet
end

local function stat(op, amount, more)
	local effect = data.copy(more or {})
	effect.when, effect.op, effect.stat, effect.amount = "turn", op, "power", amount
	return effect
end

local function strike(unit, damage)
	local hit = { damage = damage }
	statuses.fire(unit, "struck", hit)
	world.need(unit, Unit).hp -= hit.damage
	local shield = statuses.get(unit, "shield")
	return { world.need(unit, Unit).hp, shield and shield.strength or 0 }
end

test.case("a burn pulses three times, each at most its source's damage", function()
	for max_hp, expected in { [200] = 30, [54000] = 86.4 } do
		arena.start()
		local unit = arena.spawn(Unit, { hp = max_hp, max_hp = max_hp })
		statuses.apply(unit, "burn", { strength = 28.8, ticks = 180 })
		run.step(59)
		test.equal(world.need(unit, Unit).hp, max_hp)
		run.step(400)
		test.near(max_hp - world.need(unit, Unit).hp, expected)
		test.equal(statuses.list(unit), {})
	end
end)

test.case("a repeated burn keeps the stronger value and the pulse clock, and lasts longer", function()
	arena.start()
	local unit = arena.spawn(Unit)
	statuses.apply(unit, "burn", { strength = 4, ticks = 180 })
	run.step(90)
	statuses.apply(unit, "burn", { strength = 1, ticks = 180 })
	local pulses = {}
	for _ = 1, 300 do
		local before = world.need(unit, Unit).hp
		run.step(1)
		pulses[world.tick()] = if world.need(unit, Unit).hp < before then before - world.need(unit, Unit).hp else nil
	end
	test.equal(pulses, { [120] = 4, [180] = 4, [240] = 4 })
end)

test.case("a shield absorbs hits until it is spent or expires", function()
	arena.start()
	local unit = arena.spawn(Unit)
	statuses.apply(unit, "shield", { strength = 40 })
	run.step(1000)
	test.equal({ strike(unit, 15), strike(unit, 15), strike(unit, 15) }, { { 100, 25 }, { 100, 10 }, { 95, 0 } })
	statuses.apply(unit, "shield", { strength = 40, ticks = 360 })
	run.step(360)
	test.equal(strike(unit, 15), { 80, 0 })
end)

test.case("a status changes a stat while it lasts, and says who caused it", function()
	arena.start()
	local unit, caster = arena.spawn(Unit), arena.spawn(Unit)
	effects.run(
		{ { op = "status", status = "slow", ticks = 2, amount = 0.5 } },
		nil,
		{ source = caster, subject = unit }
	)
	test.equal({ statuses.value(unit, "speed", 8), statuses.explain(unit, "speed")[1].source }, { 4, caster })
	run.step(2)
	test.equal(statuses.value(unit, "speed", 8), 8)
end)

test.case("adds come before muls, and only the best of max and min count", function()
	arena.start()
	local max, min = { stacking = "max" }, { stacking = "min" }
	local list = { stat("mul", 2), stat("add", 3), stat("add", 5, max), stat("add", 7, max), stat("add", -1, min) }
	local unit = arena.spawn(Unit, { effects = list })
	test.equal(effects.value(turn(), unit, "power", 1), (1 + 3 + 7 - 1) * 2)
	local applied = {}
	for index, contribution in effects.explain(turn(), unit, "power") do
		applied[index] = contribution.applied
	end
	test.equal(applied, { true, true, false, true, true })
	table.insert(list, 1, stat("set", 9))
	test.equal(effects.value(turn(), unit, "power", 1), 9)
end)

test.case("a counter restarts when its condition fails, and retires after its duration", function()
	arena.start()
	local effect = stat("add", 1, { interval = 2, duration = 2, condition = { hurt = false } })
	local unit, yields = arena.spawn(Unit, { effects = { effect } }), {}
	for index, hp in { 100, 50, 100, 100, 100, 100, 100, 100 } do
		world.need(unit, Unit).hp = hp
		yields[index] = effects.value(turn(), unit, "power", 0)
	end
	test.equal(yields, { 0, 0, 0, 1, 0, 1, 0, 0 })
end)

test.case("adjacent leaves the source out, and tags filter", function()
	arena.start()
	local near = stat("add", 1, { target = { scope = "adjacent" } })
	local tagged = stat("add", 10, { target = { scope = "radius", radius = 2, has_tags_any = { "wet" } } })
	arena.spawn(Unit, { effects = { near, tagged }, tags = { "wet" } })
	arena.spawn(Unit, { x = 1, y = 1 })
	arena.spawn(Unit, { x = 2, tags = { "wet" } })
	arena.spawn(Unit, { x = 3, tags = { "wet" } })
	local sheet, powers = turn(), {}
	for entity in world.query(Unit) do
		powers[entity] = effects.value(sheet, entity, "power", 0)
	end
	test.equal(powers, { 10, 1, 10, 0 })
end)

test.case("a chain that never ends is stopped and named", function()
	arena.start()
	arena.spawn(Unit, { effects = { { when = "turn", op = "echo" } } })
	test.raises("never ends: ... turn -> turn", turn)
	test.raises("never ends: ... ping -> ping", ping.emit)
end)

test.case("a renewal keeps the pulse clock and names its new source, and a stronger one changes the stat", function()
	arena.start()
	local unit, first, second = arena.spawn(Unit), arena.spawn(Unit), arena.spawn(Unit)
	local function renew(source, strength)
		statuses.apply(unit, "slow", { source = source, strength = strength, ticks = 99 })
		statuses.apply(unit, "burn", { strength = 1, ticks = 99 })
		run.step(30)
		return { statuses.value(unit, "speed", 8), statuses.explain(unit, "speed")[1].source }
	end
	test.equal({ renew(first, 0.5), renew(second, 0.5) }, { { 4, first }, { 4, second } })
	test.equal({ renew(first, 0.75), renew(second, 0.25) }, { { 6, first }, { 6, first } })
	test.equal(world.need(unit, Unit).hp, 98)
end)
