--!strict
-- Each tile's effects, sorted for the bots' model of the board. It knows the shipped vocabulary and ignores the rest.
local content = require("../content")
local effects = require("@engine/effects")
local facts = require("../queries/facts")

type Effect = effects.Effect

export type Tags = { [string]: boolean }

--- An effect on an output or an aura. It needs `least` neighbours with the tag `needs`, and counts once for each with
--- the tag `per`.
export type Term = {
	stat: string,
	resource: string?,
	op: string,
	amount: number,
	interval: number,
	needs: string?,
	least: number,
	per: string?,
	touching_decay: boolean?,
	enclosed: boolean?,
	--- How far an aura reaches.
	radius: number,
	--- Whether a second such aura adds to the first.
	stacks: boolean,
}

export type Card = {
	piece: facts.Piece,
	tags: Tags,
	outputs: { Term },
	auras: { Term },
	--- All its other effects.
	services: { Effect },
	--- Whether its neighbours can change what it gives.
	is_social: boolean,
	--- The turns until it becomes another tile, and what it adds to the storage of a neighbour.
	lifetime: number,
	storage: number,
	--- The capped resources whose storage it adds to.
	stores: { string },
	--- The resources that its trade takes for an item, if it has such a trade.
	item_price: number?,
}

local function term_of(effect: Effect): Term
	local condition = effect.condition or {}
	local change = if effect.op == "aura_sprout" then effect.amount else effect
	local target: content.Target? = effect.target
	return {
		stat = change.stat,
		resource = content.stats[change.stat].resource,
		op = change.op,
		amount = change.amount,
		interval = facts.interval(effect) or 1,
		needs = condition.adjacent_count and condition.adjacent_count.tag,
		least = if condition.adjacent_count then condition.adjacent_count.value else 0,
		-- What a tile adds to each neighbour with some tag is counted as its own.
		per = effect.per_adjacent or target and target.has_tags_any and target.has_tags_any[1],
		touching_decay = condition.touching_decay,
		enclosed = condition.enclosed,
		stacks = effect.stacking ~= "max",
		radius = if not target then 0 elseif target.scope == "global" then math.huge else target.radius or 1,
	}
end

local function item_price(piece: facts.Piece): number?
	for _, id in piece.recipes do
		local recipe, cost = content.recipes[id], 0
		for _, amount in recipe.cost do
			cost += amount
		end
		if recipe.items > 0 then
			return cost / recipe.items
		end
	end
	return nil
end

local function card_of(piece: facts.Piece): Card
	local card: Card = {
		piece = piece,
		tags = {},
		outputs = {},
		auras = {},
		services = {},
		is_social = false,
		lifetime = math.huge,
		storage = 0,
		stores = {},
		item_price = item_price(piece),
	}
	for _, tag in piece.tags do
		card.tags[tag] = true
	end
	for _, resource in facts.CAPPED do
		if piece.produces[resource] then
			table.insert(card.stores, resource)
		end
	end
	for _, effect in piece.effects do
		local is_output = (effect.op == "add" or effect.op == "mul") and content.stats[effect.stat].kind == "output"
		local is_global = effect.target ~= nil and effect.target.scope == "global"
		if effect.when == "start_of_turn" and (effect.op == "aura_sprout" or (is_output and not is_global)) then
			local term = term_of(effect)
			table.insert(if is_output then card.outputs else card.auras, term)
			card.is_social = card.is_social or (term.needs or term.per or term.enclosed) ~= nil
		else
			table.insert(card.services, effect)
			card.lifetime = if effect.op == "transform" then facts.interval(effect) or 1 else card.lifetime
			card.storage += if effect.op == "add" and effect.stat == "cap.local" then effect.amount else 0
		end
	end
	return card
end

local cards: { [string]: Card } = {}
for id, piece in facts.pieces do
	cards[id] = card_of(piece)
end

return table.freeze(cards)
