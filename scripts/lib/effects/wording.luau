--!strict
-- Words an effect from its data, so that its text cannot go stale.
--
-- The texts are `effect.op.NAME`, `effect.scope.NAME`, `effect.when.NAME` and `effect.if.NAME`. One that holds `{what}`
-- is put around the words so far, and any other after them.
local catalog = require("@engine/content")
local data = require("@engine/data")
local effects = require("@engine/effects")
local format = require("../format")
local game = require("@engine/game")
local text = require("../text")

type Effect = effects.Effect

--- What the `{names}` of a text stand for.
export type Values = { [string]: any }

--- How one game's effects read. `Context` is whatever else its words depend on, such as the effect's owner.
export type Style<Context> = {
	--- The words for what the op does, and to whom.
	action: (effect: Effect, context: Context) -> string,
	--- The name and the values of the trigger's text. With no name, the trigger goes unsaid.
	trigger: (effect: Effect, context: Context) -> (string?, Values?),
	--- Gives a condition another name or more values. It returns nothing for those that need neither.
	condition: ((name: string, value: any) -> (string?, Values?))?,
	--- The interval, unless the trigger's text gives it, and how often the effect fires at most. The default reads
	--- `interval`.
	counts: ((effect: Effect) -> (number?, number?))?,
	--- For "op", "scope", "when" or "if": a second prefix under which the game's texts are found.
	prefixes: { [string]: string }?,
	--- Whether an op, scope or trigger with no text is an error. Otherwise its bare name is shown.
	is_strict: boolean?,
}

export type Writer<Context> = {
	--- The id of the text for an op, scope, trigger or condition, if there is one.
	find: (part: string, name: string) -> string?,
	--- That text, filled in.
	say: (part: string, name: string, values: Values?) -> string,
	--- All that one effect does: its action, trigger, interval, conditions, limit and stacking.
	phrase: (effect: Effect, context: Context) -> string,
	--- A phrase for each effect. With a `joiner`, neighbours that one trigger's text encloses share a phrase.
	phrases: (list: { Effect }, context: Context, joiner: string?) -> { string },
}

-- Stands in for `{what}` where the words that it encloses are not known yet.
local HOLE = "\0"

local texts: { [string]: string } = catalog.kind("texts")

local wording = {}

--- A share of 1, such as "12.5%".
function wording.percent(share: number): string
	return text("ui.percent", { value = format.number(share * 100) })
end

--- Ticks as a number of seconds, such as "0.75".
function wording.seconds(ticks: number): string
	return format.number(ticks / game.tick_rate())
end

--- A line with its first letter in upper case, if that is a letter from a to z.
function wording.capital(line: string): string
	return (string.gsub(line, "^%l", string.upper))
end

--- An effect's fields, with those of its `amount` if that is a record, for the text of its op.
function wording.values(effect: Effect): Values
	local values: Values = table.clone(effect)
	if type(effect.amount) == "table" then
		for name, value in effect.amount do
			values[name] = value
		end
	end
	return values
end

local function append(what: string, clause: string): string
	return text("effect.clause", { what = what, clause = clause })
end

local function encloses(id: string?): boolean
	return id ~= nil and string.find(texts[id] or "", "{what}", 1, true) ~= nil
end

--- `what` with a text put around it or after it.
function wording.qualify(what: string, id: string, values: Values?): string
	local filling: Values = table.clone(values or {} :: Values)
	filling.what = what
	return if encloses(id) then text(id, filling) else append(what, text(id, filling))
end

local function bare(name: string): string
	return (string.gsub(name, "_", " "))
end

local function find<Context>(style: Style<Context>, part: string, name: string): string?
	local shared, own = `effect.{part}.{name}`, style.prefixes and style.prefixes[part]
	return if texts[shared] then shared elseif own and texts[own .. name] then own .. name else nil
end

-- A strict style gets the id even if the text is missing, so that `text` says which one to add.
local function require_id<Context>(style: Style<Context>, part: string, name: string): string?
	return find(style, part, name) or if style.is_strict then `effect.{part}.{name}` else nil
end

local function with_condition<Context>(style: Style<Context>, what: string, name: string, value: any): string
	local renamed: string?, values: Values? = nil, nil
	if style.condition then
		renamed, values = style.condition(name, value)
	end
	local id = value == false and find(style, "if", `not_{name}`) or find(style, "if", renamed or name)
	if not id then
		return wording.qualify(
			what,
			if value == false then "effect.unless" else "effect.provided",
			{ name = bare(name) }
		)
	end
	return wording.qualify(what, id, values or if type(value) == "table" then value else { value = value })
end

local function with_limits<Context>(style: Style<Context>, action: string, effect: Effect): string
	local what, interval: number?, duration: number? = action, effect.interval, nil
	if style.counts then
		interval, duration = style.counts(effect)
	end
	if interval and interval > 1 then
		what = wording.qualify(what, "effect.interval", { count = interval })
	end
	for name, value in data.ordered((effect.condition or {}) :: Values) do
		what = with_condition(style, what, name, value)
	end
	if duration then
		what = wording.qualify(what, "effect.duration", { count = duration })
	end
	return if (effect.stacking or "sum") == "sum" then what else wording.qualify(what, "effect.no_stacking")
end

-- An effect's words, and the trigger's text with a hole for them if that encloses them.
local function draft<Context>(style: Style<Context>, effect: Effect, context: Context): (string, string?)
	local what = style.action(effect, context)
	local name, values = style.trigger(effect, context)
	local id = name and require_id(style, "when", name)
	if id and encloses(id) then
		return with_limits(style, what, effect), wording.qualify(HOLE, id, values)
	elseif name then
		what = if id then wording.qualify(what, id, values) else append(what, bare(name))
	end
	return with_limits(style, what, effect), nil
end

local function phrases<Context>(style: Style<Context>, list: { Effect }, context: Context, joiner: string?): { string }
	local groups: { { frame: string?, words: { string } } } = {}
	for _, effect in list do
		local what, frame = draft(style, effect, context)
		local last = groups[#groups]
		if joiner and frame and last and last.frame == frame then
			table.insert(last.words, what)
		else
			table.insert(groups, { frame = frame, words = { what } })
		end
	end
	local lines = {}
	for index, group in groups do
		lines[index] = table.concat(string.split(group.frame or HOLE, HOLE), table.concat(group.words, joiner))
	end
	return lines
end

--- The writer of one game's effects.
function wording.writer<Context>(style: Style<Context>): Writer<Context>
	return {
		find = function(part: string, name: string): string?
			return find(style, part, name)
		end,
		say = function(part: string, name: string, values: Values?): string
			local id = require_id(style, part, name)
			return if id then text(id, values) else bare(name)
		end,
		phrase = function(effect: Effect, context: Context): string
			return phrases(style, { effect }, context)[1]
		end,
		phrases = function(list: { Effect }, context: Context, joiner: string?): { string }
			return phrases(style, list, context, joiner)
		end,
	}
end

return table.freeze(wording)
