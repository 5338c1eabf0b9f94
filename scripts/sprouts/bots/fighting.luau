--!strict
-- Which fights the careful bot takes, and with whom.
local facts = require("../queries/facts")
local forecast = require("./forecast")
local hex = require("@engine/hex")
local outlook = require("./outlook")
local route = require("./route")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type Order = tactics.Order
type View = sight.View
type Plan = { side: forecast.Side, outcome: forecast.Outcome }

--- What the bot knows as it weighs a fight. A `fixed` team keeps its members and their slots.
export type Situation = { view: View, front: route.Front, ahead: outlook.Outlook, fixed: boolean, pressing: boolean }

local BENCH = 2
-- How much a reserve's wounds matter beside those of the team.
local RESERVE_WEIGHT = 0.3
-- A first forecast with less margin than this is not worth improving, and one with less loss than this has no need.
local HOPELESS = -0.65
local HARMLESS = 0.35
-- The most wounds, in whole Sprouts, to take for a tile that matters, and for one that is merely there.
local BREACH_LOSS = 2.9
local SKIRMISH_LOSS = 0.35
-- This near a guard, and this soon before the assault, the team saves its strength.
local POISED_GAP = 3
local POISED_TURNS = 6

local fighting = {}

local function worth(outcome: forecast.Outcome): number
	return if outcome.won then 100 - outcome.loss else outcome.margin
end

-- The team of the outlook as it is now, with reserves in its gaps; and the next reserves.
local function present_side(situation: Situation): (forecast.Side, { forecast.Recruit })
	local planned: { [number]: number } = {}
	for slot, recruit in situation.ahead.side do
		planned[recruit.entity :: number] = slot
	end
	local side: forecast.Side, bench = {}, {}
	local owned = tactics.owned_items(situation.view)
	local fittest = tactics.ranked(situation.view.roster, function(member)
		return member.hp * member.attack
	end)
	for _, member in fittest do
		local recruit: forecast.Recruit =
			{ kind = member.kind, level = member.level, hp = member.hp, entity = member.entity }
		local slot = planned[member.entity]
		local item = slot and situation.ahead.side[slot].item
		if item and (owned[item] or 0) > 0 then
			recruit.item = item
			owned[item] -= 1
		end
		if slot then
			side[slot] = recruit
		else
			recruit.weight = RESERVE_WEIGHT
			table.insert(bench, recruit)
		end
	end
	for slot = 1, #facts.SLOTS do
		side[slot] = side[slot] or table.remove(bench, 1) :: forecast.Recruit
	end
	return side, table.move(bench, 1, BENCH, 1, {})
end

-- The best formation found. The search stops once the wounds are down to `enough`.
local function best(situation: Situation, fight: sight.Fight, enough: number): Plan
	local side, bench = present_side(situation)
	local outcome_for = forecast.against(tactics.side_of(fight.smogs), fight.auras)
	local outcome = outcome_for(side)
	local search: tactics.Search
	local function is_settled(): boolean
		return outcome.margin < HOPELESS or (outcome.won and outcome.loss <= enough)
	end
	search = {
		side = side,
		try = function(other: forecast.Side)
			local tried = if is_settled() then outcome else outcome_for(other)
			if worth(tried) > worth(outcome) then
				search.side, outcome = other, tried
			end
		end,
	}
	for pass = 1, if fight.guard then 2 else 1 do
		if not situation.fixed and not is_settled() then
			tactics.shuffle_slots(search)
			tactics.substitute(search, if pass == 1 then bench else {})
		end
		if not is_settled() and (fight.guard or outcome.deaths > 0) then
			tactics.hand_out_items(search, tactics.owned_items(situation.view))
		end
	end
	return { side = search.side, outcome = outcome }
end

local function engage(view: View, formation: Plan, order: Order): { Order }
	local orders = tactics.muster(view, formation.side)
	table.insert(orders, order)
	return orders
end

local function steps_from_guard(front: route.Front, at: sight.Hex): number
	return front.field[hex.key(at.q, at.r)] or math.huge
end

local function is_poised(situation: Situation): boolean
	return situation.front.gap <= POISED_GAP and situation.ahead.assault - situation.view.status.turn <= POISED_TURNS
end

--- Meets the attack that waits, or yields the tile.
function fighting.defend(situation: Situation): { Order }
	local view, front = situation.view, situation.front
	local fight = view.fights[1]
	local formation = best(situation, fight, HARMLESS * 2)
	local outcome = formation.outcome
	local last_stand = fight.q == view.home.q and fight.r == view.home.r and #view.roster > 0
	local resting = is_poised(situation) and steps_from_guard(front, fight) > front.gap + 1
	if last_stand or (outcome.won and outcome.loss <= (if resting then SKIRMISH_LOSS else BREACH_LOSS)) then
		return engage(view, formation, { name = "defend" })
	end
	return { { name = "yield" } }
end

local function is_blocked(view: View, front: route.Front): boolean
	for _, at in view.legal do
		if steps_from_guard(front, at) < front.gap then
			return false
		end
	end
	return front.gap > 1
end

local function attack_order(situation: Situation, fight: sight.Fight, formation: Plan): { Order }
	return engage(situation.view, formation, { name = "attack", args = { q = fight.q, r = fight.r } })
end

--- Attacks a guard in reach, if it can be beaten at a price that the rest of the run can bear.
function fighting.assault(situation: Situation): { Order }?
	local view = situation.view
	for _, fight in view.fights do
		if fight.guard and #view.roster > 0 then
			local is_last = #view.guards == 1
			local formation = best(situation, fight, if is_last then math.huge else 0)
			local spare = if is_last then math.huge elseif view.status.surges > 0 then 3 else 1
			if formation.outcome.won and formation.outcome.deaths <= spare then
				return attack_order(situation, fight, formation)
			end
		end
	end
	return nil
end

--- Attacks the Decay that bars the way, or else the Decay nearest the Totem if that costs little.
function fighting.skirmish(situation: Situation): { Order }?
	local view, front = situation.view, situation.front
	local breaching = situation.pressing and is_blocked(view, front)
	local target: sight.Fight? = nil
	local least = math.huge
	for _, fight in view.fights do
		local gap = if breaching
			then steps_from_guard(front, fight)
			else hex.distance(fight.q, fight.r, view.home.q, view.home.r)
		if not fight.guard and gap < least then
			target, least = fight, gap
		end
	end
	local urgent = breaching or least == 1 or #view.legal <= 2
	if not target or #view.roster == 0 or (not urgent and is_poised(situation)) then
		return nil
	end
	local formation = best(situation, target, if urgent then HARMLESS else math.huge)
	local outcome = formation.outcome
	local affordable = outcome.won and outcome.loss <= (if urgent then BREACH_LOSS else SKIRMISH_LOSS)
	return if affordable then attack_order(situation, target, formation) else nil
end

return table.freeze(fighting)
