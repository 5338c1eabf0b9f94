--!strict
-- Rolling new cards: archetype, variant, rarity, then rolls, quirk and look.
local cards = require("./cards")
local catalogue = require("@engine/content")
local content = require("../../content")
local random = require("@engine/random")
local rules = require("@engine/rules")

local odds = content.economy.drops

local drops = {}

local function is_favoured(archetype: string, hero: string): boolean
	return content.archetypes[archetype].element == content.heroes[hero].favours
end

drops.archetype_weight = rules.define(
	"drops.archetype_weight",
	"How likely an archetype is to drop for a hero.",
	function(archetype: string, hero: string): number
		return if is_favoured(archetype, hero) then odds.favoured_weight else 1
	end
)

drops.rarity_weight = rules.define(
	"drops.rarity_weight",
	"How likely a rarity is, after `drought` rolls in a row that did not end a drought.",
	function(id: string, drought: number): number
		local rarity = content.rarities[id]
		return if drought < odds.pity_rolls or rarity.ends_drought then rarity.drop_weight else 0
	end
)

local function pick(source: random.Source, ids: { string }, weigh: (id: string) -> number): string
	local weights = {}
	for index, id in ids do
		weights[index] = weigh(id)
	end
	return ids[random.weighted(source, weights)]
end

function drops.rarity(source: random.Source, drought: number): string
	return pick(source, cards.RARITIES, function(id: string): number
		return drops.rarity_weight(id, drought)
	end)
end

drops.variant = rules.define(
	"drops.variant",
	"Draws the variant of a drop.",
	function(source: random.Source, hero: string): string
		local archetype = pick(source, cards.ARCHETYPES, function(id: string): number
			return drops.archetype_weight(id, hero)
		end)
		return random.pick(source, cards.variants_of(archetype))
	end
)

local function roll_quirk(source: random.Source, variant: string): string?
	local fitting: { string } = {}
	for _, id in catalogue.ids("quirks") do
		if cards.fits(variant, id) then
			table.insert(fitting, id)
		end
	end
	local lucky = random.between(source, 0, 99) < odds.quirk_percent
	return if lucky and #fitting > 0 then fitting[random.between(source, 1, #fitting)] else nil
end

drops.roll = rules.define(
	"drops.roll",
	"Makes a card of a variant and rarity, with fresh rolls, quirk and look.",
	function(source: random.Source, hero: string, variant: string, rarity: string): cards.Card
		local floor = if is_favoured(content.variants[variant].archetype, hero) then odds.favoured_floor else -odds.roll
		local card = cards.plain(variant, rarity)
		card.rolls[1] = random.between(source, floor, odds.roll)
		card.rolls[2] = random.between(source, floor, odds.roll)
		card.quirk = roll_quirk(source, variant)
		card.look.hue = random.between(source, -odds.looks.hue_degrees, odds.looks.hue_degrees)
		card.look.aura = random.between(source, 1, odds.looks.auras)
		card.look.particle = random.between(source, 1, odds.looks.particles)
		return card
	end
)

return table.freeze(drops)
