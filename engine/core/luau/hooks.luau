--!strict
-- The rules and listeners behind `rules` and `events`, with what the engine itself needs of them.
local native = require("./native")
local profiler = require("./profiler")
local registry = require("./registry")

export type Function = (...any) -> ...any
export type Hook = { declaration: registry.Declaration, run: Function }
export type Rule = { call: Function, current: Function, innermost: Function, wrappers: { Hook } }
export type Happening = { name: string, payload: any }

local BACKLOG = 20_000

local hooks = { rules = {} :: { [string]: Rule } }

local happenings: { Happening } = {}

--- A wrapper that forgets `return` makes the game fail far from its own line, so it is named when it first does so.
local function around(inner: Function, wrapper: Hook): Function
	local at, run = wrapper.declaration, wrapper.run
	local answered, warned = false, false
	local function note(...: any): ...any
		answered = (...) ~= nil
		return ...
	end
	local function watched(...: any): ...any
		return note(inner(...))
	end
	local function check(...: any): ...any
		if answered and not warned and select("#", ...) == 0 then
			warned = true
			native.log(
				`warning: {at.file}:{at.line}: this wrapper drops what "{at.name}" returns; it may lack a return`
			)
		end
		answered = false
		return ...
	end
	return function(...: any): ...any
		if profiler.on then
			return check(profiler.call(at, run, watched, ...))
		end
		return check(run(watched, ...))
	end
end

--- Rebuilds a rule's chain of wrappers.
function hooks.link(rule: Rule)
	local current = rule.innermost
	for _, wrapper in rule.wrappers do
		current = around(current, wrapper)
	end
	rule.current = current
end

--- Keeps an event for the screens. Screens that never collect them lose the oldest.
function hooks.announce(name: string, payload: any)
	if #happenings >= BACKLOG then
		happenings = table.move(happenings, BACKLOG // 2, #happenings, 1, {})
	end
	table.insert(happenings, { name = name, payload = payload })
end

function hooks.take_happenings(): { Happening }
	local taken = happenings
	happenings = {}
	return taken
end

return hooks
