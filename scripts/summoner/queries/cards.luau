--!strict
-- What screens and bots may read of cards, decks and heroes. None of it needs a match or a profile.
local cards = require("../rules/cards/cards")
local decks = require("../rules/cards/decks")
local heroes = require("../rules/cards/heroes")
local kits = require("../rules/cards/kits")
local scaling = require("../rules/cards/scaling")

export type Card = cards.Card
export type Kit = kits.Kit
export type Summoner = heroes.Summoner

return table.freeze({
	ARCHETYPES = cards.ARCHETYPES,
	RARITIES = cards.RARITIES,
	archetype = cards.archetype,
	copy = cards.copy,
	name = cards.name,
	power = cards.power,
	rank = cards.rank,
	second_roll = scaling.second_roll,

	kit = kits.of_card,
	signature_kit = kits.of_signature,
	lead_effect = kits.lead_effect,
	amount = kits.amount,
	reach = kits.reach,

	deck_fault = decks.fault,
	duel_deck = decks.of_duel,

	MAX_HERO_LEVEL = heroes.MAX_LEVEL,
	hero_stats = heroes.stats,
	twisted_stats = heroes.twisted,
})
