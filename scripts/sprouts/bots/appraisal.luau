--!strict
-- What a tile would be worth on a hex, in resources a turn, judged from its card and its neighbours.
local amounts = require("../rules/effects/amounts")
local content = require("../content")
local effects = require("@engine/effects")
local hex = require("@engine/hex")
local pieces = require("../rules/pieces")
local sight = require("../queries/sight")

type Effect = effects.Effect

export type Survey = {
	--- Tile ids and Decay by hex key.
	tiles: { [number]: string },
	decay: { [number]: sight.Decay },
	--- What a unit of each output is worth now.
	prices: { [string]: number },
}

local ITEM_PRICE = 11
local SEED_DISCOUNT = 0.7
-- Sprouts wanted, with one more for each Decay Totem left.
local FULL_ROSTER = 9
local CLEANSE_WORTH = 2.5
local AURA_WORTH = 0.4

local appraisal = {}

-- A resource is dear when the team's levels need much of it and the board makes little.
local function prices_of(view: sight.View, coming: number): { [string]: number }
	local needs: { [string]: number } = {}
	for _, kind in view.kinds do
		for resource, amount in content.sprouts[kind].level_costs do
			needs[resource] = (needs[resource] or 0) + amount / content.tuning.sprouts.level_price / #view.kinds
		end
	end
	local income = (view.rates.nature or 0) + (view.rates.earth or 0) + (view.rates.water or 0)
	local prices: { [string]: number } = {}
	for resource in view.caps do
		local share = ((view.rates[resource] or 0) + 1) / (income + 3)
		prices[`output.{resource}`] = math.clamp((needs[resource] or 0) / share, 0.35, 2)
	end
	prices["output.soul_seed"] = content.tuning.sprouts.seed_credit * SEED_DISCOUNT
	prices["output.item_rolls"] = ITEM_PRICE
	prices.sprout = math.max(0, FULL_ROSTER + view.status.decay_totems_left - #view.roster - coming) * 4 + 1
	return prices
end

local function spawns(id: string): boolean
	for _, effect in pieces[id].effects do
		if effect.op == "spawn" and effect.when == "start_of_turn" then
			return true
		end
	end
	return false
end

function appraisal.survey(view: sight.View): Survey
	local tiles: { [number]: string }, decay: { [number]: sight.Decay } = {}, {}
	local coming = 0
	for _, each in view.decay do
		decay[hex.key(each.q, each.r)] = each
	end
	for _, tile in view.tiles do
		tiles[hex.key(tile.q, tile.r)] = tile.id
	end
	local survey: Survey = { tiles = tiles, decay = decay, prices = {} }
	for _, tile in view.tiles do
		coming += if tile.id == content.tuning.board.overgrowth then 1 else 0
		coming += if spawns(tile.id) then math.min(3, (appraisal.surroundings(survey, tile.q, tile.r))) else 0
	end
	survey.prices = prices_of(view, coming)
	return survey
end

--- How many of a hex's neighbours are empty, and how many are Decay tiles.
function appraisal.surroundings(survey: Survey, q: number, r: number): (number, number)
	local empty, rotten = 0, 0
	for _, step in hex.directions do
		local key = hex.key(q + step.q, r + step.r)
		empty += if survey.tiles[key] or survey.decay[key] then 0 else 1
		rotten += if survey.decay[key] and not survey.decay[key].totem then 1 else 0
	end
	return empty, rotten
end

local function tagged(survey: Survey, q: number, r: number, tag: string): number
	local count = 0
	for _, step in hex.directions do
		local id = survey.tiles[hex.key(q + step.q, r + step.r)]
		count += if id and table.find(pieces[id].tags, tag) then 1 else 0
	end
	return count
end

local function strength(survey: Survey, effect: Effect, q: number, r: number): number
	local needed = effect.condition and effect.condition.adjacent_count
	if needed and tagged(survey, q, r, needed.tag) < needed.value then
		return 0
	end
	local target: content.Target? = effect.target
	local tag: string? = effect.per_adjacent or target and target.has_tags_any and target.has_tags_any[1]
	return (if tag then tagged(survey, q, r, tag) else 1) / (amounts.interval(effect) or 1)
end

--- The worth of what the tile on a hex yields. With `capped`, only of what a post would multiply.
function appraisal.yield(survey: Survey, q: number, r: number, capped: boolean?): number
	local id = survey.tiles[hex.key(q, r)]
	local total, factor = 0, 1
	for _, effect in if id then pieces[id].effects else {} do
		local price = effect.when == "start_of_turn" and survey.prices[effect.stat]
		if price and effect.op == "add" and (not capped or price <= 2) then
			total += effect.amount * price * strength(survey, effect, q, r)
		elseif price and effect.op == "mul" and strength(survey, effect, q, r) > 0 then
			factor *= effect.amount
		end
	end
	return total * factor
end

local function neighbourhood(survey: Survey, q: number, r: number): number
	local total = appraisal.yield(survey, q, r)
	for _, step in hex.directions do
		total += appraisal.yield(survey, q + step.q, r + step.r)
	end
	return total
end

local function trade_worth(survey: Survey, traded: { [string]: number }): number
	local total = 0
	for resource in content.resources do
		total = math.max(total, (traded[resource] or 0) * (survey.prices[`output.{resource}`] or 0))
	end
	return total
end

local function service(survey: Survey, effect: Effect, q: number, r: number): number
	local empty, rotten = appraisal.surroundings(survey, q, r)
	if effect.op == "spawn" then
		return survey.prices.sprout * math.min(empty, 4) / 12
	elseif effect.op == "damage_decay" or effect.op == "cleanse_decay" then
		return CLEANSE_WORTH * rotten / (effect.interval_turns or 1)
	elseif effect.op == "aura_sprout" then
		return AURA_WORTH * (1 + math.min(1, rotten))
	elseif effect.op == "convert" then
		local gain = trade_worth(survey, effect.amount.to) - trade_worth(survey, effect.amount.from)
		return gain / (amounts.interval(effect) or 1)
	end
	return if effect.op == "transform" then -appraisal.yield(survey, q, r) / 2 else 0
end

--- What placing a tile on an empty hex would add.
function appraisal.placement(survey: Survey, id: string, q: number, r: number): number
	local worth = -neighbourhood(survey, q, r)
	survey.tiles[hex.key(q, r)] = id
	worth += neighbourhood(survey, q, r)
	for _, effect in pieces[id].effects do
		worth += service(survey, effect, q, r)
	end
	survey.tiles[hex.key(q, r)] = nil
	return worth
end

return table.freeze(appraisal)
