--!strict
--!native
-- The careful bot's strategy: raise a team against the next guard, build what that team needs, and reach the guard as
-- the team becomes able to beat it.
local appraisal = require("./appraisal")
local fighting = require("./fighting")
local ground = require("./ground")
local hex = require("@engine/hex")
local husbandry = require("./husbandry")
local outlook = require("./outlook")
local prices = require("./prices")
local route = require("./route")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type View = sight.View

export type Order = tactics.Order

--- What the bot keeps between looks, to save working it out again. It starts empty, in any run and on any turn.
export type Notes = {
	fields: { [number]: route.Field }?,
	ground: ground.Ground?,
	ahead: outlook.Outlook?,
	--- The Sprouts and Decay Totems that there were when the outlook was made.
	census: string?,
	--- The last turns on which it shopped, and reviewed its Core Tiles.
	shopped: string?,
	pinned: number?,
}

--- What a weaker bot gives up: regard for a hex's neighbours, any route but the straightest, or the choice of its team.
export type Handicap = "neighbours" | "route" | "team"

type Context = { situation: fighting.Situation, ground: ground.Ground, prices: prices.Prices, handicap: Handicap? }

local REVIEW_TURNS = 5
local CORE_REVIEW_TURNS = 3
-- The bot presses on once the turns that it needs to walk are this share of those that its team needs to grow.
local PRESSING = 0.5
-- It halts this far from the guard, until the assault is this many turns away.
local STAND_OFF = 2
local FINAL_TURNS = 4
-- A usual tile's worth in a turn. The other measures of position are in these.
local TILE_WORTH = 5
local DRIFT_TILES = 0.7
local EXPOSURE_TILES = 0.08
-- For a hex beside the Totem, per Decay Totem that could strike at it from behind.
local WALL_TILES = 0.25
local GLIMMER_WORTH = 24
-- In levels for the whole team: a step towards the guard while it is pressing on.
local STEP_LEVELS = 0.15

local plan = {}

-- It changes when a guard falls, and when a Sprout that the outlook counts on blooms or dies.
local function census_of(view: View, ahead: outlook.Outlook): string
	local planned: { [number]: boolean }, present = {}, 0
	for _, recruit in ahead.side do
		planned[recruit.entity :: number] = true
	end
	for _, member in view.roster do
		present += if planned[member.entity] then 1 else 0
	end
	return `{#view.guards}/{present}/{math.min(#view.roster, ahead.roster)}`
end

local function context_of(view: View, notes: Notes, handicap: Handicap?): Context
	local fields = notes.fields or {}
	local front, turn, ahead = route.front(view, fields), view.status.turn, notes.ahead
	if not ahead or notes.census ~= census_of(view, ahead) or math.abs(turn - ahead.made_on) >= REVIEW_TURNS then
		ahead = outlook.of(view, front, ahead, handicap == "team")
	end
	local current = ahead :: outlook.Outlook
	notes.fields, notes.ahead, notes.census = fields, current, census_of(view, current)
	local model = ground.of(view, front, notes.ground)
	notes.ground = model
	local wait = current.assault - turn
	local pressing = wait <= FINAL_TURNS or (front.gap > STAND_OFF and front.gap >= wait * PRESSING)
	return {
		situation = { view = view, front = front, ahead = current, fixed = handicap == "team", pressing = pressing },
		ground = model,
		prices = prices.of(view, front, current),
		handicap = handicap,
	}
end

