--!strict
-- The rules and listeners behind `rules` and `events`, with what the engine itself needs of them.
local profiler = require("./profiler")
local registry = require("./registry")

export type Function = (...any) -> ...any
export type Hook = { declaration: registry.Declaration, run: Function }
export type Rule = { call: Function, current: Function, innermost: Function, wrappers: { Hook } }
export type Happening = { name: string, payload: any }

local BACKLOG = 20_000

local hooks = { rules = {} :: { [string]: Rule } }

local happenings: { Happening } = {}

--- Rebuilds a rule's chain of wrappers.
function hooks.link(rule: Rule)
	local current = rule.innermost
	for _, wrapper in rule.wrappers do
		local inner, run = current, wrapper.run
		current = function(...: any): ...any
			if profiler.on then
				return profiler.call(wrapper.declaration, run, inner, ...)
			end
			return run(inner, ...)
		end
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
