--!strict
-- Answers "why is this stat 37?" by running the rules that compute it, and naming the steps that `./record` saw.
local catalog = require("@engine/content")
local effects = require("@engine/effects")
local format = require("../format")
local record = require("./record")
local rules = require("@engine/rules")
local text = require("../text")

--- One line of an explanation. `op` is "base", "add", "mul" or "set"; or "wrap" for a mod's change that another line
--- already includes. `applied` is false for an effect that stacking overrode. `source` is the entity whose effect it
--- was, and `change` the mod's change that the line names.
export type Part = {
	label: string,
	op: string,
	amount: number,
	applied: boolean,
	entry: any?,
	field: string?,
	source: number?,
	change: Change?,
}
export type Stat = { name: string, value: number, parts: { Part } }

--- A call of a mod's wrapper or replacement that returned something else than the rule beneath it.
export type Change = { rule: string, package: string, file: string, line: number, before: any, after: any }

export type Options = {
	--- The content kinds whose entries have `effects`. An effect's line bears the name of its entry.
	owners: { string }?,
	--- Names an effect's line in some other way, unless it returns nil.
	label: ((contribution: effects.Contribution) -> string?)?,
	--- Finds a stat in the table that a rule returned, or returns nil. The default is the field of the stat's name.
	read: ((result: any, stat: string) -> number?)?,
	--- Whether a rule's number goes into a stat without being the amount of any of its lines.
	feeds: ((rule: string, stat: Stat) -> boolean)?,
}

--- What a change did to one stat's numbers. It `is_certain` if it is known to concern that stat.
type Shift = { change: Change, before: number, after: number, is_certain: boolean }

local explain = {}

local function owner_name(effect: effects.Effect, kinds: { string }): string?
	for _, kind in kinds do
		for _, id in catalog.ids(kind) do
			local entry = catalog.kind(kind)[id]
			if table.find(entry.effects, effect) then
				return entry.name
			end
		end
	end
	return nil
end

local function label_of(step: record.Step, options: Options): string
	local contribution = step.contribution
	if contribution then
		local label = options.label and options.label(contribution)
			or owner_name(contribution.effect, options.owners or {})
			or text("explain.mod")
		return if contribution.applied then label else text("explain.overridden", { label = label })
	elseif step.label then
		return text(step.label, step)
	end
	return if step.is_jump then text("explain.mod") else tostring(step.detail or (step.entry :: any).name)
end

local function part_of(step: record.Step, options: Options): Part
	local contribution = step.contribution
	return {
		label = label_of(step, options),
		op = step.op,
		amount = step.amount,
		applied = not contribution or contribution.applied == true,
		entry = step.entry,
		field = step.field,
		source = contribution and contribution.source,
	}
end

local function number_in(result: unknown, stat: string, options: Options): number?
	local found: unknown = result
	if type(result) == "table" then
		found = if options.read then options.read(result, stat) else (result :: any)[stat]
	end
	return if type(found) == "number" then found else nil
end

local function shifts_of(changes: { Change }, stat: Stat, options: Options): { Shift }
	local shifts: { Shift } = {}
	for _, change in changes do
		local before, after = number_in(change.before, stat.name, options), number_in(change.after, stat.name, options)
		if before and after and before ~= after then
			local is_certain = type(change.after) == "table"
				or (options.feeds ~= nil and options.feeds(change.rule, stat))
			table.insert(shifts, { change = change, before = before, after = after, is_certain = is_certain })
		end
	end
	return shifts
end

-- Takes out of `shifts` those that led to an amount, innermost wrapper first.
local function take_chain(shifts: { Shift }, amount: number): { Shift }
	local chain: { Shift }, wanted = {}, amount
	for index = #shifts, 1, -1 do
		local shift = shifts[index]
		if record.is_same(shift.after, wanted) then
			table.remove(shifts, index)
			table.insert(chain, 1, shift)
			wanted = shift.before
		end
	end
	return chain
end

local function add_shift(parts: { Part }, shift: Shift, op: string)
	local change = shift.change
	local label = text("explain.wrapper", {
		package = change.package,
		rule = change.rule,
		before = format.number(shift.before),
		after = format.number(shift.after),
	})
	for _, part in parts do
		-- A rule that is asked twice is named once.
		if op == "wrap" and part.label == label then
			return
		end
	end
	table.insert(parts, { label = label, op = op, amount = shift.after, applied = true, change = change })
end

local function does_nothing(step: record.Step): boolean
	return not step.contribution and step.op ~= "set" and step.amount == (if step.op == "mul" then 1 else 0)
end

--- A stat's lines, from its steps and from the changes that mods made while it was computed. A change takes the place
--- of the jump that it caused, or follows the line whose amount it produced. One that fits no line concerns another
--- stat, unless `options.read` or `options.feeds` says otherwise.
function explain.stat(name: string, value: number, steps: { record.Step }, changes: { Change }, options: Options): Stat
	local plain: { Part } = {}
	for index, step in steps do
		plain[index] = part_of(step, options)
	end
	local shifts = shifts_of(changes, { name = name, value = value, parts = plain }, options)
	local parts: { Part } = {}
	for index, step in steps do
		local chain = take_chain(shifts, step.amount)
		if if #chain > 0 then not step.is_jump else not does_nothing(step) then
			table.insert(parts, plain[index])
		end
		for _, shift in chain do
			add_shift(parts, shift, if step.is_jump then "set" else "wrap")
		end
	end
	for _, shift in shifts do
		if shift.is_certain then
			add_shift(parts, shift, "wrap")
		end
	end
	return { name = name, value = value, parts = parts }
end

--- Runs `work`, which computes stats with the game's own rules and calls `report` with each. Fill any `world.cache`
--- that computes the same stats of other entities first, or their steps would be taken for these.
function explain.stats(work: (report: (stat: string, value: number) -> ()) -> (), options: Options?): { Stat }
	local reported: { { name: string, value: number, steps: { record.Step } } } = {}
	local changes = rules.trace(function()
		record.during(function(close: (stat: string, value: number) -> { record.Step })
			work(function(stat: string, value: number)
				table.insert(reported, { name = stat, value = value, steps = close(stat, value) })
			end)
		end)
	end)
	local stats: { Stat } = {}
	for index, each in reported do
		stats[index] = explain.stat(each.name, each.value, each.steps, changes, options or {})
	end
	return stats
end

return table.freeze(explain)
