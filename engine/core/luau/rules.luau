--!strict
--!native
local hooks = require("./hooks")
local live = require("./live")
local registry = require("./registry")
local types = require("@engine/rules")

local rules = {}

local by_door: { [hooks.Function]: hooks.Rule } = {}

local function find(name: string): hooks.Rule
	return hooks.rules[name] or error(registry.unknown("rule", name, hooks.rules), 3)
end

--- The function that callers hold. Passing on `...` leaves native code, so most rules get fixed parameters.
local function door_to(rule: hooks.Rule): hooks.Function
	local parameters, variadic = debug.info(rule.innermost, "a")
	if variadic or parameters > 8 then
		return function(...: any): ...any
			return rule.current(...)
		end
	end
	return function(a: any, b: any, c: any, d: any, e: any, f: any, g: any, h: any): ...any
		return rule.current(a, b, c, d, e, f, g, h)
	end
end

function rules.define(name: string, doc: string, innermost: hooks.Function): hooks.Function
	local declaration = registry.declare("rule", name, doc)
	registry.expect(innermost, "function", `the rule "{name}"`)
	local file, line = debug.info(innermost, "sl")
	if string.sub(file, 1, 7) ~= "engine:" and line > 0 then
		declaration.file, declaration.line = file, line
	end
	local rule: hooks.Rule = { call = innermost, current = innermost, innermost = innermost, wrappers = {} }
	rule.call = door_to(rule)
	hooks.rules[name], by_door[rule.call] = rule, rule
	return rule.call
end

function rules.wrap(name: string, wrapper: hooks.Function)
	local rule = find(name)
	registry.expect(wrapper, "function", `a wrapper of "{name}"`)
	table.insert(rule.wrappers, { declaration = registry.note("wrapper", name), run = wrapper })
	hooks.link(rule)
end

function rules.replace(name: string, innermost: hooks.Function)
	local rule = find(name)
	registry.expect(innermost, "function", `the replacement of "{name}"`)
	registry.note("replacement", name)
	rule.innermost = innermost
	hooks.link(rule)
end

function rules.get(name: string): hooks.Function
	return find(name).call
end

function rules.direct(door: hooks.Function): hooks.Function
	local rule = by_door[door] or error("rules.direct: give it what rules.define or rules.get returned", 2)
	if live.phase == "loading" then
		error("rules.direct: mods have yet to wrap the rule; call this in the tick that uses it", 2)
	end
	return rule.current
end

return (table.freeze(rules) :: any) :: types.Module
