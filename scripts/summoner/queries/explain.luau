--!strict
-- Why a unit's stats are what they are, for the editor's inspector.
local content = require("../content")
local data = require("@engine/data")
local game = require("@engine/game")
local kits = require("../rules/cards/kits")
local scaling = require("../rules/cards/scaling")
local state = require("../rules/state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local function multiply(parts: { game.Part }, label: string, percent: number, entry: unknown, field: string?)
	if percent ~= 100 then
		table.insert(parts, { label = label, op = "mul", amount = percent / 100, entry = entry, field = field })
	end
end

local function card_parts(unit: state.Unit, variant: content.Variant, stat: string): { game.Part }
	local card = state.side(unit.side).cards[tonumber(string.split(unit.kit, "/")[2]) or 0]
	local archetype, rarity = content.archetypes[variant.archetype], content.rarities[card.rarity]
	local written = if variant.stats[stat] then variant.stats else archetype.stats
	if not written[stat] then
		return {}
	end
	local label = if written == variant.stats then variant.name else archetype.name
	local parts: { game.Part } =
		{ { label = label, op = "base", amount = written[stat], entry = written, field = stat } }
	local from_rarity, roll = scaling.stat_factors(stat, variant.star, scaling.of_card(card))
	multiply(parts, rarity.name, from_rarity, rarity, if stat == variant.star then "star_percent" else "stat_percent")
	multiply(parts, "Roll", roll)
	return parts
end

local function parts_of(unit: state.Unit, kit: kits.Kit, stat: string): { game.Part }
	local parts: { game.Part } = if kit.variant then card_parts(unit, content.variants[kit.variant], stat) else {}
	if #parts == 0 then
		local token = if kit.token then content.tokens[kit.token].stats else nil
		local entry: unknown = if token and token[stat] then token else nil
		table.insert(parts, { label = kit.name, op = "base", amount = kit.stats[stat], entry = entry, field = stat })
	end
	return parts
end

local function explain(entity: world.Entity, unit: state.Unit, stat: string): game.Stat
	local kit, hero = state.kit(unit.kit), content.heroes[state.side(unit.side).hero]
	local parts, value = parts_of(unit, kit, stat), kit.stats[stat]
	if stat == "damage" then
		multiply(parts, hero.name, kit.affinity, hero, "affinity_percent")
		value *= kit.affinity / 100
	elseif stat == "speed" then
		for _, part in statuses.explain(entity, "pace") do
			if part.applied ~= false then
				table.insert(parts, { label = "Status", op = part.op, amount = part.amount, entry = part.effect })
			end
		end
		value *= statuses.value(entity, "pace", 1)
	end
	return { name = stat, value = value, parts = parts }
end

local function stats_of(entity: world.Entity): { game.Stat }
	local stats, unit = {}, world.get(entity, state.Unit)
	if unit then
		for _, stat in data.keys(state.kit(unit.kit).stats) do
			table.insert(stats, explain(entity, unit, stat))
		end
	end
	return stats
end

game.explain(stats_of)

return stats_of
