--!strict
--!native
-- What a tile would be worth on a hex, in resources a turn, judged from its card and its neighbours.
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")
local hex = require("@engine/hex")
local sight = require("../queries/sight")

type Effect = effects.Effect

type Tags = { [string]: boolean }

--- One of a tile's outputs. It needs `least` neighbours with the tag `needs`, and counts once for each with `per`.
type Term = { stat: string, op: string, amount: number, interval: number, needs: string?, least: number, per: string? }

--- What a card says. `watches` holds the tags that its terms look for, and `services` its other effects.
type Card = { tags: Tags, terms: { Term }, watches: { string }, services: { Effect }, spawns: boolean }

--- A hex's surroundings: the keys of its neighbouring tiles, and counts of their tags, empty hexes and Decay tiles.
export type Site = { neighbours: { number }, tags: { [string]: number }, empty: number, rotten: number }

export type Survey = {
	--- Tiles, Decay and the sites looked at so far, by hex key.
	tiles: { [number]: Card },
	decay: { [number]: sight.Decay },
	sites: { [number]: Site },
	--- What a unit of each output is worth now.
	prices: { [string]: number },
}

local ITEM_PRICE = 11
local SEED_DISCOUNT = 0.7
-- Sprouts wanted, with one more for each Decay Totem left.
local FULL_ROSTER = 9
local CLEANSE_WORTH = 2.5
local AURA_WORTH = 0.4

local NO_TAGS = table.freeze({} :: Tags)

local function term_of(effect: Effect): Term
	local needed = effect.condition and effect.condition.adjacent_count
	local target: content.Target? = effect.target
	return {
		stat = effect.stat,
		op = effect.op,
		amount = effect.amount,
		interval = facts.interval(effect) or 1,
		needs = needed and needed.tag,
		least = if needed then needed.value else 0,
		per = effect.per_adjacent or target and target.has_tags_any and target.has_tags_any[1],
	}
end

local function card_of(piece: facts.Piece): Card
	local card: Card = { tags = {}, terms = {}, watches = {}, services = {}, spawns = false }
	for _, tag in piece.tags do
		card.tags[tag] = true
	end
	for _, effect in piece.effects do
		if effect.when == "start_of_turn" and (effect.op == "add" or effect.op == "mul") then
			local term = term_of(effect)
			table.insert(card.terms, term)
			for _, tag in { term.needs, term.per } do
				table.insert(card.watches, tag :: string)
			end
		else
			table.insert(card.services, effect)
		end
		card.spawns = card.spawns or (effect.op == "spawn" and effect.when == "start_of_turn")
	end
	return card
end

local CARDS: { [string]: Card } = {}
for id, piece in facts.pieces do
	CARDS[id] = card_of(piece)
end

-- What to add to a hex's key for each of its neighbours'.
local STEPS: { number } = {}
for index, step in hex.directions do
	STEPS[index] = hex.key(step.q, step.r) - hex.key(0, 0)
end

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

local function site_at(survey: Survey, key: number): Site
	if survey.sites[key] then
		return survey.sites[key]
	end
	local site: Site = { neighbours = {}, tags = {}, empty = 0, rotten = 0 }
	for _, step in STEPS do
		local card, decay = survey.tiles[key + step], survey.decay[key + step]
		if card then
			table.insert(site.neighbours, key + step)
			for tag in card.tags do
				site.tags[tag] = (site.tags[tag] or 0) + 1
			end
		elseif not decay then
			site.empty += 1
		elseif not decay.totem then
			site.rotten += 1
		end
	end
	survey.sites[key] = site
	return site
end

function appraisal.site(survey: Survey, q: number, r: number): Site
	return site_at(survey, hex.key(q, r))
end

function appraisal.survey(view: sight.View): Survey
	local survey: Survey = { tiles = {}, decay = {}, sites = {}, prices = {} }
	local coming, overgrowth = 0, content.tuning.board.overgrowth
	for _, each in view.decay do
		survey.decay[hex.key(each.q, each.r)] = each
	end
	for _, tile in view.tiles do
		survey.tiles[hex.key(tile.q, tile.r)] = CARDS[tile.id]
	end
	for _, tile in view.tiles do
		coming += if tile.id == overgrowth then 1 else 0
		coming += if CARDS[tile.id].spawns then math.min(3, appraisal.site(survey, tile.q, tile.r).empty) else 0
	end
	survey.prices = prices_of(view, coming)
	return survey
end

local function tagged(site: Site, tag: string, newcomer: Tags): number
	return (site.tags[tag] or 0) + if newcomer[tag] then 1 else 0
end

-- What a card yields on a site, beside one more tile that has the tags of `newcomer`.
local function yield(survey: Survey, card: Card, site: Site, newcomer: Tags, capped: boolean?): number
	local total, factor = 0, 1
	for _, term in card.terms do
		local price = survey.prices[term.stat]
		if price and (not term.needs or tagged(site, term.needs, newcomer) >= term.least) then
			local count = if term.per then tagged(site, term.per, newcomer) else 1
			if term.op == "mul" then
				factor *= if count > 0 then term.amount else 1
			elseif not capped or price <= 2 then
				total += term.amount * price * count / term.interval
			end
		end
	end
	return total * factor
end

--- The worth of what a post would multiply on a tile.
function appraisal.post(survey: Survey, tile: sight.Tile): number
	local card = CARDS[tile.id]
	return if #card.terms > 0 then yield(survey, card, appraisal.site(survey, tile.q, tile.r), NO_TAGS, true) else 0
end

local function help(survey: Survey, key: number, newcomer: Tags): number
	local card = survey.tiles[key]
	for _, tag in card.watches do
		if newcomer[tag] then
			local site = site_at(survey, key)
			return yield(survey, card, site, newcomer) - yield(survey, card, site, NO_TAGS)
		end
	end
	return 0
end

local function trade_worth(survey: Survey, traded: { [string]: number }): number
	local total = 0
	for resource in content.resources do
		total = math.max(total, (traded[resource] or 0) * (survey.prices[`output.{resource}`] or 0))
	end
	return total
end

local function service(survey: Survey, effect: Effect, site: Site, own_yield: number): number
	local empty, rotten = site.empty, site.rotten
	if effect.op == "spawn" then
		return survey.prices.sprout * math.min(empty, 4) / 12
	elseif effect.op == "damage_decay" or effect.op == "cleanse_decay" then
		return CLEANSE_WORTH * rotten / (effect.interval_turns or effect.interval or 1)
	elseif effect.op == "aura_sprout" then
		return AURA_WORTH * (1 + math.min(1, rotten))
	elseif effect.op == "convert" then
		local gain = trade_worth(survey, effect.amount.to) - trade_worth(survey, effect.amount.from)
		return gain / (facts.interval(effect) or 1)
	end
	return if effect.op == "transform" then -own_yield / 2 else 0
end

--- What placing a tile on an empty hex would add.
function appraisal.placement(survey: Survey, id: string, site: Site): number
	local card = CARDS[id]
	local own_yield = yield(survey, card, site, NO_TAGS)
	local worth = own_yield
	for _, key in site.neighbours do
		worth += help(survey, key, card.tags)
	end
	for _, effect in card.services do
		worth += service(survey, effect, site, own_yield)
	end
	return worth
end

return table.freeze(appraisal)
