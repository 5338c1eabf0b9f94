--!strict
--!native
-- `@engine/effects`: registering the words of effects, and the ops that every game has.
local casting = require("./casting")
local content = require("@engine/content")
local data = require("../base/data")
local registry = require("../base/registry")
local rules = require("../api/rules")
local sheets = require("./sheets")
local types = require("@engine/effects")
local vocabulary = require("./vocabulary")
local world = require("../ecs/world")

type Cast = types.Cast

local effects = {
	fire = casting.fire,
	run = casting.run,
	contribute = sheets.contribute,
	value = sheets.value,
	explain = sheets.explain,
}

function effects.configure(policy: types.Policy)
	registry.note("policy", "effects")
	for part, value in policy :: any do
		(vocabulary.policy :: any)[part] = value
	end
end

function effects.trigger(name: string, doc: string)
	registry.note("trigger", name, doc)
	vocabulary.triggers[name] = true
end

function effects.condition(name: string, holds: (value: any, cast: Cast) -> boolean)
	registry.declare("condition", name)
	vocabulary.conditions[name] = holds
end

function effects.scope(name: string, find: (cast: Cast) -> { number })
	registry.note("scope", name)
	vocabulary.scopes[name] = find
end

function effects.filter(name: string, passes: (value: any, target: number, cast: Cast) -> boolean)
	registry.note("filter", name)
	vocabulary.filters[name] = passes
end

function effects.op(name: string, doc: string, apply: (cast: Cast, targets: { number }) -> ())
	if vocabulary.ops[name] then
		rules.replace(`op.{name}`, apply)
	else
		vocabulary.ops[name] = rules.define(`op.{name}`, doc, apply)
	end
end

function effects.progress(entity: number, index: number): (number, number)
	local row = world.get(entity, casting.Counters)
	local counter = row and row.by_effect[index]
	return if counter then counter.count else 0, if counter then counter.fired else 0
end

function effects.reset(entity: number)
	world.remove(entity, casting.Counters)
end

function effects.check(list: { types.Effect }, report: content.Reporter)
	for _, effect in list do
		casting.faults(effect, report.error)
	end
end

local function contribute(cast: Cast, targets: { number }, stat: string, op: string, amount: number)
	local effect = cast.effect
	local sheet = cast.sheet or error(`the op "{effect.op}" needs a sheet to write to; give one in the occasion`, 0)
	local contribution: types.Contribution =
		{ op = op, amount = amount, stacking = effect.stacking or "sum", source = cast.source, effect = effect }
	for _, target in targets do
		sheets.contribute(sheet, target, stat, contribution)
	end
end

local STAT_OPS: { [string]: string } =
	{ add = "Adds to a stat.", mul = "Multiplies a stat.", set = "Overrides a stat." }

for op, doc in data.ordered(STAT_OPS) do
	effects.op(op, doc, function(cast: Cast, targets: { number })
		contribute(cast, targets, cast.effect.stat, op, vocabulary.amount(cast))
	end)
end

effects.op("aura", "Changes a stat of everything in reach.", function(cast: Cast, targets: { number })
	local aura = cast.effect.amount
	contribute(cast, targets, aura.stat, aura.op, aura.amount)
end)

effects.op("convert", "Trades stock, all or nothing.", function(cast: Cast)
	local pool, trade = vocabulary.need("pool"), cast.effect.amount
	for name, amount in trade.from do
		if pool.stock(name) < amount then
			return
		end
	end
	for name, amount in trade.to do
		if pool.room(name) + (trade.from[name] or 0) < amount then
			return
		end
	end
	for name, amount in data.ordered(trade.from) do
		pool.change(name, -amount, cast)
	end
	for name, amount in data.ordered(trade.to) do
		pool.change(name, amount, cast)
	end
end)

effects.op("spawn", "Fills the first vacant places.", function(cast: Cast)
	local places = vocabulary.need("vacancies")(cast)
	for index = 1, math.min(#places, cast.effect.amount.count or 1) do
		vocabulary.need("spawn")(cast, places[index])
	end
end)

effects.op("transform", "Turns the targets into another kind.", function(cast: Cast, targets: { number })
	for _, target in targets do
		effects.reset(target)
		vocabulary.need("transform")(cast, target, cast.effect.amount.to)
	end
	if cast.source and table.find(targets, cast.source) then
		cast.source = nil
	end
end)

return table.freeze(effects) :: types.Module
