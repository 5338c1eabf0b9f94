--!strict
--!native
-- What a tile would be worth on a hex. It is set down on a model of the board, and it and its neighbours are run for
-- the turns that the outlook leaves them.
local cards = require("./cards")
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")
local ground = require("./ground")
local prices = require("./prices")
local sight = require("../queries/sight")

type Card = cards.Card
type Effect = effects.Effect

export type Site = ground.Site

export type Survey = {
	ground: ground.Ground,
	prices: prices.Prices,
	--- What each tile looked at so far is worth as things are, by hex key.
	worths: { [number]: number },
	--- For each tag, the chance that an open hex which needs it will get it in time to matter.
	prospects: { [string]: number },
	--- The auras over the guard that another of their kind would not add to.
	unstacked: { [string]: number },
	--- Whether some tile already trades resources for items.
	sells_items: boolean,
}

-- Posts go to the richest tiles, so output above this much a turn counts for more.
local POSTED_FROM = 3
-- The share of a tile's life for which a neighbour that is yet to come will stand beside it.
local PROSPECT_SHARE = 0.5
-- In levels for the whole team: what it saves to have one Decay tile less at the border.
local RELIEF_LEVELS = 0.025
-- The share of an aura's worth that it has in ordinary battles at the border.
local SKIRMISH_SHARE = 0.06
-- The share of its turns in which a tile's own trade is worth making.
local TRADE_USE = 0.6

local appraisal = {}

local function site_at(survey: Survey, key: number): Site
	return ground.site(survey.ground, key)
end

appraisal.site = site_at

