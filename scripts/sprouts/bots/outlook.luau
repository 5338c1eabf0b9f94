--!strict
--!native
-- Plays the run forward to the battle with the next guard: when it can be won, by whom, and what would help most.
local content = require("../content")
local facts = require("../queries/facts")
local forecast = require("./forecast")
local route = require("./route")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type Recruit = forecast.Recruit
type Side = forecast.Side
type View = sight.View

export type Outlook = {
	--- The turn that it was worked out on, and the turn on which the guard is expected to fall.
	made_on: number,
	assault: number,
	--- The team to raise, at its present levels. A Sprout that has yet to bloom has a negative entity.
	side: Side,
	--- The level that the team will have reached, and what one more for all of it would cost.
	level: number,
	level_worth: number,
	--- Each resource's share of the team's levels.
	needs: facts.Amounts,
	--- What an aura of 1 in each stat would be worth in that battle, in resources.
	auras: forecast.Bonuses,
}

local SLOTS = #facts.SLOTS
local PRICE = content.tuning.sprouts.level_price
local FIRST_GUESS_TURNS = 24
local LONGEST_WAIT = 30
-- Once the Decay surges there is little time left, whatever the team needs.
local LONGEST_WAIT_IN_SURGE = 8
-- The income that a turn's tile is expected to add, and the share of all income that is not lost to the caps.
local INCOME_GROWTH = 3
local THRIFT = 0.85
local TRADE_RATE = 3
-- The margin that one level for the whole team adds, and the margin to keep in hand for wounds.
local MARGIN_PER_LEVEL = 0.1
local SAFETY = 0.08
-- Each aura is tried at this strength, since a small one is lost in the rounding of a battle.
local PROBES: { { stat: string, amount: number } } = {
	{ stat = "hp_pct", amount = 0.25 },
	{ stat = "attack_pct", amount = 0.25 },
	{ stat = "defense", amount = 3 },
	{ stat = "item_power_mult", amount = 0.8 },
}
local PROBE_LEVELS = 2.5

local outlook = {}

local function needs_of(side: Side): facts.Amounts
	local needs: facts.Amounts, count = {}, 0
	for slot = 1, SLOTS do
		count += if side[slot] then 1 else 0
		for resource, amount in if side[slot] then content.sprouts[side[slot].kind].level_costs else {} do
			needs[resource] = (needs[resource] or 0) + amount / PRICE
		end
	end
	for resource, share in needs do
		needs[resource] = share / count
	end
	return needs
end

-- What can be spent on levels in some turns, once what the team has no use for is traded away.
local function budget(view: View, needs: facts.Amounts, turns: number): number
	local total, surplus = 0, 0
	for _, resource in facts.CAPPED do
		total += view.stock[resource] + (view.rates[resource] or 0) * turns
	end
	local seeds = (view.stock.soul_seed + (view.rates.soul_seed or 0) * turns) * content.tuning.sprouts.seed_credit
	local flexible = seeds + INCOME_GROWTH * turns * turns / 2
	for _, resource in facts.CAPPED do
		local supply = view.stock[resource] + (view.rates[resource] or 0) * turns
		surplus += math.max(0, supply - (needs[resource] or 0) * (total + flexible))
	end
	return (total + flexible - surplus * (1 - 1 / TRADE_RATE)) * THRIFT
end

-- The level to which a budget lifts the lowest of a team.
local function level_after(side: Side, spend: number): number
	local level = math.huge
	for _ = 1, 2 do
		local pool, count = spend, 0
		for slot = 1, SLOTS do
			local recruit = side[slot]
			if recruit and recruit.level <= level then
				pool += PRICE * recruit.level * (recruit.level - 1) / 2
				count += 1
			end
		end
		level = 0.5 + math.sqrt(0.25 + 2 * pool / PRICE / math.max(1, count))
	end
	return level
end

local function at_level(recruit: Recruit, level: number): Recruit
	return { kind = recruit.kind, level = level, hp = facts.max_hp(recruit.kind, level), item = recruit.item }
end

local function future_guard(view: View, guard: sight.Fight, turns: number): Side
	local side = tactics.side_of(guard.smogs)
	for slot, smog in side do
		side[slot] = at_level(smog, smog.level + turns * view.guard_growth)
	end
	return side
end

-- Returns the forecast for any team, once it has had some turns' income spent on it.
local function rehearsal(view: View, guard: sight.Fight, turns: number): (Side) -> forecast.Outcome
	local outcome_for = forecast.against(future_guard(view, guard, turns), guard.auras)
	local grown: { [Recruit]: { [number]: Recruit } } = {}
	return function(side: Side): forecast.Outcome
		local level, future = math.round(level_after(side, budget(view, needs_of(side), turns)) * 4) / 4, {}
		for slot, recruit in side do
			local known = grown[recruit] or {}
			known[level] = known[level] or at_level(recruit, math.max(level, recruit.level))
			grown[recruit], future[slot] = known, known[level]
		end
		return outcome_for(future)
	end
