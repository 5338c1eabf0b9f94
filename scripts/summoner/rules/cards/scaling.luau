--!strict
-- How rarity, rolls and quirks scale the numbers that a variant is written with.
local cards = require("./cards")
local content = require("../../content")
local data = require("@engine/data")
local effects = require("@engine/effects")
local percent = require("./percent")
local record = require("@lib/effects/record")

--- Percentages. `first` and `second` are the card's two rolls; `radius` and `amount` come from its quirk.
export type Scale = { stat: number, star: number, first: number, second: number, radius: number, amount: number }

local scaling = {}

--- A scale that changes only starred numbers.
function scaling.starred(star: number): Scale
	return { stat = 100, star = star, first = 100, second = 100, radius = 100, amount = 100 }
end

function scaling.of_card(card: cards.Card): Scale
	local rarity = content.rarities[card.rarity]
	local gridded = content.variants[card.variant].grid ~= nil
	local quirk = if card.quirk then content.quirks[card.quirk] else nil
	return {
		stat = if gridded then 100 else rarity.stat_percent,
		star = if gridded then 100 else rarity.star_percent,
		first = 100 + card.rolls[1],
		second = 100 + card.rolls[2],
		radius = if quirk then quirk.radius_percent else 100,
		amount = if quirk then quirk.amount_percent else 100,
	}
end

--- The stat of a summon that its second roll changes: its damage or, if it deals none, how long it stands.
function scaling.second_roll(card: cards.Card): string
	local damage = content.variants[card.variant].stats.damage or cards.archetype(card).stats.damage or 0
	return if damage > 0 then "damage" else "lifetime_ticks"
end

--- A summon's stat, from the value that its variant or archetype gives.
function scaling.stat(stat: string, written: number, card: cards.Card, scale: Scale): number
	local variant, rarity = content.variants[card.variant], content.rarities[card.rarity]
	local author: { read name: string, read stats: unknown } = if variant.stats[stat]
		then variant :: any
		else cards.archetype(card)
	local is_rolled, is_star = stat == "hp" or stat == "damage", stat == variant.star
	local growth = if is_star then scale.star elseif is_rolled then scale.stat else 100
	local roll = if stat == "hp" then scale.first elseif stat == scaling.second_roll(card) then scale.second else 100
	local exact = record.base(stat, written, author.stats, stat, nil, author.name)
	if growth == 100 and roll == 100 then
		return exact
	end
	exact = record.mul(stat, exact, growth / 100, rarity, if is_star then "star_percent" else "stat_percent")
	exact = record.mul(stat, exact, roll / 100, nil, nil, "explain.roll")
	return record.set(stat, exact, percent(written, growth, roll), nil, nil, "explain.rounded")
end

--- A stat after the boosts of a card's perks. Only the rate of attack keeps a fraction.
function scaling.boosted(stat: string, value: number, card: cards.Card): number
	for _, perk in cards.perks(card) do
		local boost: number? = (perk.boosts :: any)[stat]
		if boost then
			local exact = record.mul(stat, value, boost / 100, perk.boosts, stat, nil, perk.name)
			local rounded = if stat == "attack_rate" then percent(value * 100, boost) / 100 else percent(value, boost)
			value = record.set(stat, exact, rounded, nil, nil, "explain.rounded")
		end
	end
	return value
end

--- The table, of an effect and its target, that holds the effect's starred number.
function scaling.star_holder(effect: effects.Effect): { [string]: number }?
	for _, holder in { effect, effect.target } do
		if effect.star and type(holder[effect.star]) == "number" then
			return holder
		end
	end
	return nil
end

local function scale_star(effect: effects.Effect, ...: number)
	local holder = scaling.star_holder(effect)
	if holder then
		holder[effect.star] = percent(holder[effect.star], ...)
	end
end

--- Copies of a summon's effects, with their starred numbers scaled.
function scaling.summon_effects(list: { effects.Effect }, scale: Scale): { effects.Effect }
	local copies = data.copy(list)
	for _, effect in copies do
		scale_star(effect, scale.star)
	end
	return copies
end

local function deals_damage(list: { effects.Effect }): boolean
	for _, effect in list do
		if effect.op == "damage" then
			return true
		end
	end
	return false
end

--- Copies of a spell's effects. Its amount is its damage or, if it deals none, its starred number.
function scaling.spell_effects(list: { effects.Effect }, scale: Scale): { effects.Effect }
	local copies, damaging = data.copy(list), deals_damage(list)
	for _, effect in copies do
		local is_damage = effect.op == "damage" and effect.amount ~= nil
		if is_damage and effect.star ~= "amount" then
			effect.amount = percent(effect.amount, scale.stat, scale.second, scale.amount)
			scale_star(effect, scale.star)
		elseif is_damage or not damaging then
			scale_star(effect, scale.star, scale.second, scale.amount)
		else
			scale_star(effect, scale.star)
		end
		local target: content.Target? = effect.target
		if target and target.radius then
			target.radius = percent(target.radius, scale.first, scale.radius)
		end
	end
	return copies
end

return table.freeze(scaling)
