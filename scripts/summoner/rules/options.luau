--!strict
-- The matches that `trellis sim` can set up.
local cards = require("./cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local data = require("@engine/data")
local decks = require("./cards/decks")
local heroes = require("./cards/heroes")
local lineup = require("./cards/lineup")
local random = require("@engine/random")

local options = {}

local function counting(from: number, to: number): { string }
	local values = {}
	for value = from, to do
		table.insert(values, tostring(value))
	end
	return values
end

local function roles(): { string }
	local found = { "units" }
	for _, id in cards.ARCHETYPES do
		if not table.find(found, content.archetypes[id].role) then
			table.insert(found, content.archetypes[id].role)
		end
	end
	return found
end

function options.list(): { [string]: { string } }
	local limits = content.tuning.deck
	return {
		-- The two heroes; each is drawn if it is left out.
		hero = catalogue.ids("heroes"),
		enemy = catalogue.ids("heroes"),
		level = counting(1, heroes.MAX_LEVEL),
		-- The opponent's AI, and one that plays the left side too. Pair `left_ai` with the idle bot.
		ai = catalogue.ids("ai_levels"),
		left_ai = catalogue.ids("ai_levels"),
		-- Habits for the two AIs, in place of their levels'.
		habits = catalogue.ids("habits"),
		left_habits = catalogue.ids("habits"),
		-- `mirror` gives the opponent the left side's hero and cards; `starter` gives the left a new player's.
		decks = { "random", "mirror", "starter" },
		size = counting(limits.min_cards, limits.max_cards),
		-- Puts as many copies of a variant as are allowed into the left side's deck.
		variant = catalogue.ids("variants"),
		-- Makes all of the left side's cards, or of a drawn opponent's, one rarity.
		rarity = cards.RARITIES,
		enemy_rarity = cards.RARITIES,
		-- Makes the left side's deck of one role, or of `units` alone, as far as there are cards for it.
		role = roles(),
		-- A campaign opponent in place of a drawn one.
		duel = catalogue.ids("duels"),
	}
end

--- Up to `size` cards of a role, in a random order.
local function of_role(role: string, generator: random.Generator, size: number): { cards.Card }
	local found = {}
	for _, id in catalogue.ids("variants") do
		local archetype = cards.archetype(cards.plain(id))
		local fits = archetype.role == role or (role == "units" and archetype.form == "unit")
		for _ = 1, if fits then content.tuning.deck.max_copies else 0 do
			table.insert(found, cards.plain(id))
		end
	end
	random.shuffle(generator, found)
	return table.move(found, 1, math.min(size, #found), 1, {})
end

local function at_rarity(deck: { cards.Card }, rarity: string?): { cards.Card }
	for _, card in deck do
		card.rarity = rarity or card.rarity
	end
	return deck
end

local function left_deck(chosen: { [string]: string }, generator: random.Generator, hero: string): { cards.Card }
	if chosen.decks == "starter" then
		return decks.starter(generator, hero)
	end
	local deck, limits, variant: string = {}, content.tuning.deck, chosen.variant
	local level: content.AiLevel? = content.ai_levels[chosen.left_ai]
	local rarity = if level then level.rarity else cards.RARITIES[1]
	local size = tonumber(chosen.size) or limits.max_cards
	if chosen.role then
		deck = of_role(chosen.role, generator, size)
		size = math.max(#deck, limits.min_cards)
	end
	while variant and #deck < limits.max_copies do
		table.insert(deck, cards.plain(variant))
	end
	decks.fill(deck, generator, hero, size, rarity)
	return deck
end

function options.setup(chosen: { [string]: string }, generator: random.Generator): lineup.Setup
	local ids, level = catalogue.ids("heroes"), tonumber(chosen.level) or 1
	local hero, enemy = random.pick(generator, ids), random.pick(generator, ids)
	hero, enemy = chosen.hero or hero, chosen.enemy or enemy
	local ai = chosen.ai or catalogue.ids("ai_levels")[1]
	local deck = at_rarity(left_deck(chosen, generator, hero), chosen.rarity)
	local left: lineup.Contender =
		{ hero = hero, level = level, cards = deck, ai = chosen.left_ai, habits = chosen.left_habits }
	local right: lineup.Contender =
		{ hero = hero, level = level, cards = data.copy(deck), ai = ai, habits = chosen.habits }
	if chosen.duel then
		right = lineup.rival(content.duels[chosen.duel])
	elseif chosen.decks ~= "mirror" then
		right.hero, right.cards = enemy, decks.for_ai(generator, enemy, #deck, ai)
	end
	at_rarity(right.cards, chosen.enemy_rarity)
	return { sides = { left, right } }
end

return table.freeze(options)
