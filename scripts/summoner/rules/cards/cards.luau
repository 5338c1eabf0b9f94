--!strict
-- A card as it is owned: a variant at a rarity, with its own rolls. `kits` works out what it does in battle.
local catalogue = require("@engine/content")
local content = require("../../content")
local percent = require("./percent")
local rules = require("@engine/rules")
local text = require("@lib/text")

--- `hue` is in degrees; `aura` and `particle` count from 1.
export type Look = { hue: number, aura: number, particle: number }

--- `rolls` are percentages: HP and damage for a summon, radius and amount for a spell.
export type Card = { variant: string, rarity: string, rolls: { number }, quirk: string?, look: Look }

local cards = {}

--- Which parts of a card are ids of content, for the state that holds one.
cards.REFERENCES = { variant = "variants", rarity = "rarities", quirk = "quirks" }

--- The rarities' ids, lowest first.
cards.RARITIES = catalogue.ids("rarities")

local VARIANTS: { [string]: { string } } = {}
for _, id in catalogue.ids("variants") do
	local archetype = content.variants[id].archetype
	VARIANTS[archetype] = VARIANTS[archetype] or {}
	table.insert(VARIANTS[archetype], id)
end

--- The ids of the archetypes that have a variant, in the order written.
cards.ARCHETYPES = {} :: { string }
for _, id in catalogue.ids("archetypes") do
	if VARIANTS[id] then
		table.insert(cards.ARCHETYPES, id)
	end
end

--- An archetype's variants, in the order written.
function cards.variants_of(archetype: string): { string }
	return VARIANTS[archetype]
end

--- A card with no rolls, quirk or special look.
function cards.plain(variant: string, rarity: string?): Card
	local look = { hue = 0, aura = 1, particle = 1 }
	return { variant = variant, rarity = rarity or cards.RARITIES[1], rolls = { 0, 0 }, look = look }
end

--- A copy of a card without whatever else its owner has noted on it.
function cards.copy(card: Card): Card
	local look = { hue = card.look.hue, aura = card.look.aura, particle = card.look.particle }
	local rolls = { card.rolls[1], card.rolls[2] }
	return { variant = card.variant, rarity = card.rarity, rolls = rolls, quirk = card.quirk, look = look }
end

function cards.archetype(card: Card): content.Archetype
	return content.archetypes[content.variants[card.variant].archetype]
end

function cards.name(card: Card): string
	return text("card.name", { variant = content.variants[card.variant].name, archetype = cards.archetype(card).name })
end

--- A rarity's place, from 1.
function cards.rank(rarity: string): number
	return table.find(cards.RARITIES, rarity) or 1
end

--- The rarity above, if there is one.
function cards.next_rarity(rarity: string): string?
	return cards.RARITIES[cards.rank(rarity) + 1]
end

--- The perks that a card's rarity has earned it, lowest first.
function cards.perks(card: Card): { content.Perk }
	local earned, perks = {}, content.variants[card.variant].perks
	for rank = 1, cards.rank(card.rarity) do
		if perks[cards.RARITIES[rank]] then
			table.insert(earned, perks[cards.RARITIES[rank]])
		end
	end
	return earned
end

cards.power = rules.define("cards.power", "A card's power, for display and sorting.", function(card: Card): number
	local worth = cards.archetype(card).mana * content.rarities[card.rarity].stat_percent
	local rolled = percent(worth / 2, 200 + card.rolls[1] + card.rolls[2])
	return rolled + (if card.quirk then content.economy.drops.quirk_power else 0)
end)

cards.fits = rules.define(
	"cards.fits",
	"Whether a variant can have a quirk.",
	function(variant_id: string, quirk: string): boolean
		local variant = content.variants[variant_id]
		local archetype = content.archetypes[variant.archetype]
		local fits = content.quirks[quirk].fits
		if fits == "attackers" then
			return (variant.stats.damage or archetype.stats.damage or 0) > 0
		end
		return (fits == "spells") == (archetype.form == "spell")
	end
)

--- Whether an untrusted value is a whole number from `low` to `high`.
function cards.is_between(value: unknown, low: number, high: number): boolean
	return type(value) == "number" and value % 1 == 0 and value >= low and value <= high
end

local function could_roll(card: any): boolean
	local drops, rolls, look = content.economy.drops, card.rolls, card.look
	return type(rolls) == "table"
		and type(look) == "table"
		and cards.is_between(rolls[1], -drops.roll, drops.roll)
		and cards.is_between(rolls[2], -drops.roll, drops.roll)
		and cards.is_between(look.hue, -drops.looks.hue_degrees, drops.looks.hue_degrees)
		and cards.is_between(look.aura, 1, drops.looks.auras)
		and cards.is_between(look.particle, 1, drops.looks.particles)
end

--- Why an untrusted value is not a card that could have dropped, or nil if it is one.
function cards.fault(value: unknown): string?
	local card: Card = (if type(value) == "table" then value else {}) :: any
	if not content.variants[card.variant] then
		return text("refusal.no_variant", { id = tostring(card.variant) })
	elseif not content.rarities[card.rarity] then
		return text("refusal.no_rarity", { id = tostring(card.rarity) })
	elseif not could_roll(card) then
		return text("refusal.bad_rolls", { card = cards.name(card) })
	elseif card.quirk ~= nil and not (content.quirks[card.quirk] and cards.fits(card.variant, card.quirk)) then
		return text("refusal.bad_quirk", { card = cards.name(card), id = tostring(card.quirk) })
	end
	return nil
end

return table.freeze(cards)
