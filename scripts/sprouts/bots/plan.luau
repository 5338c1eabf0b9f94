--!strict
-- The careful bot's strategy: build an economy, edge towards the nearest Decay Totem, and take only the fights that
-- the forecast favours. It keeps no notes, so it can take over any run.
local appraisal = require("./appraisal")
local hex = require("@engine/hex")
local husbandry = require("./husbandry")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type View = sight.View

export type Order = tactics.Order

--- The Decay Totem to make for, how far it is from the nearest Life tile, and what a step towards it is worth.
type Front = { target: sight.Decay?, gap: number, pressing: boolean, step: number }

-- The share of a guard that the rested team must be able to take for the bot to close in.
local READY = 0.55
-- Until then it keeps this far away.
local STAND_OFF = 4
local STEP_WORTH = 3
local DRIFT_WORTH = 1.5
-- For a hex beside the Totem, per Decay Totem that could strike at it from behind.
local WALL_WORTH = 1.5
-- With this many Sprouts, a second can be spared against a guard.
local DEEP_ROSTER = 9
local EXPOSURE = 0.8
local GLIMMER_WORTH = 0.6
-- The most wounds, in whole Sprouts, to take for a tile that matters, and for one that is merely there.
local BREACH_LOSS = 2.9
local SKIRMISH_LOSS = 0.2

local plan = {}

local function distance(from: sight.Hex, to: sight.Hex): number
	return hex.distance(from.q, from.r, to.q, to.r)
end

local function front_of(view: View): Front
	local front: Front = { gap = math.huge, pressing = false, step = 0 }
	for _, decay in view.decay do
		if decay.totem then
			for _, tile in view.tiles do
				local gap = distance(tile, decay)
				if gap < front.gap then
					front.target, front.gap = decay, gap
				end
			end
		end
	end
	local rehearsal = tactics.best(view, tactics.expected_guard(view), {}, "rough")
	front.pressing = rehearsal.outcome.dealt >= READY
	front.step = if front.pressing then STEP_WORTH elseif front.gap > STAND_OFF then DRIFT_WORTH else 0
	return front
end

local function position_worth(view: View, front: Front, at: sight.Hex, rotten: number): number
	local worth = -EXPOSURE * math.min(rotten, 2)
	if front.target and front.step > 0 then
		local gain = front.gap - distance(at, front.target)
		worth += if gain > 0 then front.step * gain + EXPOSURE * math.min(rotten, 2) * 0.8 else gain * 0.05
	end
	for _, glimmer in view.glimmers do
		worth += if distance(at, glimmer) == 0 then GLIMMER_WORTH * 3 else GLIMMER_WORTH / distance(at, glimmer)
	end
	local ring = distance(at, view.home)
	return worth + (0.3 + WALL_WORTH * (view.status.decay_totems_left - 1)) / (ring * ring)
end

-- Which of some tiles to place, and where.
local function best_placement(view: View, front: Front, tiles: { string }): (number, sight.Hex?)
	local survey = appraisal.survey(view)
	local best_hex: sight.Hex? = nil
	local best_tile, highest = 1, -math.huge
	for _, at in view.legal do
		local site = appraisal.site(survey, at.q, at.r)
		local position = position_worth(view, front, at, site.rotten)
		for index, tile in tiles do
			local worth = appraisal.placement(survey, tile, site) + position
			if worth > highest then
				best_tile, best_hex, highest = index, at, worth
			end
		end
	end
	return best_tile, best_hex
end

local function choose(view: View): { Order }
	local card = best_placement(view, front_of(view), view.status.cards)
	return { { name = "choose", args = { card = card } } }
end

local function engage(view: View, fight: sight.Fight, formation: tactics.Plan): { Order }
	local orders = tactics.muster(view, formation)
	local defending = view.status.phase == "defence"
	table.insert(
		orders,
		if defending then { name = "defend" } else { name = "attack", args = { q = fight.q, r = fight.r } }
	)
	return orders
end

local function defend(view: View): { Order }
	local fight = view.fights[1]
	local formation = tactics.best(view, tactics.side_of(fight.smogs), fight.auras)
	local outcome = formation.outcome
	local last_stand = distance(fight, view.home) == 0 and #view.roster > 0
	if last_stand or (outcome.won and outcome.deaths == 0 and outcome.loss <= BREACH_LOSS) then
		return engage(view, fight, formation)
	end
	return { { name = "yield" } }
end

local function is_blocked(view: View, front: Front, target: sight.Hex): boolean
	for _, at in view.legal do
		if distance(at, target) < front.gap then
			return false
		end
	end
	return front.gap > 1
end

-- The one fight to consider this turn, and the most that it may cost.
local function pick_fight(view: View, front: Front): (sight.Fight?, number)
	local target = front.target or view.home
	local breaching = front.pressing and view.status.hand ~= nil and is_blocked(view, front, target)
	local aim = if breaching then target else view.home
	local best: sight.Fight? = nil
	for _, fight in view.fights do
		if fight.guard then
			return fight, math.huge
		elseif not best or distance(fight, aim) < distance(best, aim) then
			best = fight
		end
	end
	return best, if breaching then BREACH_LOSS else SKIRMISH_LOSS
end

local function attack(view: View, front: Front): { Order }?
	local fight, limit = pick_fight(view, front)
	if not fight or #view.roster == 0 then
		return nil
	end
	local formation = tactics.best(view, tactics.side_of(fight.smogs), fight.auras)
	local outcome = formation.outcome
	local spare = if #view.roster >= DEEP_ROSTER then 2 else 1
	local affordable = if not fight.guard then 0 elseif view.status.decay_totems_left == 1 then math.huge else spare
	return if outcome.won
			and outcome.deaths <= affordable
			and outcome.loss <= limit
		then engage(view, fight, formation)
		else nil
end

local function place(view: View, front: Front): { Order }?
	local hand = view.status.hand
	local at = hand and select(2, best_placement(view, front, { hand }))
	return if at then { { name = "place", args = { q = at.q, r = at.r } } } else nil
end

local function close_turn(view: View): { Order }
	local survey = appraisal.survey(view)
	local orders, posts = husbandry.pins(view, survey), husbandry.posts(view, survey)
	table.move(posts, 1, #posts, #orders + 1, orders)
	table.insert(orders, { name = "end_turn" })
	return orders
end

local function play_turn(view: View): { Order }
	if not view.status.hand and #view.fights == 0 then
		return close_turn(view)
	end
	local front = front_of(view)
	return not view.forced and attack(view, front) or place(view, front) or close_turn(view)
end

--- The commands to give now, in order; none while a battle is being fought or once the run is over.
function plan.steps(view: View): { Order }
	local phase = view.status.phase
	if phase == "commune" then
		return choose(view)
	elseif phase == "battle_over" then
		return { { name = "close_battle" } }
	elseif phase ~= "player" and phase ~= "defence" then
		return {}
	end
	local purchase = not view.forced and husbandry.purchase(view)
	if purchase then
		return { purchase }
	end
	return if phase == "defence" then defend(view) else play_turn(view)
end

--- The next command alone.
function plan.next(view: View): Order?
	return plan.steps(view)[1]
end

return table.freeze(plan)
