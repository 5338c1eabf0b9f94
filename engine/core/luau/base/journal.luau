--!strict
-- Notes each call of a system, rule, wrapper, event or listener, for the editor's trace. It is on only in a copy of the run.
local data = require("./data")
local registry = require("./registry")

export type Call = { declaration: registry.Declaration, depth: number, arguments: string, results: string }
type Function = (...any) -> ...any

local MOST_CALLS = 5000
local MOST_LETTERS = 400

local journal = { on = false }

local calls: { Call } = {}
local depth = 0
local wanted: number? = nil

--- Whether the wanted entity is among some values, or is a field of one.
local function mentions(...: any): boolean
	local values = table.pack(...)
	for index = 1, values.n do
		local value = values[index]
		for _, field in if type(value) == "table" then value else { value } do
			if field == wanted then
				return true
			end
		end
	end
	return false
end

local function show(...: any): string
	local values, shown = table.pack(...), {}
	-- A rule's caller passes on eight arguments, whatever it was given.
	while values.n > 0 and values[values.n] == nil do
		values.n -= 1
	end
	for index = 1, values.n do
		local is_data, text = pcall(data.show, values[index])
		shown[index] = if is_data then text else "{ ... }"
	end
	local text = table.concat(shown, ", ")
	local cut = utf8.len(text) and utf8.offset(text, MOST_LETTERS)
	return if cut and cut < #text then `{string.sub(text, 1, cut - 1)}...` else text
end

--- Returns a function that does what `run` does, and notes each call.
function journal.around(declaration: registry.Declaration, run: Function): Function
	return function(...: any): ...any
		if not journal.on or #calls >= MOST_CALLS then
			return run(...)
		end
		local call: Call = { declaration = declaration, depth = depth, arguments = show(...), results = "" }
		local is_wanted, place = wanted == nil or mentions(...), #calls + 1
		calls[place], depth = call, depth + 1
		local results = table.pack(run(...))
		depth, call.results = call.depth, show(table.unpack(results, 1, results.n))
		-- A call that is not about the entity stays only if one inside it is.
		if not is_wanted and #calls == place and not mentions(table.unpack(results, 1, results.n)) then
			calls[place] = nil
		end
		return table.unpack(results, 1, results.n)
	end
end

function journal.begin(entity: number?)
	journal.on, calls, depth, wanted = true, {}, 0, entity
end

function journal.take(): { Call }
	if #calls >= MOST_CALLS then
		local limit = { category = "limit", name = "the rest of this step is left out", doc = "", file = "", line = 0 }
		table.insert(calls, { declaration = limit :: registry.Declaration, depth = 0, arguments = "", results = "" })
	end
	return calls
end

return journal
