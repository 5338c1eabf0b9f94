--!strict
-- The careful bot's strategy: build an economy, edge towards the nearest Decay Totem, and take only the fights that
-- the forecast favours. It keeps no notes, so it can take over any run.
local appraisal = require("./appraisal")
local hex = require("@engine/hex")
local husbandry = require("./husbandry")
local sight = require("../queries/sight")
local state = require("../rules/state")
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

local function distance(from: state.Hex, to: state.Hex): number
	return hex.distance(from.q, from.r, to.q, to.r)
end

local function front_of(view: View): Front
	local front: Front = { gap = math.huge, pressing = false, step = 0 }
	for _, decay in view.decay do
		for _, tile in if decay.totem then view.tiles else {} do
			if distance(tile, decay) < front.gap then
				front.target, front.gap = decay, distance(tile, decay)
			end
		end
	end
	local rehearsal = tactics.best(view, tactics.expected_guard(view), {}, "rough")
	front.pressing = rehearsal.outcome.dealt >= READY
	front.step = if front.pressing then STEP_WORTH elseif front.gap > STAND_OFF then DRIFT_WORTH else 0
	return front
end

local function position_worth(view: View, survey: appraisal.Survey, front: Front, at: state.Hex): number
	local _, rotten = appraisal.surroundings(survey, at.q, at.r)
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

local function best_hex(view: View, survey: appraisal.Survey, front: Front, tile: string): (state.Hex?, number)
	local best: state.Hex? = nil
	local highest = -math.huge
	for _, at in view.legal do
		local worth = appraisal.placement(survey, tile, at.q, at.r) + position_worth(view, survey, front, at)
		if worth > highest then
			best, highest = at, worth
		end
	end
	return best, highest
end

local function choose(view: View): { Order }
	local survey, front = appraisal.survey(view), front_of(view)
	local best, highest = 1, -math.huge
	for card, tile in view.status.cards do
		local _, worth = best_hex(view, survey, front, tile)
		if worth > highest then
			best, highest = card, worth
		end
	end
	return { { name = "choose", args = { card = best } } }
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

local function is_blocked(view: View, front: Front, target: state.Hex): boolean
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
	if not fight or view.status.attacked or #view.roster == 0 then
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

local function place(view: View, survey: appraisal.Survey, front: Front): { Order }?
	local at = view.status.hand and best_hex(view, survey, front, view.status.hand)
	return if at then { { name = "place", args = { q = at.q, r = at.r } } } else nil
end

local function play_turn(view: View): { Order }
	local survey, front = appraisal.survey(view), front_of(view)
	local orders: { Order }? = if view.forced then place(view, survey, front) else attack(view, front)
	orders = orders or place(view, survey, front)
	if orders then
		return orders
	end
	local closing, posts = husbandry.pins(view, survey), husbandry.posts(view, survey)
	table.move(posts, 1, #posts, #closing + 1, closing)
	table.insert(closing, { name = "end_turn" })
	return closing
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
