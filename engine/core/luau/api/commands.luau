--!strict
-- `@engine/commands`: declaring the commands of a run, and typed handles to them.
local arguments = require("./arguments")
local declared = require("../base/declared")
local registry = require("../base/registry")
local rules = require("./rules")
local run = require("./run")
local types = require("@engine/commands")

local commands = {}

function commands.define(name: string, definition: types.Definition)
	declared.commands[name] = arguments.declare("command", "", name, definition :: any)
end

function commands.get(name: string): types.Handle<any>
	local command = declared.commands[name] or error(registry.unknown("command", name, declared.commands), 2)
	return {
		name = name,
		check = rules.handle(command.check) :: any,
		apply = rules.handle(command.apply) :: any,
		send = function(args: any): (boolean, string?)
			return run.send(name, args)
		end,
	}
end

return table.freeze(commands) :: types.Module
