--!strict
-- The chains of wrappers behind `rules`.
local data = require("./data")
local native = require("./native")
local profiler = require("./profiler")
local registry = require("./registry")
local types = require("@engine/rules")

export type Function = (...any) -> ...any
export type Hook = { declaration: registry.Declaration, run: Function }

--- `call` is what callers hold, and it calls `current`: the `innermost` function inside all its wrappers.
export type Rule = {
	name: string,
	declaration: registry.Declaration,
	call: Function,
	current: Function,
	innermost: Function,
	wrappers: { Hook },
	--- Where the innermost function was replaced, if it was.
	replacement: registry.Declaration?,
	--- Whether a screen's script declared it, so that it does not exist in `sim` or when a replay is verified.
	is_for_screens: boolean,
}

--- While `changes` is a list, `rules.trace` is gathering what the wrappers do.
local hooks = { rules = {} :: { [string]: Rule }, changes = nil :: { types.Change }? }

local function note_change(at: registry.Declaration, before: any, after: any)
	local changes = hooks.changes
	if changes and not data.equal(before, after) then
		local package = native.package_of(at.file)
		local change: types.Change = {
			rule = at.name,
			package = package,
			file = at.file,
			line = at.line,
			before = before,
			after = data.copy(after),
		}
		table.insert(changes, change)
	end
end

--- Puts a wrapper around a rule. One that forgets `return` makes the game fail far from its own line, so it is named
--- when it first does so.
local function around(inner: Function, wrapper: Hook): Function
	local at, run = wrapper.declaration, wrapper.run
	local answer: any, warned = nil, false
	local function keep_answer(...: any): ...any
		-- A wrapper may change a table in place, so a trace needs it as it was.
		answer = if hooks.changes then data.copy((...)) else (...)
		return ...
	end
	local function watched(...: any): ...any
		return keep_answer(inner(...))
	end
	local function check(...: any): ...any
		if answer ~= nil and not warned and select("#", ...) == 0 then
			warned = true
			native.log(
				`warning: {at.file}:{at.line}: this wrapper drops what "{at.name}" returns; it may lack a return`
			)
		end
		if hooks.changes then
			note_change(at, answer, (...))
		end
		answer = nil
		return ...
	end
	return function(...: any): ...any
		if profiler.on then
			return check(profiler.call(at, run, watched, ...))
		end
		return check(run(watched, ...))
	end
end

--- Lets `rules.trace` see a replacement at work.
local function traced(replacement: Function, at: registry.Declaration): Function
	local function note(...: any): ...any
		note_change(at, nil, (...))
		return ...
	end
	return function(...: any): ...any
		if hooks.changes then
			return note(replacement(...))
		end
		return replacement(...)
	end
end

--- Rebuilds a rule's chain of wrappers.
function hooks.link(rule: Rule)
	local current = if rule.replacement then traced(rule.innermost, rule.replacement) else rule.innermost
	for _, wrapper in rule.wrappers do
		current = around(current, wrapper)
	end
	rule.current = current
end

return hooks
