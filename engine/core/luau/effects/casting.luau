--!strict
--!native
-- Runs effects: trigger, condition, counter, target, op.
local chain = require("../base/chain")
local data = require("../base/data")
local live = require("../base/live")
local registry = require("../base/registry")
local types = require("@engine/effects")
local vocabulary = require("./vocabulary")
local world = require("../ecs/world")

type Cast = types.Cast
type Counter = { count: number, fired: number }

--- An effect's conditions and filters by name, in an order that does not depend on its tables' history.
type Plan = { conditions: { string }, filters: { string } }

local EMPTY: any = table.freeze({})

local policy = vocabulary.policy
local plans: { [types.Effect]: Plan } = setmetatable({}, { __mode = "k" }) :: any

local casting = { Counters = world.component("engine.Counters", { by_effect = {} :: { [number]: Counter } }, {}) }

--- Calls `report` with each field of an effect that names something unregistered, and a message.
function casting.faults(effect: types.Effect, report: (entry: any, field: string, message: string) -> ())
	if effect.when and not vocabulary.triggers[effect.when] then
		report(effect, "when", registry.unknown("trigger", effect.when, vocabulary.triggers))
	end
	for name in data.ordered(effect.condition or EMPTY) do
		if not vocabulary.conditions[name] then
			report(effect.condition, name, registry.unknown("condition", name, vocabulary.conditions))
		end
	end
	local scope = effect.target and effect.target.scope
	if scope and not vocabulary.scopes[scope] then
		report(effect.target, "scope", registry.unknown("scope", scope, vocabulary.scopes))
	end
	if not vocabulary.ops[effect.op] then
		report(effect, "op", registry.unknown("op", effect.op, vocabulary.ops))
	end
end

local function raise(_entry: any, _field: string, message: string): ()
	error(message, 0)
end

local function plan_of(effect: types.Effect): Plan
	local known = plans[effect]
	if known then
		return known
	end
	casting.faults(effect, raise)
	local plan: Plan = { conditions = data.keys(effect.condition or EMPTY), filters = {} }
	for name in data.ordered(effect.target or EMPTY) do
		if vocabulary.filters[name] then
			table.insert(plan.filters, name)
		end
	end
	-- While the world is locked its tables look frozen too, and those may change later.
	if live.writable and table.isfrozen(effect) then
		plans[effect] = plan
	end
	return plan
end

local function holds(plan: Plan, cast: Cast): boolean
	for _, name in plan.conditions do
		if not vocabulary.conditions[name](cast.effect.condition[name], cast) then
			return false
		end
	end
	return true
end

local function apply(plan: Plan, cast: Cast)
	local effect = cast.effect
	local target = effect.target or EMPTY
	local targets = vocabulary.scopes[target.scope or (if cast.subject then "subject" else "self")](cast)
	for _, name in plan.filters do
		local passes, kept = vocabulary.filters[name], {}
		for _, candidate in targets do
			if passes(target[name], candidate, cast) then
				table.insert(kept, candidate)
			end
		end
		targets = kept
	end
	vocabulary.ops[effect.op](cast, targets)
end

--- Advances an effect's counter, and returns whether it fires.
local function is_due(cast: Cast, index: number, held: boolean): boolean
	local effect, source = cast.effect, cast.source :: number
	local interval: number = (if policy.interval then policy.interval(effect) else effect.interval) or 1
	local duration: number? = if policy.duration then policy.duration(effect) else effect.duration
	if interval <= 1 and not duration then
		return held
	end
	local row = world.get(source, casting.Counters)
	local counter = row and row.by_effect[index] or { count = 0, fired = 0 }
	if duration and counter.fired >= duration then
		return false
	end
	local due = held and counter.count + 1 >= interval
	if not cast.preview then
		counter.count = if held and not due then counter.count + 1 else 0
		counter.fired += if due then 1 else 0
		local counters = row or world.set(source, casting.Counters)
		counters.by_effect[index] = counter
	end
	return due
end

local function begin(when: string?, occasion: types.Occasion?): (Cast, number)
	if when and not vocabulary.triggers[when] then
		error(registry.unknown("trigger", when, vocabulary.triggers), 3)
	end
	return table.clone(occasion or EMPTY) :: any, chain.enter(when or "effects")
end

function casting.fire(when: string, sources: { number }, occasion: types.Occasion?)
	local cast, depth = begin(when, occasion)
	local effects_of, only = vocabulary.need("effects_of"), cast.only
	for _, source in table.clone(sources) do
		if not world.alive(source) then
			continue
		end
		for index, effect in effects_of(source) do
			if effect.when ~= when or (only and not only(effect)) then
				continue
			end
			cast.source, cast.effect = source, effect
			local plan = plan_of(effect)
			if is_due(cast, index, holds(plan, cast)) then
				apply(plan, cast)
				-- `transform` takes the source off the cast: the rest of this list is no longer its own.
				if cast.source ~= source or not world.alive(source) then
					break
				end
			end
		end
	end
	chain.leave(depth)
end

function casting.run(list: { types.Effect }, when: string?, occasion: types.Occasion)
	local cast, depth = begin(when, occasion)
	local only = cast.only
	for _, effect in list do
		if (not when or effect.when == when) and (not only or only(effect)) then
			cast.source, cast.effect = occasion.source, effect
			local plan = plan_of(effect)
			if holds(plan, cast) then
				apply(plan, cast)
			end
		end
	end
	chain.leave(depth)
end

return casting
