--!strict
local arguments = require("./arguments")
local declared = require("./declared")
local types = require("@engine/commands")

local commands = {}

function commands.define(name: string, definition: types.Definition)
	declared.commands[name] = arguments.declare("command", "", name, definition :: any)
end

return table.freeze(commands) :: types.Module
