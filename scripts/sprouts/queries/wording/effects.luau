--!strict
-- How Sprouts' effects read on a card. For more than a text can do, a mod wraps the rule `wording.action`.
local amounts = require("../../rules/effects/amounts")
local content = require("../../content")
local effects = require("@engine/effects")
local format = require("@lib/format")
local passes = require("../../rules/effects/passes")
local phrasing = require("@lib/effects/wording")
local rules = require("@engine/rules")
local stores = require("../../rules/stores")
local text = require("@lib/text")
local words = require("../../rules/words")

type Effect = effects.Effect

local wording = {}

local writer: phrasing.Writer<number>

--- A value of a stat, such as "5%".
function wording.value(stat: string, value: number): string
	return if content.stats[stat].percent then phrasing.percent(value) else format.number(value)
end

--- A change to a stat, such as "+5%" or "×2".
function wording.change(stat: string, op: string, amount: number): string
	local sign = if op == "add" and amount < 0 then "subtract" else op
	local value = if op == "mul" then format.number(amount) else wording.value(stat, amount)
	return text(`effect.change.{sign}`, { amount = value })
end

local function reach(radius: number): string
	return text("effect.hexes", { radius = radius })
end

local function within(radius: number): string
	return text(if radius == 1 then "effect.beside" else "effect.within", { reach = reach(radius) })
end

local function named(ids: { string }?, name_of: (id: string) -> string): { string }
	local names = {}
	for index, id in ids or {} do
		names[index] = name_of(id)
	end
	return names
end

local function tiles_of(target: content.Target): string
	local kinds: { string } = {}
	for _, names in { named(target.has_tags_any, words.tag), named(target.category_any, words.category) } do
		if #names > 0 then
			table.insert(kinds, words.either(names))
		end
	end
	for _, name in named(target.has_tags_all, words.tag) do
		table.insert(kinds, name)
	end
	local tiles = if #kinds > 0 then text("effect.tiles_of", { kinds = words.both(kinds) }) else text("effect.tiles")
	local board = content.tuning.board
	if target.include_overgrowth == false then
		tiles = phrasing.qualify(tiles, "effect.except", { tile = content.tiles[board.overgrowth].name })
	end
	if target.include_grove == false then
		tiles = phrasing.qualify(tiles, "effect.except", { tile = content.tiles[board.grove].name })
	end
	return tiles
end

local function stat_action(effect: Effect, factor: number): string
	local change = amounts.change(effect)
	local amount = wording.change(change.stat, change.op, amounts.scaled(change, factor))
	local target = effect.target or { scope = "self" }
	local group = if effect.op ~= "aura_sprout" then "scope" elseif change.stat == "regen_pct" then "rest" else "aura"
	return writer.say(group, target.scope, {
		change = text("effect.change", { amount = amount, stat = words.stat(change.stat, change.amount * factor) }),
		tiles = tiles_of(target),
		reach = reach(target.radius or 1),
	})
end

local function fields_of(effect: Effect): { [string]: any }
	local values = phrasing.values(effect)
	if effect.op == "convert" then
		values.from, values.to = words.amounts(stores.listed(values.from)), words.amounts(stores.listed(values.to))
	elseif effect.op == "spawn" or effect.op == "transform" then
		values.tile = content.tiles[values.tile_id or values.to].name
	elseif effect.op == "extra_hit" then
		values.percent = format.number(effect.mult * 100)
	elseif effect.op == "enrage" then
		values.percent = format.number(effect.amount * 100)
	end
	values.within = within(values.radius or effect.target and effect.target.radius or 1)
	return values
end

local action_of = rules.define(
	"wording.action",
	"What an effect does, without its timing or conditions. `factor` strengthens a Totem's passive.",
	function(effect: Effect, factor: number): string
		if passes.STAT_OPS[effect.op] or effect.op == "aura_sprout" then
			return stat_action(effect, factor)
		end
		return writer.say("op", effect.op, fields_of(effect))
	end
)

local function scaled_action(effect: Effect, factor: number): string
	local what = action_of(effect, factor)
	if effect.per_adjacent then
		return phrasing.qualify(what, "effect.per_adjacent", { tag = words.tag(effect.per_adjacent) })
	end
	local family: string? = effect.per_family
	return if family then phrasing.qualify(what, "effect.per_family", { family = words.family(family) }) else what
end

local function is_by_turn(effect: Effect): boolean
	return effect.when == "start_of_turn" or effect.when == "end_of_turn"
end

local function timing_of(effect: Effect): (string?, phrasing.Values?)
	local turns, when: string = amounts.interval(effect) or 1, effect.when
	if not is_by_turn(effect) then
		return if when == "always" or when == "on_use" then nil else when, nil
	elseif effect.op == "transform" then
		return if turns > 1 then "after_turns" else "after_turn", { turns = turns }
	end
	local steady = passes.of(effect) == "live" or effect.op == "mul"
	return if turns > 1 then "every_turns" elseif steady then nil else "each_turn", { turns = turns }
end

local function condition_of(name: string, value: any): (string?, phrasing.Values?)
	if name ~= "adjacent_count" then
		return nil, nil
	end
	local values = { tag = words.tag(value.tag), value = value.value }
	return if value.op == ">=" and value.value == 1 then "adjacent" else `{name}.{value.op}`, values
end

writer = phrasing.writer({
	action = scaled_action,
	trigger = timing_of,
	condition = condition_of,
	counts = function(effect: Effect): (number?, number?)
		return if is_by_turn(effect) then nil else amounts.interval(effect), effect.duration_turns
	end,
	prefixes = { when = "effect." },
})

--- One sentence that says all that an effect does. `factor` strengthens a Totem's passive.
function wording.sentence(effect: Effect, factor: number?): string
	return phrasing.capital(text("effect.sentence", { what = writer.phrase(effect, factor or 1) }))
end

return table.freeze(wording)
