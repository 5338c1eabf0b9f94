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
	--- How large the roster must grow for all of that team to have bloomed.
	roster: number,
	--- The level that the team will have reached, and what one more for all of it would cost.
	level: number,
	level_worth: number,
	--- Each resource's share of the team's levels.
	needs: facts.Amounts,
	--- What an aura of 1 in each stat would be worth in that battle, in levels.
	auras: forecast.Bonuses,
}

--- Whether a side beats the guard with so many levels more than it is expected to have.
type Trial = (side: Side, boost: number) -> boolean

local SLOTS = #facts.SLOTS
local PRICE = content.tuning.sprouts.level_price
local FIRST_GUESS_TURNS = 24
local LONGEST_WAIT = 30
-- Once the Decay surges there is about this long left, whatever the team needs.
local GRACE_TURNS = 5
-- The income that a turn's tile is expected to add, and the share of that whose resource can be chosen.
local INCOME_GROWTH = 3.5
local CHOSEN_SHARE = 0.4
-- The share of all income that can be spent as it comes. The rest must be traded.
local THRIFT = 0.85
local TRADE_RATE = 3
-- In levels: how closely a shortfall is measured, the most that it can be, the most that one change is expected to
-- save, and what to keep in hand for wounds.
local PRECISION = 0.25
local MOST_SHORT = 16
local LEAP = 4
local SAFETY = 0.75
-- Each aura is tried at this strength, since a small one is lost in the rounding of a battle.
local PROBES: { { stat: string, amount: number } } = {
	{ stat = "hp_pct", amount = 0.25 },
	{ stat = "attack_pct", amount = 0.25 },
	{ stat = "defense", amount = 3 },
	{ stat = "item_power_mult", amount = 1 },
}
-- A plan may count on Sprouts that have yet to bloom, if there is time to raise them. Each costs it a little of a level.
local MOST_AWAITED = 8
local TURNS_PER_BLOOM = 1.5
local RAISING_TURNS = 8
local AWAITING_COST = 0.06
-- The rounds of changes tried for the first plan, and the levels that a later change of members must save.
local FIRST_PASSES = 3
local LOYALTY = 0.5

local outlook = {}

local function needs_of(side: Side): facts.Amounts
	local needs: facts.Amounts = {}
	for _, resource in facts.CAPPED do
		local share = 0
		for slot = 1, SLOTS do
			share += (content.sprouts[side[slot].kind].level_costs[resource] or 0) / PRICE
		end
		needs[resource] = share / SLOTS
	end
	return needs
end

-- What can be spent on levels in some turns, once what the team has no use for is traded away.
local function budget(view: View, needs: facts.Amounts, turns: number): number
	local to_come = INCOME_GROWTH * turns * turns / 2
	local unchosen = to_come * (1 - CHOSEN_SHARE) / #facts.CAPPED
	local seeds = (view.stock.soul_seed + (view.rates.soul_seed or 0) * turns) * content.tuning.sprouts.seed_credit
	local total, surplus = to_come + seeds, 0
	for _, resource in facts.CAPPED do
		total += view.stock[resource] + (view.rates[resource] or 0) * turns
	end
	for _, resource in facts.CAPPED do
		local supply = view.stock[resource] + (view.rates[resource] or 0) * turns + unchosen
		surplus += math.max(0, supply - (needs[resource] or 0) * total * THRIFT)
	end
	return total - surplus * (1 - 1 / TRADE_RATE)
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

local function future_guard(view: View, guard: sight.Fight, turns: number): Side
	local side = tactics.side_of(guard.smogs)
	for slot, smog in side do
		side[slot] = { kind = smog.kind, level = smog.level + turns * view.guard_growth }
	end
	return side
end

local function awaited_by(side: Side): number
	local awaited = 0
	for slot = 1, SLOTS do
		awaited = math.max(awaited, -(side[slot].entity :: number))
	end
	return awaited
end

-- Returns the trial of any team that has had some turns' income spent on it.
local function rehearsal(view: View, guard: sight.Fight, turns: number, auras: forecast.Bonuses): Trial
	local outcome_for = forecast.against(future_guard(view, guard, turns), auras)
	-- A search tries one side at several strengths in a row, so what its income buys is kept.
	local last: Side? = nil
	local reached, handicap = 0, 0
	return function(side: Side, boost: number): boolean
		if side ~= last then
			last = side
			reached = level_after(side, budget(view, needs_of(side), turns))
			handicap = AWAITING_COST * awaited_by(side)
		end
		local future: Side = table.create(SLOTS) :: { any }
		for slot = 1, SLOTS do
			local recruit = side[slot]
			local level = math.round((math.max(reached, recruit.level) + (boost - handicap)) * 8) / 8
			future[slot] = { kind = recruit.kind, level = level, item = recruit.item }
		end
		return outcome_for(future).won
	end
end

-- The fewest extra levels with which a side wins, looked for between two bounds.
local function shortfall(wins: Trial, side: Side, low: number, high: number): number
	while high - low > PRECISION do
		local middle = (low + high) / 2
		if wins(side, middle) then
			high = middle
		else
			low = middle
		end
	end
	return high
end