local function position_worth(context: Context, at: sight.Hex, site: appraisal.Site): number
	local situation, tile = context.situation, TILE_WORTH * context.prices.turns
	local view, front = situation.view, situation.front
	local gain = front.gap - (front.field[hex.key(at.q, at.r)] or front.gap + 9)
	local urgency = math.min(1, front.gap / math.max(1, situation.ahead.assault - view.status.turn))
	local step = if situation.pressing
		then tile + STEP_LEVELS * context.prices.level_worth
		else tile * DRIFT_TILES * urgency * urgency
	local worth = step * (if gain > 0 then gain else gain * 0.01) - EXPOSURE_TILES * tile * math.min(site.rotten, 2)
	for _, glimmer in view.glimmers do
		worth += GLIMMER_WORTH / (1 + 3 * hex.distance(at.q, at.r, glimmer.q, glimmer.r))
	end
	return worth + tile * WALL_TILES * (#view.guards - 0.8) / (site.to_home * site.to_home)
end

local function straightest(view: View, front: route.Front): { sight.Hex }
	local hexes, least = {}, math.huge
	for _, at in view.legal do
		local steps = front.field[hex.key(at.q, at.r)] or math.huge
		if steps < least then
			hexes, least = { at }, steps
		elseif steps == least then
			table.insert(hexes, at)
		end
	end
	return hexes
end

-- Which of some tiles to place, and where. A bot that ignores neighbours gives a tile its mean worth on every hex.
local function best_placement(context: Context, tiles: { string }): (number, sight.Hex?)
	local view, front = context.situation.view, context.situation.front
	local survey = appraisal.survey(context.ground, context.prices)
	local hexes = if context.handicap == "route" then straightest(view, front) else view.legal
	local sites, positions = {}, {}
	for index, at in hexes do
		sites[index] = appraisal.site(survey, hex.key(at.q, at.r))
		positions[index] = position_worth(context, at, sites[index])
	end
	local best_hex: sight.Hex? = nil
	local best_tile, highest = 1, -math.huge
	for card, tile in tiles do
		local own, worths, mean = appraisal.card(survey, tile), {}, 0
		for index, site in sites do
			worths[index] = appraisal.placement(survey, tile, site)
			mean += worths[index] / #sites
		end
		for index, at in hexes do
			local worth = own + positions[index] + (if context.handicap == "neighbours" then mean else worths[index])
			if worth > highest then
				best_tile, best_hex, highest = card, at, worth
			end
		end
	end
	return best_tile, best_hex
end

local function place(context: Context): { Order }?
	local hand = context.situation.view.status.hand
	local at = hand and select(2, best_placement(context, { hand }))
	return if at then { { name = "place", args = { q = at.q, r = at.r } } } else nil
end

local function close_turn(context: Context, notes: Notes): { Order }
	local view = context.situation.view
	local survey = appraisal.survey(context.ground, context.prices)
	local orders = husbandry.posts(view, survey)
	if math.abs(view.status.turn - (notes.pinned or -CORE_REVIEW_TURNS)) >= CORE_REVIEW_TURNS then
		local pins = husbandry.pins(view, survey)
		table.move(pins, 1, #pins, #orders + 1, orders)
		notes.pinned = view.status.turn
	end
	table.insert(orders, { name = "end_turn" })
	return orders
end

local function shop(context: Context, notes: Notes): { Order }?
	local view = context.situation.view
	local moment = `{view.status.turn}/{view.status.phase}`
	if notes.shopped == moment then
		return nil
	end
	notes.shopped = moment
	local orders = husbandry.purchases(view, context.situation.ahead, context.prices)
	return if #orders > 0 then orders else nil
end

local function play_turn(context: Context, notes: Notes): { Order }
	local situation = context.situation
	if situation.view.forced then
		return place(context) or { { name = "end_turn" } }
	end
	-- A tile beside the guard may add an aura to the battle, so there it is placed before any fight.
	return shop(context, notes)
		or (situation.front.gap <= 2 and place(context))
		or fighting.assault(situation)
		or fighting.skirmish(situation)
		or place(context)
		or close_turn(context, notes)
end

--- The commands to give now, in order; none while a battle is being fought or once the run is over.
function plan.steps(view: View, notes: Notes, handicap: Handicap?): { Order }
	local phase = view.status.phase
	if phase == "battle_over" then
		return { { name = "close_battle" } }
	elseif phase ~= "commune" and phase ~= "player" and phase ~= "defence" then
		return {}
	end
	local context = context_of(view, notes, handicap)
	if phase == "commune" then
		return { { name = "choose", args = { card = (best_placement(context, view.status.cards)) } } }
	end
	return if phase == "defence"
		then shop(context, notes) or fighting.defend(context.situation)
		else play_turn(context, notes)
end

return table.freeze(plan)
