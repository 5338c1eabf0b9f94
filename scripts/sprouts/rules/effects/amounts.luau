--!strict
--!native
-- The number that a stat effect or an aura really contributes, and the value of a stat that they change.
local board = require("../board")
local content = require("../../content")
local effects = require("@engine/effects")
local pieces = require("../pieces")
local record = require("@lib/effects/record")
local rounding = require("../rounding")
local rules = require("@engine/rules")
local state = require("../state")

--- An aura as it lies on the board. `covers` holds what stands on the hexes that it reaches.
export type Aura = { stat: string, contribution: effects.Contribution, covers: { number } }

--- What an occasion's `data` may hold.
export type Details = {
	--- Collects the auras that are laid.
	auras: { Aura }?,
	--- Spreads an effect that has an interval over its turns.
	average: boolean?,
	--- How many of each family began the battle on this side.
	families: state.Counts?,
	--- Scales an item's positive numbers.
	item_power: number?,
}

type Change = { stat: string, op: string, amount: number }

local NO_DETAILS: Details = {}
local BASES: state.Counts = {
	["cap.local"] = content.tuning.economy.local_cap,
	attack_reach = content.tuning.board.attack_reach,
	item_power_mult = 1,
}

local amounts = {}

--- How many of a cell's neighbours have a tag. Terrain counts while nothing stands on it.
function amounts.tagged_neighbours(cell: board.Cell, tag: string): number
	local count, around, tiles = 0, board.around(cell), state.Tile.rows
	for index = 1, #around do
		local entity, terrain = around[index].entity, around[index].terrain
		local tile = entity and tiles[entity]
		local tags = if tile then pieces[tile.id].tags elseif terrain and not entity then terrain.tags else nil
		if tags and table.find(tags, tag) then
			count += 1
		end
	end
	return count
end

--- Turns between an effect's firings, if it has a timer.
function amounts.interval(effect: effects.Effect): number?
	return effect.interval_turns or effect.interval or if effect.op == "convert" then effect.amount.period else nil
end

--- The stat, op and amount of a stat effect or an aura.
function amounts.change(effect: effects.Effect): Change
	return if effect.op == "aura_sprout" then effect.amount else effect
end

--- Strengthens a change. A multiplier moves away from 1, and a stat that is whole stays so.
function amounts.scaled(change: Change, factor: number): number
	if change.op == "mul" then
		return 1 + (change.amount - 1) * factor
	end
	local amount = change.amount * factor
	return if content.stats[change.stat].whole then rounding.floor(amount) else amount
end

amounts.totem_strength = rules.define(
	"totem.strength",
	"What the Totem's passive is multiplied by at a tier.",
	function(tier: number): number
		return 1 + content.tuning.tiers[math.min(tier, #content.tuning.tiers)].strength / 10
	end
)

local function strengthened(cast: effects.Cast, details: Details): number
	local change = amounts.change(cast.effect)
	local tile = cast.source and state.Tile.rows[cast.source]
	if tile and pieces[tile.id].totem then
		return amounts.scaled(change, amounts.totem_strength(state.run().tier))
	elseif details.item_power and change.amount > (if change.op == "mul" then 1 else 0) then
		return amounts.scaled(change, details.item_power)
	end
	return change.amount
end

amounts.of = rules.define(
	"effect.amount",
	"The number that a stat effect or an aura contributes.",
	function(cast: effects.Cast): number
		local effect = cast.effect
		local details: Details = cast.data or NO_DETAILS
		local amount = strengthened(cast, details)
		if effect.per_adjacent and cast.source then
			amount *= amounts.tagged_neighbours(board.cell_of(cast.source), effect.per_adjacent)
		elseif effect.per_family then
			amount *= details.families and details.families[effect.per_family] or 0
		end
		if details.average and effect.op == "add" then
			local turn_mod = effect.condition and effect.condition.turn_mod
			amount /= (amounts.interval(effect) or 1) * (if turn_mod then turn_mod.mod else 1)
		end
		return amount
	end
)

--- What a stat is before any effect.
function amounts.base(stat: string): number
	return BASES[stat] or 0
end

local function recorded_base(stat: string): number
	if stat == "cap.local" then
		return record.base(stat, BASES[stat], content.tuning.economy, "local_cap", "explain.base")
	elseif stat == "attack_reach" then
		return record.base(stat, BASES[stat], content.tuning.board, stat, "explain.base")
	end
	return record.base(stat, amounts.base(stat), content.stats[stat], "name", "explain.base")
end

--- An entity's stat on a sheet, from the base that the stat starts with.
function amounts.value(sheet: effects.Sheet, entity: number, stat: string): number
	return record.sheet(stat, recorded_base(stat), sheet, entity)
end

return table.freeze(amounts)
