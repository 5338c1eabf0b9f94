--!strict
-- What makes a deck legal, and the decks that the game deals out itself.
local cards = require("./cards")
local content = require("../../content")
local drops = require("./drops")
local random = require("@engine/random")
local rules = require("@engine/rules")
local text = require("@lib/text")

local limits = content.tuning.deck

local decks = {}

function decks.copies(deck: { cards.Card }, variant: string): number
	local count = 0
	for _, card in deck do
		count += if card.variant == variant then 1 else 0
	end
	return count
end

decks.fault = rules.define(
	"decks.fault",
	"Why a list of cards may not be taken into battle, or nil.",
	function(deck: { cards.Card }): string?
		if #deck < limits.min_cards then
			return text("refusal.deck_short", { least = limits.min_cards, count = #deck })
		elseif #deck > limits.max_cards then
			return text("refusal.deck_full", { most = limits.max_cards })
		end
		for _, card in deck do
			if decks.copies(deck, card.variant) > limits.max_copies then
				return text("refusal.copies", { most = limits.max_copies, card = cards.name(card) })
			end
		end
		return nil
	end
)

--- Adds drops to a deck until it has `size` cards, passing over any copy too many. Without a rarity, each is rolled.
function decks.fill(deck: { cards.Card }, source: random.Source, hero: string, size: number, rarity: string?)
	while #deck < size do
		local variant = drops.variant(source, hero)
		if decks.copies(deck, variant) < limits.max_copies then
			table.insert(deck, drops.roll(source, hero, variant, rarity or drops.rarity(source, 0)))
		end
	end
end

decks.starter = rules.define(
	"decks.starter",
	"A new player's cards.",
	function(source: random.Source, hero: string): { cards.Card }
		local deck, common, size = {}, cards.RARITIES[1], content.economy.start.deck_size
		for index = 1, math.min(#cards.ARCHETYPES, size) do
			table.insert(deck, drops.roll(source, hero, cards.variants_of(cards.ARCHETYPES[index])[1], common))
		end
		decks.fill(deck, source, hero, size, common)
		return deck
	end
)

decks.for_ai = rules.define(
	"decks.for_ai",
	"The deck that an AI level brings to a skirmish against `size` cards.",
	function(source: random.Source, hero: string, size: number, ai: string): { cards.Card }
		local deck, level = {}, content.ai_levels[ai]
		decks.fill(deck, source, hero, level.deck_size or size, level.rarity)
		return deck
	end
)

--- The opponent's cards in a campaign duel.
function decks.of_duel(duel: content.Duel): { cards.Card }
	local deck = {}
	for _, rarity in cards.RARITIES do
		local variants: { string } = duel.deck[rarity] or {}
		for _, variant in variants do
			table.insert(deck, cards.plain(variant, rarity))
		end
	end
	return deck
end

return table.freeze(decks)
