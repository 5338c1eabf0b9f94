--!strict
-- What things do, in words built from their data.
local content = require("../content")
local effects = require("@engine/effects")
local fill = require("@lib/fill")
local format = require("@lib/format")
local game = require("@engine/game")
local rules = require("@engine/rules")
local stats = require("../rules/stats")
local text = require("@lib/text")
local wording = require("@lib/effects/wording")

type Effect = effects.Effect

--- The status that an effect belongs to, and its strength there.
export type Within = { status: content.Status, strength: number }

local describe = {}

local capital, number, percent, seconds = wording.capital, format.number, wording.percent, wording.seconds

-- A status's words hold those of its effects, so the writer is needed before it can be made.
local writer: wording.Writer<Within?>

local function phrases(list: { Effect }, within: Within?): { string }
	return writer.phrases(list, within)
end

local function listed(parts: { string }): string
	return table.concat(parts, text("effect.joiner"))
end

local function stat_change(op: string, stat: string, amount: number): string
	local values = { stat = text(`stat.{stat}`), amount = number(amount) }
	if op == "set" then
		return text(amount == 0 and writer.find("no", stat) or "effect.set", values)
	elseif op == "mul" and amount < 0 then
		return text("effect.reversed")
	end
	local change = if op == "mul" then amount - 1 else amount
	values.amount = text(if change < 0 then "effect.less" else "effect.more", { share = percent(math.abs(change)) })
	return text("effect.change", values)
end

local function status_details(status: content.Status, strength: number?, ticks: number?): string
	local parts = listed(phrases(status.effects, { status = status, strength = strength or status.strength }))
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
	"The words for what an effect's op does. The default is the text `effect.op.OP`, given the effect's numbers.",
	function(effect: Effect, within: Within?): string
		local op, strength = effect.op, if within then within.strength else 0
		if op == "status" then
			return status_action(effect, within)
		elseif op == "aura" then
			return stat_change(effect.amount.op, effect.amount.stat, effect.amount.amount)
		elseif effect.stat then
			return stat_change(op, effect.stat, effect.amount or (if op == "mul" then 1 - strength else strength))
		end
		local values, amount = wording.values(effect), effect.amount or strength
		if type(amount) == "number" then
			values.amount, values.share = number(math.abs(amount)), percent(amount)
			op = if op == "shift" and amount < 0 then "shift_back" else op
		end
		values.type = effect.type and content.enemy_types[effect.type] and content.enemy_types[effect.type].name
		return writer.say("op", op, values)
	end
)

writer = wording.writer({
	action = function(effect: Effect, within: Within?): string
		local what, target = action(effect, within), effect.target
		local scope = target and writer.find("scope", target.scope)
		return if scope then wording.qualify(what, scope, target) else what
	end,
	-- Most triggers go without saying, and so have no text.
	trigger = function(effect: Effect, within: Within?): (string?, wording.Values?)
		local every = if within then seconds(within.status.pulse_ticks or 0) else number(effect.interval or 1)
		local timed = effect.when == "second" or effect.when == "pulse"
		local when = if timed and every == number(1) then "every_second" else effect.when
		return writer.find("when", when) and when, { every = every }
	end,
	condition = function(name: string, value: any): (string?, wording.Values?)
		if name == "against" then
			return name, { whom = content.attributes[value].name }
		end
		return name, if name == "suffering" then { status = content.statuses[value].name } else nil
	end,
	counts = function(effect: Effect): (number?, number?)
		return if effect.when == "second" then nil else effect.interval, nil
	end,
	prefixes = { op = "effect.", ["if"] = "effect." },
})

local function shape_line(attack: content.Attack): string
	local shape = content.shapes[attack.kind]
	local values: { [string]: string } = {
		size = number(attack.size),
		share = percent(shape.share),
		reach = number(shape.reach),
		total = percent(stats.volley(attack)),
	}
	return fill(shape.text, values, `shapes/{shape.id}/text`)
end

local function brief_phrase(effect: Effect): string
	local is_plain_status = effect.op == "status" and not effect.condition and not effect.target
	return if is_plain_status then content.statuses[effect.status].name else writer.phrase(effect, nil)
end

local function species_lines(id: string, brief: boolean): { string }
	local species = content.species[id]
	local lines: { string } = if species.shape then { shape_line(species.shape) } else {}
	local chance_line: number? = nil
	for _, effect: Effect in species.effects do
		local what = if brief then brief_phrase(effect) else writer.phrase(effect, nil)
		local rolled = species.chance < 1 and not effect.sure and (effect.when == "hit" or effect.when == "strike")
		if not rolled then
			table.insert(lines, capital(what))
		elseif chance_line then
			lines[chance_line] = listed({ lines[chance_line], what })
		else
			table.insert(lines, capital(text("effect.chance", { chance = percent(species.chance), what = what })))
			chance_line = #lines
		end
	end
	if species.heal_limit > 0 then
		table.insert(lines, text("effect.heal_limit", { lives = number(species.heal_limit) }))
	end
	return lines
end

--- One line for a species' shape, one for each effect, and one for its limit on healing. The effects that wait on its
--- chance share a line, since one roll decides them all.
function describe.species(id: string): { string }
	return species_lines(id, false)
end

--- The same lines, with each status named but not explained.
function describe.species_in_brief(id: string): { string }
	return species_lines(id, true)
end

function describe.status(id: string): string
	return capital(status_details(content.statuses[id]))
end

function describe.ability(id: string): string
	local ability = content.abilities[id]
	local what = listed(phrases(ability.effects))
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
	return capital(listed(parts))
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
	return text(if path.max_dp then "effect.dp_window" else "effect.dp_from", path)
end

describe.action = action

return table.freeze(describe)