local function prospects_of(view: sight.View, turns: number): { [string]: number }
	local prospects: { [string]: number } = {}
	local offers = content.tuning.commune.cards * turns / math.max(1, #view.pool)
	for _, id in view.pool do
		local tags = cards[id].piece.tags
		for index = 1, #tags do
			prospects[tags[index]] = math.min(0.4, (prospects[tags[index]] or 0) + offers * 0.04)
		end
	end
	return prospects
end

-- Counts the Sprouts, items and auras that the tiles already on the board will bring.
local function expect_arrivals(survey: Survey, key: number, card: Card)
	local known = survey.prices
	for index = 1, #card.services do
		local effect = card.services[index]
		if effect.op == "transform" then
			known.sprouts += 1
		elseif effect.op == "spawn" and effect.when == "start_of_turn" then
			known.sprouts += site_at(survey, key).empty * 0.8
		end
	end
	for index = 1, #card.outputs do
		local term = card.outputs[index]
		known.items += if term.stat == "output.item_rolls" then known.turns / term.interval else 0
	end
	for index = 1, #card.auras do
		local term = card.auras[index]
		if not term.stacks and site_at(survey, key).to_guard <= term.radius then
			survey.unstacked[term.stat] = term.amount
		end
	end
	survey.sells_items = survey.sells_items or card.item_price ~= nil
end

function appraisal.survey(model: ground.Ground, known: prices.Prices): Survey
	local view = model.view
	local survey: Survey = {
		ground = model,
		prices = table.clone(known),
		worths = {},
		prospects = prospects_of(view, known.turns),
		unstacked = {},
		sells_items = false,
	}
	for _, tile in view.tiles do
		expect_arrivals(survey, tile.key, cards[tile.id])
	end
	return survey
end

-- How many times a term applies on a site, beside one more tile if there is a `newcomer`. With `hope`, the open hexes
-- count for their chance of being filled well.
local function strength(survey: Survey, term: cards.Term, site: Site, newcomer: Card?, hope: number): number
	local empty, times = site.empty - (if newcomer then 1 else 0), 1
	if term.touching_decay ~= nil and term.touching_decay ~= (site.rotten > 0) then
		return 0
	elseif term.enclosed then
		local open = empty + site.rotten * 3
		times = if open <= 0 then 1 else hope * math.pow(0.6, open) * math.min(1, survey.prices.turns / 10)
	end
	local tag = term.per or term.needs
	if not tag then
		return times
	end
	local count = (site.tags[tag] or 0) + (if newcomer and newcomer.tags[tag] then 1 else 0)
	local expected = hope * math.max(0, empty) * (survey.prospects[tag] or 0)
	if term.per then
		return times * (count + expected * PROSPECT_SHARE)
	end
	local missing = term.least - count
	return times * (if missing <= 0 then 1 else math.pow(math.min(0.9, expected / missing), missing) * PROSPECT_SHARE)
end

-- What a card's capped outputs are worth in a turn, and what its others are worth in all its turns.
local function output(survey: Survey, card: Card, site: Site, newcomer: Card?, hope: number): (number, number)
	local known, capped, rest, factor = survey.prices, 0, 0, site.fertility
	for index = 1, #card.outputs do
		local term = card.outputs[index]
		local times = strength(survey, term, site, newcomer, hope)
		local resource = term.resource
		if term.op == "mul" then
			factor *= 1 + (term.amount - 1) * times
		elseif resource and known.caps[resource] then
			capped += term.amount * times * known.resources[resource] / term.interval
		else
			local count = term.amount * times * math.max(0, known.turns / term.interval - 0.4)
			local is_item = term.stat == "output.item_rolls"
			rest += count * (if is_item
				then prices.item(known, known.items + 1 + count / 2)
				else resource and known.resources[resource] or 0)
		end
	end
	return capped * factor, rest
end

local function aura(survey: Survey, term: cards.Term, site: Site, newcomer: Card?): number
	local known = survey.prices
	local amount = (if term.op == "mul" then term.amount - 1 else term.amount)
		* strength(survey, term, site, newcomer, 1)
	amount -= if term.stacks then 0 else math.min(amount, survey.unstacked[term.stat] or 0)
	local covers = (if term.stat == "regen_pct" then site.to_home else site.to_guard) <= term.radius
	return amount * (known.auras[term.stat] or 0) * (if covers then 1 elseif site.rotten > 0 then SKIRMISH_SHARE else 0)
end

local function run_tile(survey: Survey, card: Card, site: Site, newcomer: Card?): number
	local rate, worth = output(survey, card, site, newcomer, 1)
	local posted = math.max(0, rate - POSTED_FROM) * (content.tuning.economy.post_multiplier - 1)
	worth += (rate + posted) * math.min(survey.prices.turns, card.lifetime)
	for index = 1, #card.auras do
		local term = card.auras[index]
		worth += aura(survey, term, site, newcomer)
	end
	return worth
end

--- The worth of what a post would multiply on a tile.
function appraisal.post(survey: Survey, tile: sight.Tile): number
	local card = cards[tile.id]
	return if #card.outputs > 0 then (output(survey, card, site_at(survey, tile.key), nil, 0)) else 0
end

local function worth_of(known: prices.Prices, amounts: facts.Amounts): number
	local total = 0
	for index = 1, #facts.RESOURCES do
		local resource = facts.RESOURCES[index]
		total += (amounts[resource] or 0) * (known.resources[resource] or 0)
	end
	return total
end

local function blooms(known: prices.Prices, count: number): number
	local worth = 0
	for index = 1, math.ceil(count) do
		worth += prices.sprout(known, known.sprouts + index) * math.min(1, count - index + 1)
	end
	return worth
end

-- What a point of a tile's own storage is worth.
local function storage_price(survey: Survey, card: Card): number
	local price = 0
	for index = 1, #card.stores do
		price += survey.prices.caps[card.stores[index]]
	end
	return price
end

local function storage_around(survey: Survey, site: Site): number
	local storage = 0
	for index = 1, #site.neighbours do
		local key = site.neighbours[index]
		storage += survey.ground.tiles[key].storage
	end
	return storage
end

local function stores_for_neighbours(survey: Survey, effect: Effect, site: Site): number
	local worth, wanted = 0, effect.target and effect.target.category_any
	for index = 1, #site.neighbours do
		local key = site.neighbours[index]
		local card = survey.ground.tiles[key]
		if not wanted or table.find(wanted, card.piece.category) then
			local own = content.tuning.economy.local_cap + storage_around(survey, site_at(survey, key))
			worth += storage_price(survey, card) * (if effect.op == "mul"
				then own * (effect.amount - 1)
				else effect.amount)
		end
	end
	return worth
end

-- The Decay grows back towards the Totem, so a tile that touches some has more to clear than it sees.
local function clearing(survey: Survey, effect: Effect, site: Site): number
	local known, rewards = survey.prices, content.tuning.rewards
	local cleanses, each_turn = effect.op == "cleanse_decay", effect.when == "start_of_turn"
	local rate = if cleanses
		then effect.amount.max_tiles
		else site.rotten * effect.amount.amount / survey.ground.view.decay_hp
	local most = if each_turn then rate * known.turns / (facts.interval(effect) or 1) else rate
	local pay = worth_of(known, rewards.cleanse) + (if cleanses then worth_of(known, rewards.purify) else 0)
	return math.min(most, site.rotten * 1.8) * (pay + RELIEF_LEVELS * known.level_worth)
end

local function service(survey: Survey, effect: Effect, site: Site): number
	local known, op: string = survey.prices, effect.op
	local firings = if effect.when == "start_of_turn" then known.turns / (facts.interval(effect) or 1) else 1
	if op == "spawn" then
		local ripe = if effect.when == "start_of_turn" then math.max(0, firings - 2) else 1
		return blooms(known, math.min(site.empty * (if site.rotten > 0 then 0.5 else 0.9), ripe * effect.amount.count))
	elseif op == "transform" then
		return if known.turns > 10 then blooms(known, 1) else 0
	elseif op == "damage_decay" or op == "cleanse_decay" then
		return clearing(survey, effect, site)
	elseif op == "convert" then
		return math.max(0, worth_of(known, effect.amount.to) - worth_of(known, effect.amount.from)) * firings
	elseif effect.stat == "cap.local" then
		return stores_for_neighbours(survey, effect, site)
	elseif effect.stat == "purity" then
		return effect.amount * math.min(site.rotten, 2) * RELIEF_LEVELS * known.level_worth
	elseif op == "mul" then
		local resource = content.stats[effect.stat].resource or ""
		local rate = survey.ground.view.rates[resource] or 0
		return (rate + known.turns / 2) * (effect.amount - 1) * (known.resources[resource] or 0) * known.turns
	end
	return 0
end

local function trades(survey: Survey, card: Card): number
	local known, worth = survey.prices, 0
	for _, id in card.piece.recipes do
		local recipe = content.recipes[id]
		worth += math.max(0, worth_of(known, recipe.gives) - worth_of(known, recipe.cost)) * known.turns * TRADE_USE
	end
	local cost = not survey.sells_items and card.item_price
	for bought = 1, if cost then known.turns // 3 else 0 do
		worth += math.max(0, prices.item(known, known.items + known.turns / 5 + bought) - (cost :: number))
	end
	return worth
end

--- What a card is worth wherever it goes.
function appraisal.card(survey: Survey, id: string): number
	return trades(survey, cards[id]) + storage_price(survey, cards[id]) * content.tuning.economy.local_cap
end

--- What placing a tile on an open hex would add to that.
function appraisal.placement(survey: Survey, id: string, site: Site): number
	local card = cards[id]
	local worth = run_tile(survey, card, site, nil)
	for index = 1, #site.neighbours do
		local key = site.neighbours[index]
		local neighbour = survey.ground.tiles[key]
		if neighbour.is_social then
			local its_site = site_at(survey, key)
			local before = survey.worths[key] or run_tile(survey, neighbour, its_site, nil)
			survey.worths[key] = before
			worth += run_tile(survey, neighbour, its_site, card) - before
		elseif neighbour.storage > 0 then
			worth += neighbour.storage * storage_price(survey, card)
		end
	end
	for index = 1, #card.services do
		local effect = card.services[index]
		worth += service(survey, effect, site)
	end
	return worth
end

return table.freeze(appraisal)
