--!strict
-- Words an effect from its data, so that a card cannot go stale.
--
-- A mod words its own op by adding the text `effect.op.NAME`, in which `{field}` stands for a field of the effect or
-- of its `amount`. Triggers, conditions and scopes are `effect.when.NAME`, `effect.if.NAME` and `effect.scope.NAME`.
-- For more than that, wrap the rule `wording.action`.
local amounts = require("../../rules/effects/amounts")
local content = require("../../content")
local data = require("@engine/data")
local effects = require("@engine/effects")
local engine_content = require("@engine/content")
local passes = require("../../rules/effects/passes")
local rules = require("@engine/rules")
local stores = require("../../rules/stores")
local text = require("@lib/text")
local words = require("../../rules/words")

type Effect = effects.Effect

local wording = {}

--- A number with at most two decimals.
function wording.number(value: number): string
	return tostring(math.round(value * 100) / 100 + 0)
end

--- A value of a stat, such as "5%".
function wording.value(stat: string, value: number): string
	return if content.stats[stat].percent then `{wording.number(value * 100)}%` else wording.number(value)
end

--- A change to a stat, such as "+5%" or "×2".
function wording.change(stat: string, op: string, amount: number): string
	if op == "mul" then
		return `×{wording.number(amount)}`
	end
	return `{if op == "set" then "= " elseif amount >= 0 then "+" else ""}{wording.value(stat, amount)}`
end

-- The text `PREFIX.NAME`, or the bare name if a mod has not worded it.
local function phrase(prefix: string, name: string, values: { [string]: any }?): string
	local id = `{prefix}.{name}`
	return if engine_content.kind("texts")[id] then text(id, values) else (string.gsub(name, "_", " "))
end

local function reach(radius: number): string
	return text(if radius == 1 then "effect.hex" else "effect.hexes", { radius = radius })
end

local function within(radius: number): string
	return text(if radius == 1 then "effect.beside" else "effect.within", { reach = reach(radius) })
end

local function tiles_of(target: content.Target): string
	local kinds = {}
	for _, names in { target.has_tags_any or {}, target.category_any or {} } do
		if #names > 0 then
			table.insert(kinds, table.concat(names, "/"))
		end
	end
	for _, tag in target.has_tags_all or {} do
		table.insert(kinds, tag)
	end
	table.insert(kinds, text("effect.tiles"))
	if target.include_overgrowth == false then
		table.insert(kinds, text("effect.except", { tile = content.tiles[content.tuning.board.overgrowth].name }))
	end
	if target.include_grove == false then
		table.insert(kinds, text("effect.except", { tile = content.tiles[content.tuning.board.grove].name }))
	end
	return table.concat(kinds, " ")
end

local function stat_action(effect: Effect, factor: number): string
	local change = amounts.change(effect)
	local amount = amounts.scaled(change, factor)
	local worded = `{wording.change(change.stat, change.op, amount)} {content.stats[change.stat].name}`
	local target = effect.target or { scope = "self" }
	local values = { change = worded, tiles = tiles_of(target), reach = reach(target.radius or 1) }
	if effect.op == "aura_sprout" then
		return phrase("effect.aura", target.scope, values)
	end
	return phrase("effect.scope", target.scope, values)
end

local function fields_of(effect: Effect): { [string]: any }
	local values = table.clone(effect)
	if type(effect.amount) == "table" then
		for name, value in effect.amount do
			values[name] = value
		end
	end
	if effect.op == "convert" then
		values.from, values.to = words.amounts(stores.listed(values.from)), words.amounts(stores.listed(values.to))
	elseif effect.op == "spawn" or effect.op == "transform" then
		values.tile = content.tiles[values.tile_id or values.to].name
	elseif effect.op == "extra_hit" then
		values.percent = wording.number(effect.mult * 100)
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
		return phrase("effect.op", effect.op, fields_of(effect))
	end
)

local function timing_of(effect: Effect): string?
	local turns = amounts.interval(effect) or 1
	if effect.when == "always" or effect.when == "on_use" then
		return nil
	elseif effect.when ~= "start_of_turn" and effect.when ~= "end_of_turn" then
		local trigger = phrase("effect.when", effect.when)
		return if turns > 1 then text("effect.every_nth", { trigger = trigger, count = turns }) else trigger
	elseif effect.op == "transform" then
		return text(if turns > 1 then "effect.after_turns" else "effect.after_turn", { turns = turns })
	elseif turns > 1 then
		return text("effect.every_turns", { turns = turns })
	end
	local steady = passes.of(effect) == "live" or effect.op == "mul"
	return if steady then nil else text("effect.each_turn")
end

local function condition_of(name: string, value: any): string
	if name == "adjacent_count" then
		local any = value.op == ">=" and value.value == 1
		local values = { tag = value.tag, value = value.value, comparison = text(`effect.compare.{value.op}`) }
		return text(if any then "effect.if.adjacent" else "effect.if.adjacent_count", values)
	elseif name == "touching_decay" and not value then
		return text("effect.if.not_touching_decay")
	end
	return phrase("effect.if", name, if type(value) == "table" then value else { value = value })
end

--- One sentence that says all that an effect does.
function wording.sentence(effect: Effect, factor: number?): string
	local parts = { action_of(effect, factor or 1) }
	local function add(part: string?)
		if part then
			table.insert(parts, part)
		end
	end
	add(timing_of(effect))
	add(effect.per_adjacent and text("effect.per_adjacent", { tag = effect.per_adjacent }))
	add(effect.per_family and text("effect.per_family", { family = effect.per_family }))
	for name, value in data.ordered((effect.condition or {}) :: { [string]: any }) do
		add(condition_of(name, value))
	end
	add(effect.duration_turns and text("effect.duration", { count = effect.duration_turns }))
	add(if effect.stacking and effect.stacking ~= "sum" then text("effect.no_stacking") else nil)
	local sentence = table.concat(parts, " ")
	return `{string.upper(string.sub(sentence, 1, 1))}{string.sub(sentence, 2)}.`
end

return table.freeze(wording)