-- The roster, highest level first, or with `fixed` oldest first; then the Sprouts that could bloom in time.
local function candidates(view: View, turns: number, fixed: boolean): { Recruit }
	local list: { Recruit } = {}
	local ranked = tactics.ranked(view.roster, function(member)
		return if fixed then 0 else member.level
	end)
	for index, member in ranked do
		list[index] = { kind = member.kind, level = member.level, hp = member.max_hp, entity = member.entity }
	end
	local reach = math.min(MOST_AWAITED, (turns - RAISING_TURNS) // TURNS_PER_BLOOM)
	for coming = 1, math.max(SLOTS - #list, if fixed then 0 else reach) do
		local kind = view.kinds[(view.blooms + coming - 1) % #view.kinds + 1]
		table.insert(list, { kind = kind, level = 1, hp = facts.max_hp(kind, 1), entity = -coming })
	end
	return list
end

-- The best Sprout of each kind that is not on a side.
local function bench_of(list: { Recruit }, side: Side): { Recruit }
	local bench, seen, taken = {}, {}, {}
	for _, recruit in side do
		taken[recruit.entity :: number] = true
	end
	for _, recruit in list do
		if not seen[recruit.kind] and not taken[recruit.entity :: number] then
			seen[recruit.kind] = true
			table.insert(bench, recruit)
		end
	end
	return bench
end

-- The last plan's formation, with the best Sprouts of its kinds. Any Sprout fills a slot whose kind has run out.
local function resumed(list: { Recruit }, last: Side): Side
	local side: Side, rest = {}, table.clone(list)
	for slot = 1, SLOTS do
		for index, recruit in rest do
			if recruit.kind == last[slot].kind then
				side[slot] = table.remove(rest, index) :: Recruit
				break
			end
		end
	end
	for slot = 1, SLOTS do
		side[slot] = side[slot] or table.remove(rest, 1) :: Recruit
	end
	return side
end

-- Gives the Sprouts of a side the items that the last plan had in their slots, as far as those are still owned.
local function with_items(side: Side, last: Side, owned: sight.Counts): Side
	local left, equipped = table.clone(owned), {}
	for slot = 1, SLOTS do
		local item = last[slot].item
		equipped[slot] = table.clone(side[slot])
		if item and (left[item] or 0) > 0 then
			equipped[slot].item = item
			left[item] -= 1
		end
	end
	return equipped
end

-- Finds the team and formation that need the fewest extra levels to win. Returns them and that number.
local function pick_team(view: View, wins: Trial, list: { Recruit }, last: Outlook?, fixed: boolean): (Side, number)
	local owned = tactics.owned_items(view)
	local start = if last and not fixed then resumed(list, last.side) else tactics.stock_formation(list)
	local search: tactics.Search
	local side = if last then with_items(start, last.side, owned) else start
	local short, gain = shortfall(wins, side, -MOST_SHORT, MOST_SHORT), PRECISION
	search = {
		side = side,
		try = function(other: Side)
			if wins(other, short - gain) then
				search.side, short = other, shortfall(wins, other, short - gain - LEAP, short - gain)
			end
		end,
	}
	for _ = 1, if fixed then 0 elseif last then 1 else FIRST_PASSES do
		gain = if last then LOYALTY else PRECISION
		tactics.substitute(search, bench_of(list, search.side))
		gain = PRECISION
		tactics.shuffle_slots(search)
	end
	tactics.hand_out_items(search, owned)
	return search.side, short
end

-- How many levels each aura would save the team, for each 1 of it.
local function aura_levels(view: View, guard: sight.Fight, turns: number, side: Side, short: number): forecast.Bonuses
	local levels = {}
	for _, probe in PROBES do
		local auras = table.clone(guard.auras)
		auras[probe.stat] = (auras[probe.stat] or if probe.stat == "item_power_mult" then 1 else 0) + probe.amount
		levels[probe.stat] = (short - shortfall(rehearsal(view, guard, turns, auras), side, short - LEAP, short))
			/ probe.amount
	end
	return levels
end

--- Works the outlook out afresh, starting from the last one. A `fixed` team is the six eldest, in the stock formation.
function outlook.of(view: View, front: route.Front, last: Outlook?, fixed: boolean): Outlook
	local turn, guard = view.status.turn, front.guard
	local longest = math.min(LONGEST_WAIT, (view.calm_turns + GRACE_TURNS) / #view.guards)
	local turns = math.min(longest, if last then math.max(last.assault - turn, front.gap - 1) else FIRST_GUESS_TURNS)
	local wins = rehearsal(view, guard, turns, guard.auras)
	local side, short = pick_team(view, wins, candidates(view, turns, fixed), last, fixed)
	local needs = needs_of(side)
	local level = level_after(side, budget(view, needs, turns))
	local gain = level_after(side, budget(view, needs, turns + 1)) - level - view.guard_growth
	return {
		made_on = turn,
		assault = turn + math.clamp(turns + math.clamp((short + SAFETY) / math.max(0.1, gain), -6, 6), 0, longest),
		side = side,
		roster = #view.roster + awaited_by(side),
		level = level,
		level_worth = PRICE * SLOTS * level,
		needs = needs,
		auras = aura_levels(view, guard, turns, side, short),
	}
end

return table.freeze(outlook)
