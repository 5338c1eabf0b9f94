local arena = require("./engine/arena")
local check = require("@lib/effects/check")
local effects = require("@engine/effects")
local explain = require("@lib/effects/explain")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local wording = require("@lib/effects/wording")
local world = require("@engine/world")

test.patch({
	["texts/effect.op.poke"] = "pokes for {power}",
	["texts/old.shove"] = "shoves",
	["texts/effect.when.hit"] = "On a hit, {what}.",
	["texts/effect.when.dawn"] = "at dawn",
	["texts/effect.if.wet"] = "while wet",
	["texts/effect.if.not_wet"] = "while dry",
	["texts/effect.if.near"] = "within {reach}, {what}",
	["texts/step.level"] = "Level {detail}",
})

local function writer_with(style)
	local writer
	function style.action(effect)
		return writer.say("op", effect.op, wording.values(effect))
	end
	function style.trigger(effect)
		return effect.when
	end
	writer = wording.writer(style)
	return writer
end

test.case("a trigger's text goes after the action, or around the whole phrase if it holds {what}", function()
	local writer = writer_with({})
	local effect = { op = "poke", amount = { power = 3 }, interval = 2, condition = { wet = true }, stacking = "max" }
	effect.when = "dawn"
	test.equal(writer.phrase(effect), "pokes for 3 at dawn, one time in 2 while wet (does not stack)")
	effect.when = "hit"
	test.equal(writer.phrase(effect), "On a hit, pokes for 3, one time in 2 while wet (does not stack).")
end)

test.case("a condition is worded from its fields, its opposite or its name", function()
	for words, condition in
		{
			["within 2, pokes for 1"] = { near = { reach = 2 } },
			["pokes for 1 while dry"] = { wet = false },
			["pokes for 1 if in flight"] = { in_flight = true },
			["pokes for 1 unless in flight"] = { in_flight = false },
		}
	do
		test.equal(writer_with({}).phrase({ op = "poke", power = 1, condition = condition }), words)
	end
end)