end

-- The roster, highest level first, or with `fixed` oldest first; then the Sprouts that would bring it up to six.
local function candidates(view: View, fixed: boolean): { Recruit }
	local list: { Recruit } = {}
	local ranked = tactics.ranked(view.roster, function(member)
		return if fixed then 0 else member.level
	end)
	for index, member in ranked do
		list[index] = { kind = member.kind, level = member.level, hp = member.max_hp, entity = member.entity }
	end
	for coming = 1, SLOTS - #list do
		local kind = view.kinds[(view.blooms + coming - 1) % #view.kinds + 1]
		table.insert(list, { kind = kind, level = 1, hp = facts.max_hp(kind, 1), entity = -coming })
	end
	return list
end

-- The last plan's formation, with the best of the rest in its gaps; and the best Sprout of each kind left over.
local function starting_side(list: { Recruit }, last: Outlook?): (Side, { Recruit })
	local slots: { [number]: number } = {}
	for slot, recruit in if last then last.side else {} do
		slots[recruit.entity :: number] = slot
	end
	local side: Side, rest = {}, {}
	for _, recruit in list do
		local slot = slots[recruit.entity :: number]
		if slot then
			side[slot] = recruit
		else
			table.insert(rest, recruit)
		end
	end
	for slot = 1, SLOTS do
		side[slot] = side[slot] or table.remove(rest, 1) :: Recruit
	end
	local bench, seen = {}, {}
	for _, recruit in rest do
		if not seen[recruit.kind] then
			seen[recruit.kind] = true
			table.insert(bench, recruit)
		end
	end
	return side, bench
end

local function margin_of(outcome: forecast.Outcome): number
	return outcome.margin
end

local function pick_team(view: View, guard: sight.Fight, turns: number, last: Outlook?, fixed: boolean): tactics.Plan
	local list = candidates(view, fixed)
	local side, bench = starting_side(list, last)
	local search = tactics.search(if fixed or not last then tactics.stock_formation(list) else side, rehearsal(view, guard, turns), margin_of)
	if not fixed then
		tactics.substitute(search, if last then bench else {})
		tactics.shuffle_slots(search)
	end
	tactics.hand_out_items(search, tactics.owned_items(view))
	return search.plan
end

-- Tries each aura in an even battle against the guard, and compares it with what levels do there.
local function aura_worths(guard: Side, auras: forecast.Bonuses, team: Side, level: number, level_worth: number): forecast.Bonuses
	local function margin(extra_levels: number, bonuses: forecast.Bonuses): number
		local side: Side = {}
		for slot, recruit in team do
			side[slot] = at_level(recruit, level + extra_levels)
		end
		return forecast.against(guard, bonuses)(side).margin
	end
	local base, worths = margin(0, auras), {}
	local per_level = math.max(MARGIN_PER_LEVEL / 2, (margin(PROBE_LEVELS, auras) - base) / PROBE_LEVELS)
	for _, probe in PROBES do
		local bonuses = table.clone(auras)
		bonuses[probe.stat] = (auras[probe.stat] or if probe.stat == "item_power_mult" then 1 else 0) + probe.amount
		worths[probe.stat] = math.max(0, margin(0, bonuses) - base) / per_level / probe.amount * level_worth
	end
	return worths
end

--- Works the outlook out afresh, starting from the last one. A `fixed` team is the six eldest, in the stock formation.
function outlook.of(view: View, front: route.Front, last: Outlook?, fixed: boolean): Outlook
	local turn = view.status.turn
	local longest = if view.status.surges > 0 then LONGEST_WAIT_IN_SURGE else LONGEST_WAIT
	local turns = math.min(longest, if last then math.max(last.assault - turn, front.gap - 1) else FIRST_GUESS_TURNS)
	local plan = pick_team(view, front.guard, turns, last, fixed)
	local needs = needs_of(plan.side)
	local level = level_after(plan.side, budget(view, needs, turns))
	local gain = level_after(plan.side, budget(view, needs, turns + 1)) - level - view.guard_growth
	local short = (SAFETY - plan.outcome.margin) / MARGIN_PER_LEVEL
	local wait = math.clamp(turns + math.clamp(short / math.max(0.1, gain), -6, 6), 0, longest)
	local level_worth = PRICE * SLOTS * level
	local even = math.max(1, level - plan.outcome.margin / MARGIN_PER_LEVEL - PROBE_LEVELS / 2)
	return {
		made_on = turn,
		assault = turn + wait,
		side = plan.side,
		level = level,
		level_worth = level_worth,
		needs = needs,
		auras = aura_worths(future_guard(view, front.guard, turns), front.guard.auras, plan.side, even, level_worth),
	}
end

return table.freeze(outlook)
