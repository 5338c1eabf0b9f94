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
		-- `mirror` gives the opponent the left side's hero and cards; `starter` gives the left a new player's.
		decks = { "random", "mirror", "starter" },
		size = counting(limits.min_cards, limits.max_cards),
		-- Puts as many copies of a variant as are allowed into the left side's deck.
		variant = catalogue.ids("variants"),
		-- A campaign opponent in place of a drawn one.
		duel = catalogue.ids("duels"),
	}
end

local function left_deck(chosen: { [string]: string }, generator: random.Generator, hero: string): { cards.Card }
	if chosen.decks == "starter" then
		return decks.starter(generator, hero)
	end
	local deck, limits, variant: string = {}, content.tuning.deck, chosen.variant
	local level: content.AiLevel? = content.ai_levels[chosen.left_ai]
	local rarity = if level then level.rarity else cards.RARITIES[1]
	while variant and #deck < limits.max_copies do
		table.insert(deck, cards.plain(variant))
	end
	decks.fill(deck, generator, hero, tonumber(chosen.size) or limits.max_cards, rarity)
	return deck
end

function options.setup(chosen: { [string]: string }, generator: random.Generator): lineup.Setup
	local ids, level = catalogue.ids("heroes"), tonumber(chosen.level) or 1
	local hero, enemy = random.pick(generator, ids), random.pick(generator, ids)
	hero, enemy = chosen.hero or hero, chosen.enemy or enemy
	local ai = chosen.ai or catalogue.ids("ai_levels")[1]
	local left: lineup.Contender =
		{ hero = hero, level = level, cards = left_deck(chosen, generator, hero), ai = chosen.left_ai }
	local right: lineup.Contender = { hero = hero, level = level, cards = data.copy(left.cards), ai = ai }
	if chosen.duel then
		local duel = content.duels[chosen.duel]
		right.hero, right.level, right.cards, right.ai = duel.hero, duel.level, decks.of_duel(duel), duel.ai
	elseif chosen.decks ~= "mirror" then
		right.hero, right.cards = enemy, decks.for_ai(generator, enemy, #left.cards, ai)
	end
	return { sides = { left, right } }
end

return table.freeze(options)
