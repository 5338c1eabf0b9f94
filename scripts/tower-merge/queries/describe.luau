--!strict
-- What things do, in words built from their data.
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local rules = require("@engine/rules")
local stats = require("../rules/stats")
local text = require("@lib/text")

type Effect = effects.Effect

--- The status that an effect belongs to, and its strength there.
export type Within = { status: content.Status, strength: number }

local describe = {}

local function number(value: number): string
	return tostring(math.round(value * 100) / 100)
end

local function percent(share: number): string
	return `{number(share * 100)}%`
end

local function signed(share: number): string
	return (if share < 0 then "−" else "+") .. percent(math.abs(share))
end

local function seconds(ticks: number): string
	return number(ticks / game.tick_rate())
end

local function capital(line: string): string
	return string.upper(string.sub(line, 1, 1)) .. string.sub(line, 2)
end

-- A mod's stat, trigger or scope may have no text; then the line does without.
local function optional(id: string, values: { [string]: any }, otherwise: string): string
	return if content.texts[id] then text(id, values) else otherwise
end

local function stat_change(op: string, stat: string, amount: number): string
	local values = { stat = optional(`stat.{stat}`, {}, stat), amount = number(amount) }
	if op == "set" then
		local plain = text("effect.set", values)
		return if amount == 0 then optional(`effect.no.{stat}`, {}, plain) else plain
	elseif op == "mul" and amount < 0 then
		return text("effect.reversed")
	end
	values.amount = signed(if op == "mul" then amount - 1 else amount)
	return text("effect.change", values)
end

local phrase: (effect: Effect, within: Within?) -> string

local function phrases(list: { Effect }, within: Within?): { string }
	local parts = {}
	for index, effect in list do
		parts[index] = phrase(effect, within)
	end
	return parts
end

local function status_details(status: content.Status, strength: number?, ticks: number?): string
	local parts =
		table.concat(phrases(status.effects, { status = status, strength = strength or status.strength }), ", ")
	local length = ticks or status.ticks
	local fleeting = length < game.tick_rate() / 2
	return if fleeting then parts else text("effect.lasting", { what = parts, seconds = seconds(length) })
end

local function status_action(effect: Effect, within: Within?): string
	local status = content.statuses[effect.status]
	if within then
		return status.name
	end
	return text("effect.status", { name = status.name, details = status_details(status, effect.amount, effect.ticks) })
end

local action = rules.define(
	"effect_text",
	"The words for what an effect's op does. The default is the text `effect.OP`, given the effect's numbers.",
	function(effect: Effect, within: Within?): string
		local op, strength = effect.op, if within then within.strength else 0
		if op == "status" then
			return status_action(effect, within)
		elseif op == "aura" then
			return stat_change(effect.amount.op, effect.amount.stat, effect.amount.amount)
		elseif effect.stat then
			return stat_change(op, effect.stat, effect.amount or (if op == "mul" then 1 - strength else strength))
		end
		local values, amount = table.clone(effect), effect.amount or strength
		if type(amount) == "number" then
			values.amount, values.share = number(math.abs(amount)), percent(amount)
			op = if op == "shift" and amount < 0 then "shift_back" else op
		end
		values.type = effect.type and content.enemy_types[effect.type] and content.enemy_types[effect.type].name
		return optional(`effect.{op}`, values, op)
	end
)

local function qualified(what: string, condition: content.Condition): string
	local line = what
	if condition.against then
		line = text("effect.against", { what = line, whom = content.attributes[condition.against].name })
	end
	if condition.suffering then
		line = text("effect.suffering", { what = line, status = content.statuses[condition.suffering].name })
	end
	if condition.flying ~= nil then
		line = text(if condition.flying then "effect.flying" else "effect.not_flying", { what = line })
	end
	if condition.boss ~= nil then
		line = text(if condition.boss then "effect.boss" else "effect.not_boss", { what = line })
	end
	return line
end

function phrase(effect: Effect, within: Within?): string
	local what = action(effect, within)
	if effect.condition then
		what = qualified(what, effect.condition)
	end
	if effect.target then
		what = optional(`effect.scope.{effect.target.scope}`, { what = what, radius = effect.target.radius }, what)
	end
	local every = if within then seconds(within.status.pulse_ticks or 0) else number(effect.interval or 1)
	return optional(`effect.when.{effect.when}`, { what = what, every = every }, what)
end

local function shape_line(attack: content.Attack): string
	local shape = content.shapes[attack.kind]
	local values: { [string]: string } = {
		size = number(attack.size),
		share = percent(shape.share),
		reach = number(shape.reach),
		total = percent(stats.volley(attack)),
	}
	return (string.gsub(shape.text, "{(%w+)}", values))
end

--- One line for a species' shape, one for each effect, and one for its limit on healing.
function describe.species(id: string): { string }
	local species = content.species[id]
	local lines: { string } = if species.shape then { shape_line(species.shape) } else {}
	for _, effect: Effect in species.effects do
		local what = phrase(effect)
		local rolled = species.chance < 1 and not effect.sure and (effect.when == "hit" or effect.when == "strike")
		local line = if rolled then text("effect.chance", { chance = percent(species.chance), what = what }) else what
		table.insert(lines, capital(line))
	end
	if species.heal_limit > 0 then
		table.insert(lines, text("effect.heal_limit", { lives = number(species.heal_limit) }))
	end
	return lines
end

function describe.status(id: string): string
	return capital(status_details(content.statuses[id]))
end

function describe.ability(id: string): string
	local ability = content.abilities[id]
	local what = table.concat(phrases(ability.effects), ", ")
	local cooldown = seconds(ability.cooldown_ticks)
	return capital(if ability.passive then what else text("effect.cooldown", { what = what, seconds = cooldown }))
end

local function build(entry: content.EnemyType | content.Modifier, extra: { string }): string
	local parts = {}
	for _, change in
		{ { "speed", entry.speed - 1 }, { "health", entry.health - 1 }, { "armor", entry.armor } } :: { any }
	do
		if change[2] ~= 0 then
			table.insert(parts, stat_change("add", change[1], change[2]))
		end
	end
	table.move(extra, 1, #extra, #parts + 1, parts)
	table.move(phrases(entry.effects), 1, #entry.effects, #parts + 1, parts)
	return capital(table.concat(parts, ", "))
end

function describe.enemy_type(id: string): string
	local kind, extra = content.enemy_types[id], {}
	if kind.flying then
		table.insert(extra, text("effect.flies", { range = number(content.tuning.flying_range) }))
	end
	if kind.regeneration > 0 then
		table.insert(extra, text("effect.regenerates", { share = percent(kind.regeneration) }))
	end
	return build(kind, extra)
end

function describe.modifier(id: string): string
	local modifier = content.modifiers[id]
	local control = modifier.control_time
	return build(modifier, if control ~= 1 then { stat_change("mul", "control_time", control) } else {})
end

--- An enemy's own description, or that of the tower species that it shares an id with.
function describe.enemy(id: string): string
	local twin: content.Species? = content.species[id]
	return content.enemies[id].description or (if twin then twin.description else "")
end

--- A path's DP window, such as "3-4" or "7+".
function describe.window(path: { min_dp: number, max_dp: number? }): string
	return if path.max_dp then `{path.min_dp}-{path.max_dp}` else `{path.min_dp}+`
end

return table.freeze(describe)
