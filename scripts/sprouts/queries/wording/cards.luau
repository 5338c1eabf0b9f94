--!strict
-- The lines of a card: one sentence for each effect.
local amounts = require("../../rules/effects/amounts")
local content = require("../../content")
local effects = require("@engine/effects")
local format = require("@lib/format")
local stores = require("../../rules/stores")
local text = require("@lib/text")
local wording = require("./effects")
local words = require("../../rules/words")

local cards =
	{ amounts = words.amounts, list = words.list, join = words.sentences, tag = words.tag, category = words.category }

local function sentences(list: { effects.Effect }, factor: number?): { string }
	local lines = {}
	for index, effect in list do
		lines[index] = wording.sentence(effect, factor)
	end
	return lines
end

function cards.tile(id: string): { string }
	local tile = content.tiles[id]
	local lines = sentences(tile.effects)
	for _, recipe_id in tile.recipes do
		local recipe = content.recipes[recipe_id]
		local gains = if recipe.items > 0
			then text("trade.items", { count = recipe.items })
			else words.amounts(stores.listed(recipe.gives))
		local values = { cost = words.amounts(stores.listed(recipe.cost)), gains = gains }
		table.insert(lines, text(if recipe.unlimited then "effect.trade" else "effect.trade_once", values))
	end
	if tile.fragile then
		table.insert(lines, text("effect.fragile"))
	end
	if tile.unique and tile.unique.forced_place then
		table.insert(lines, text("effect.forced_place"))
	end
	return lines
end

function cards.totem(id: string, tier: number?): { string }
	return sentences(content.totems[id].effects, amounts.totem_strength(tier or 1))
end

function cards.item(id: string): { string }
	return sentences(content.items[id].effects)
end

function cards.passive(id: string): { string }
	return sentences(content.passives[id].effects)
end

function cards.attack(id: string): { string }
	local attack = content.attacks[id]
	local lines = sentences(attack.effects)
	local aim = `effect.{if attack.whole_row then "aim_row" else "aim"}.{attack.target_row}`
	table.insert(lines, text(aim, { seconds = format.number(attack.cooldown_sec) }))
	return lines
end

return table.freeze(cards)
