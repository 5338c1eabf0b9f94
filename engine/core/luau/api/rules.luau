--!strict
--!native
-- `@engine/rules`: named functions that mods can wrap or replace.
local declared = require("../base/declared")
local guards = require("../base/guards")
local hooks = require("../base/hooks")
local live = require("../base/live")
local registry = require("../base/registry")
local types = require("@engine/rules")

local rules = {}

local by_function: { [hooks.Function]: hooks.Rule } = {}

local function find(name: string): hooks.Rule
	local rule = hooks.rules[name] or error(registry.unknown("rule", name, hooks.rules), 3)
	if rule.is_for_screens and not live.phase.reads_view then
		error(
			`the rule "{name}" is declared by a screen's script, so the run cannot use it; declare it from main.luau`,
			3
		)
	end
	return rule
end

--- The function that callers hold. Passing on `...` leaves native code, so most rules get fixed parameters.
local function entry_to(rule: hooks.Rule): hooks.Function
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
	local rule: hooks.Rule = {
		name = name,
		declaration = declaration,
		call = innermost,
		current = innermost,
		innermost = innermost,
		wrappers = {},
		is_for_screens = not live.phase.declares_rules,
	}
	rule.call = entry_to(rule)
	hooks.rules[name], by_function[rule.call] = rule, rule
	return rule.call
end

--- Whether no step can call a rule, so that a screen's script may hook it.
local function is_outside_run(rule: hooks.Rule): boolean
	local command = string.match(rule.name, "^profile%.(.+)%.%a+$")
	return rule.is_for_screens or rule.name == "app.frame" or declared.profile_commands[command or ""] ~= nil
end

function rules.wrap(name: string, wrapper: hooks.Function)
	local rule = find(name)
	registry.expect(wrapper, "function", `a wrapper of "{name}"`)
	local declaration = registry.note("wrapper", name, nil, is_outside_run(rule))
	table.insert(rule.wrappers, { declaration = declaration, run = wrapper })
	hooks.link(rule)
end

function rules.replace(name: string, innermost: hooks.Function)
	local rule = find(name)
	registry.expect(innermost, "function", `the replacement of "{name}"`)
	rule.replacement = registry.note("replacement", name, nil, is_outside_run(rule))
	rule.innermost = innermost
	hooks.link(rule)
end

function rules.get(name: string): hooks.Function
	return find(name).call
end

function rules.direct(call: hooks.Function): hooks.Function
	local rule = by_function[call] or error("rules.direct: give it what rules.define or rules.get returned", 2)
	if live.phase.declares_screens then
		error("rules.direct: mods have yet to wrap the rule; call this in the tick that uses it", 2)
	end
	return rule.current
end

function rules.handle(call: hooks.Function): any
	local rule = by_function[call] or error("rules.handle: give it what rules.define or rules.get returned", 2)
	return {
		name = rule.name,
		call = call,
		wrap = function(wrapper: hooks.Function)
			rules.wrap(rule.name, wrapper)
		end,
		replace = function(innermost: hooks.Function)
			rules.replace(rule.name, innermost)
		end,
	}
end

function rules.trace(work: () -> ...any): { types.Change }
	local outer, changes = hooks.changes, {}
	hooks.changes = changes
	local passed, problem = xpcall(work :: () -> any, guards.trace)
	hooks.changes = outer
	return if passed then changes else error(problem, 0)
end

return (table.freeze(rules) :: any) :: types.Module
