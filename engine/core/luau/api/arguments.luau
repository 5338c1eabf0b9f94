--!strict
-- Commands of the world and of the profile: their declaration, and the checking of arguments that may come from a
-- stranger's replay.
local data = require("../base/data")
local declared = require("../base/declared")
local hooks = require("../base/hooks")
local registry = require("../base/registry")
local rules = require("./rules")

export type Definition = { doc: string, args: { [string]: string }?, check: hooks.Function?, apply: hooks.Function }

local KINDS = { integer = "number", number = "number", string = "string", boolean = "boolean", table = "table" }

local arguments = {}

local function accept_all() end

local function kind_of(wanted: string): (string, boolean)
	local optional = string.sub(wanted, -1) == "?"
	return if optional then string.sub(wanted, 1, -2) else wanted, optional
end

--- Declares a command whose halves are rules named after `prefix` and `name`.
function arguments.declare(category: string, prefix: string, name: string, definition: Definition): declared.Command
	local args, signature = table.clone(definition.args or {}), {}
	for key, wanted in data.ordered(args) do
		if not KINDS[kind_of(wanted)] then
			error(registry.unknown("argument type", wanted, KINDS), 3)
		end
		table.insert(signature, `{key}: {wanted}`)
	end
	registry.declare(category, name, definition.doc).signature = `\{ {table.concat(signature, ", ")} }`
	return {
		args = args,
		check = rules.define(
			`{prefix}{name}.check`,
			`Why "{name}" is refused, or nil.`,
			definition.check or accept_all
		),
		apply = rules.define(`{prefix}{name}.apply`, definition.doc, definition.apply),
	}
end

--- Why the arguments do not fit the command, or nil.
function arguments.misfit(name: string, command: declared.Command, args: any): string?
	if type(args) ~= "table" then
		return `the arguments of "{name}" must be a table`
	end
	for key in args do
		if not command.args[key] then
			return `in "{name}", {registry.unknown("argument", key, command.args)}`
		end
	end
	for key, wanted in command.args do
		local value, kind, optional = args[key], kind_of(wanted)
		local fits = type(value) == KINDS[kind]
			and (type(value) ~= "number" or math.abs(value) < math.huge)
			and (kind ~= "integer" or value % 1 == 0)
		if not fits and not (optional and value == nil) then
			return `"{name}" needs "{key}" to be {if kind == "integer" then "an" else "a"} {kind}, not {data.show(value)}`
		end
	end
	return nil
end

return arguments