test.case("neighbours under one trigger share a phrase only when there is a joiner", function()
	local writer = writer_with({ prefixes = { op = "old." } })
	local list = { { when = "hit", op = "poke", power = 1 }, { when = "hit", op = "shove" }, { op = "shove" } }
	test.equal(writer.phrases(list, nil, " and "), { "On a hit, pokes for 1 and shoves.", "shoves" })
	test.equal(#writer.phrases(list), 3)
end)

test.case("a word with no text is shown by its name, or is an error in a strict style", function()
	local effect = { when = "high_noon", op = "spin_round" }
	test.equal(writer_with({}).phrase(effect), "spin round high noon")
	test.raises('no text "effect.op.spin_round"', function()
		writer_with({ is_strict = true }).phrase(effect)
	end)
end)

test.case("an interval is warned of where nothing counts", function()
	local warned = {}
	local report = {
		error = function() end,
		warning = function(effect, field)
			table.insert(warned, `{effect.when} {field}`)
		end,
	}
	local list = { { when = "death" } }
	for _, when in { "hit", "death", "pulse" } do
		table.insert(list, { when = when, interval = 2 })
	end
	for _, effect in list do
		effect.op = "add"
	end
	check(list, report, { "death" })
	test.equal(warned, { "death interval", "pulse interval" })
end)

local SWORD = { name = "Sword", power = 10 }

local power = rules.define("power", "A sword's power at a level.", function(level)
	local value = record.base("power", SWORD.power, SWORD, "power")
	value = record.mul("power", value, level, nil, nil, "step.level", level)
	return record.set("power", value, math.min(value, 35), nil, nil, nil, "Cap")
end)

rules.wrap("power", function(inner, level)
	return inner(level) + (if level == 3 then 7 else 0)
end)

statuses.configure({
	definition = function()
		return { effects = { { when = "active", op = "mul", stat = "power", amount = 0.5 } } }
	end,
})

local function lines(stat)
	local found = {}
	for index, part in stat.parts do
		found[index] = `{part.label}: {part.op} {part.amount}`
	end
	return found
end

local function explained(compute, options)
	return explain.stats(function(report)
		report("power", compute())
	end, options)[1]
end

local function power_at(level)
	return explained(function()
		return power(level)
	end)
end

test.case("a stat is explained by the steps that made it, less those that changed nothing", function()
	test.equal(lines(power_at(1)), { "Sword: base 10" })
	test.equal(lines(power_at(4)), { "Sword: base 10", "Level 4: mul 4", "Cap: set 35" })
	test.equal({ power_at(4).value, power(4) }, { 35, 35 })
end)

test.case("a value that a wrapper changed still has lines that lead to it", function()
	local stat = power_at(3)
	test.equal({ stat.value, #stat.parts, stat.parts[3].op, stat.parts[3].amount }, { 37, 3, "set", 37 })
end)

test.case("a sheet's adds come before its muls, and what stacking overrode is marked", function()
	arena.start()
	local unit, sheet = world.spawn(), {}
	for _, each in { { "mul", 2, "sum" }, { "add", 1, "max" }, { "add", 5, "max" } } do
		effects.contribute(sheet, unit, "power", { op = each[1], amount = each[2], stacking = each[3], effect = {} })
	end
	statuses.apply(unit, "weak", {})
	local stat = explained(function()
		return record.statuses("power", record.sheet("power", power(1), sheet, unit), unit)
	end, {
		label = function(contribution)
			return if contribution.effect.when then "Weak" else "Ring"
		end,
	})
	test.equal(stat.value, 15)
	test.equal(
		lines(stat),
		{ "Sword: base 10", "Ring (overridden): add 1", "Ring: add 5", "Ring: mul 2", "Weak: mul 0.5" }
	)
end)

test.case("a fault in the work is raised, and leaves the next explanation whole", function()
	test.raises("snapped", function()
		explained(function()
			power(2)
			error("snapped")
		end)
	end)
	test.equal(lines(power_at(1)), { "Sword: base 10" })
end)

local function change(package, rule, before, after)
	return { package = package, rule = rule, file = "main.luau", line = 1, before = before, after = after }
end

local BASE = { op = "base", amount = 10, entry = SWORD }

test.case("each wrapper that caused a jump takes its place, innermost first", function()
	local steps = { BASE, { op = "set", amount = 24, is_jump = true } }
	local changes = { change("a", "power", 10, 12), change("c", "price", 1, 2), change("b", "power", 12, 24) }
	test.equal(
		lines(explain.stat("power", 24, steps, changes, {})),
		{ "Sword: base 10", "a changed power from 10 to 12: set 12", "b changed power from 12 to 24: set 24" }
	)
end)

test.case("a wrapper that changed a step's amount follows that step", function()
	local steps = { BASE, { op = "mul", amount = 1, detail = "Luck" } }
	test.equal(
		lines(explain.stat("power", 10, steps, { change("a", "luck", 1.5, 1) }, {})),
		{ "Sword: base 10", "Luck: mul 1", "a changed luck from 1.5 to 1: wrap 1" }
	)
end)

test.case("a wrapper of a table is named only where the stat differs, and one that feeds it once", function()
	local changes = {
		change("a", "traits", { power = 10, speed = 1 }, { power = 10, speed = 2 }),
		change("b", "strength", 1, 3),
		change("b", "strength", 1, 3),
	}
	local options = {
		feeds = function(rule, stat)
			return rule == "strength" and stat.name == "power"
		end,
	}
	test.equal(
		lines(explain.stat("power", 10, { BASE }, changes, options)),
		{ "Sword: base 10", "b changed strength from 1 to 3: wrap 3" }
	)
	test.equal(lines(explain.stat("speed", 2, {}, changes, options)), { "a changed traits from 1 to 2: wrap 2" })
end)
