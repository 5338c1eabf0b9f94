--!strict
-- Finds a good formation for a fight by trying changes against the forecast.
local content = require("../content")
local data = require("@engine/data")
local facts = require("../queries/facts")
local forecast = require("./forecast")
local sight = require("../queries/sight")
local team = require("../queries/team")

type Side = forecast.Side

export type Order = { name: string, args: { [string]: any }? }
export type Plan = { side: Side, outcome: forecast.Outcome }

local SLOTS = #facts.SLOTS
-- The toughest go where most blows land.
local FILL_ORDER = { 2, 1, 3, 5, 4, 6 }
local BENCH = 3
-- A first forecast that deals less than this is not worth improving.
local HOPELESS = 0.55

local tactics = {}

function tactics.side_of(smogs: { sight.Smog }): Side
	local side: Side = {}
	for _, smog in smogs do
		side[smog.slot] = { kind = smog.kind, level = smog.level, hp = smog.hp }
	end
	return side
end

local function worth(outcome: forecast.Outcome): number
	return (if outcome.won then 100 else 50 * outcome.dealt) - outcome.loss
end

--- Sorts by a score, highest first, and then by age.
function tactics.ranked(members: { team.Member }, score: (member: team.Member) -> number): { team.Member }
	local sorted, scores = table.clone(members), {}
	for _, member in members do
		scores[member] = score(member)
	end
	table.sort(sorted, function(first: team.Member, second: team.Member): boolean
		local gap = scores[first] - scores[second]
		return if gap == 0 then first.entity < second.entity else gap > 0
	end)
	return sorted
end

local function first_guess(roster: { team.Member }, rested: boolean): (Side, { forecast.Recruit })
	local function hp(member: team.Member): number
		return if rested then member.max_hp else member.hp
	end
	local fittest = tactics.ranked(roster, function(member)
		return hp(member) * member.attack
	end)
	local side: Side, bench = {}, {}
	for index, member in tactics.ranked(table.move(fittest, 1, SLOTS, 1, {}), hp) do
		side[FILL_ORDER[index]] = { kind = member.kind, level = member.level, hp = hp(member), entity = member.entity }
	end
	for index, member in table.move(fittest, SLOTS + 1, SLOTS + BENCH, 1, {}) do
		bench[index] = { kind = member.kind, level = member.level, hp = hp(member), entity = member.entity }
	end
	return side, bench
end

local function owned_items(view: sight.View): sight.Counts
	local owned = table.clone(view.bag)
	for _, member in view.roster do
		if member.item then
			owned[member.item] = (owned[member.item] or 0) + 1
		end
	end
	return owned
end

type Try = (side: Side) -> boolean

local function hand_out_items(plan: Plan, owned: sight.Counts, try: Try)
	local items = data.keys(owned)
	for _, slot in FILL_ORDER do
		for _, item in if plan.side[slot] then items else {} do
			if owned[item] > 0 and forecast.is_of_use(item, plan.side[slot].kind) then
				local side = table.clone(plan.side)
				side[slot] = table.clone(side[slot])
				side[slot].item = item
				try(side)
			end
		end
		local taken = plan.side[slot] and plan.side[slot].item
		if taken then
			owned[taken] -= 1
		end
	end
end

local function shuffle_slots(plan: Plan, try: Try)
	for first = 1, SLOTS - 1 do
		for second = first + 1, SLOTS do
			local side = table.clone(plan.side)
			side[first], side[second] = side[second], side[first]
			if side[first] or side[second] then
				try(side)
			end
		end
	end
end

local function substitute(plan: Plan, bench: { forecast.Recruit }, try: Try)
	for _, reserve in bench do
		for slot = 1, SLOTS do
			local side = table.clone(plan.side)
			side[slot] = reserve
			if try(side) then
				break
			end
		end
	end
end

--- The best formation found. With `rested`, as if every Sprout were at full HP; with `rough`, the first guess.
function tactics.best(view: sight.View, squad: Side, auras: forecast.Bonuses, how: ("rested" | "rough")?): Plan
	local guess, bench = first_guess(view.roster, how ~= nil)
	local outcome_for = forecast.against(squad, auras)
	local plan: Plan = { side = guess, outcome = outcome_for(guess) }
	if how == "rough" or plan.outcome.dealt < HOPELESS then
		return plan
	end
	local function try(side: Side): boolean
		local outcome = outcome_for(side)
		local better = worth(outcome) > worth(plan.outcome)
		if better then
			plan.side, plan.outcome = side, outcome
		end
		return better
	end
	shuffle_slots(plan, try)
	substitute(plan, bench, try)
	hand_out_items(plan, owned_items(view), try)
	if plan.outcome.deaths > 0 then
		shuffle_slots(plan, try)
	end
	return plan
end

--- The guard that the next Decay Totem would muster.
function tactics.expected_guard(view: sight.View): Side
	local status, tuning = view.status, content.tuning.battle
	local dead = #content.maps[status.map].decay_totems - status.decay_totems_left
	local level = facts.guard_level(status.map, status.ravenous, dead)
	local side: Side = {}
	for slot, name in facts.SLOTS do
		local kind = (tuning.guard :: { [any]: string })[name]
		if kind then
			side[slot] = { kind = kind, level = level, hp = facts.max_hp(kind, level) }
		end
	end
	return side
end

--- The commands that turn the present formation into the planned one.
function tactics.muster(view: sight.View, plan: Plan): { Order }
	local slots: { [number]: number } = {}
	for slot, recruit in plan.side do
		slots[recruit.entity :: number] = slot
	end
	local orders: { Order }, later: { Order } = {}, {}
	for _, member in view.roster do
		local slot: number? = slots[member.entity]
		local item = if slot then plan.side[slot].item else nil
		if member.item and member.item ~= item then
			table.insert(orders, { name = "unequip", args = { sprout = member.entity } })
		end
		if member.slot and member.slot ~= slot then
			table.insert(orders, { name = "recall", args = { sprout = member.entity } })
		end
		if slot and member.slot ~= slot then
			table.insert(later, { name = "assign", args = { sprout = member.entity, slot = slot } })
		end
		if item and member.item ~= item then
			table.insert(later, { name = "equip", args = { sprout = member.entity, item = item } })
		end
	end
	return table.move(later, 1, #later, #orders + 1, orders)
end

return table.freeze(tactics)
