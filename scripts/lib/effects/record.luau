--!strict
--!native
-- The arithmetic of stats. Each function returns its result, and also writes the step down while `./explain` is
-- watching, so a rule that computes with them needs no second computation to explain it.
--
-- In every function, `stat` names the stat and `value` is what it has come to so far. `entry` and `field` say where in
-- content the amount was written. `label` is the id of a text that names the step, in which `{detail}` stands for
-- `detail`. A step with no label is named by its detail, or else by its entry's `name`.
local effects = require("@engine/effects")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

type Entity = world.Entity

--- `op` is "base", "add", "mul" or "set". A step that `is_jump` stands for a change that nothing wrote down: a mod
--- returned another value than the game had computed.
export type Step = {
	op: string,
	amount: number,
	entry: any?,
	field: string?,
	label: string?,
	detail: (string | number)?,
	contribution: effects.Contribution?,
	is_jump: boolean?,
}

--- The steps of one stat, and the value that they lead to.
export type Account = { steps: { Step }, value: number }
export type Accounts = { [string]: Account }

type Operation = (
	stat: string,
	value: number,
	amount: number,
	entry: unknown?,
	field: string?,
	label: string?,
	detail: (string | number)?
) -> number

-- The open accounts cannot be an argument, because a mod's wrapper hands on only the arguments that it knows of. They
-- exist only inside `record.during`, and no result depends on them.
local watch = world.cache(function(): { accounts: Accounts? }
	return {}
end)

local record = {}

--- Whether two numbers differ by no more than the order of their arithmetic could make them.
function record.is_same(first: number, second: number): boolean
	return first == second or math.abs(first - second) <= 1e-9 * math.max(1, math.min(math.abs(first), 1e12))
end

-- The account of a stat that has come to `value`, with a jump added if its steps do not lead there.
local function account_at(accounts: Accounts, stat: string, value: number): Account
	local account: Account = accounts[stat] or { steps = {}, value = 0 }
	if not record.is_same(account.value, value) then
		table.insert(account.steps, { op = "set", amount = value, is_jump = true })
	end
	accounts[stat], account.value = account, value
	return account
end

local function write(accounts: Accounts, stat: string, value: number, result: number, step: Step)
	local account = account_at(accounts, stat, value)
	table.insert(account.steps, step)
	account.value = result
end

--- Starts a stat from `amount`. Whatever was written down for it before is dropped.
function record.base(
	stat: string,
	amount: number,
	entry: unknown?,
	field: string?,
	label: string?,
	detail: (string | number)?
): number
	local accounts = watch.get().accounts
	if accounts then
		local step: Step =
			{ op = "base", amount = amount, entry = entry, field = field, label = label, detail = detail }
		accounts[stat] = { steps = { step }, value = amount }
	end
	return amount
end

local function operation(op: string): Operation
	return function(stat, value, amount, entry, field, label, detail)
		local result = if op == "add" then value + amount elseif op == "mul" then value * amount else amount
		local accounts = watch.get().accounts
		if accounts and not (op == "set" and record.is_same(value, amount)) then
			local step: Step =
				{ op = op, amount = amount, entry = entry, field = field, label = label, detail = detail }
			write(accounts, stat, value, result, step)
		end
		return result
	end
end

--- `value + amount`.
record.add = operation("add")
--- `value * amount`.
record.mul = operation("mul")
--- `amount`, as when a cap or a rounding takes the place of `value`. It is written down only if the two differ.
record.set = operation("set")

-- A sheet takes its contributions in this order, whatever order they came in.
local SHEET_ORDER = table.freeze({ "add", "mul", "set" })

local function write_all(accounts: Accounts, stat: string, value: number, result: number, all: { effects.Contribution })
	local account = account_at(accounts, stat, value)
	for _, op in SHEET_ORDER do
		for _, each in all do
			if each.op == op then
				table.insert(account.steps, { op = op, amount = each.amount, entry = each.effect, contribution = each })
			end
		end
	end
	account.value = result
end

--- `value` after all that a sheet contributes to an entity's stat.
function record.sheet(stat: string, value: number, sheet: effects.Sheet, entity: Entity): number
	local result, accounts = effects.value(sheet, entity, stat, value), watch.get().accounts
	if accounts then
		write_all(accounts, stat, value, result, effects.explain(sheet, entity, stat))
	end
	return result
end

--- `value` after all that an entity's statuses contribute to the stat.
function record.statuses(stat: string, value: number, holder: Entity): number
	local result, accounts = statuses.value(holder, stat, value), watch.get().accounts
	if accounts then
		write_all(accounts, stat, value, result, statuses.explain(holder, stat))
	end
	return result
end

--- Writes down the steps that `work` takes. `work` calls `close` with the final value of each stat that it wants, and
--- gets that stat's steps back.
function record.during(work: (close: (stat: string, value: number) -> { Step }) -> ())
	local slot, accounts: Accounts = watch.get(), {}
	local outer = slot.accounts
	slot.accounts = accounts
	local succeeded, fault: unknown = (pcall :: any)(work, function(stat: string, value: number): { Step }
		local steps = account_at(accounts, stat, value).steps
		accounts[stat] = nil
		return steps
	end)
	slot.accounts = outer
	if not succeeded then
		error(fault, 0)
	end
end

return table.freeze(record)
