--!strict
-- `@engine/bots`: declaring the players that `trellis sim` and tests use.
local declared = require("../base/declared")
local registry = require("../base/registry")
local types = require("@engine/bots")

local bots = {}

function bots.define(name: string, definition: types.Definition)
	registry.declare("bot", name, definition.doc)
	registry.expect(definition.think, "function", "a bot's `think`")
	if definition.best then
		declared.best_bot = name
	end
	declared.best_bot = declared.best_bot or name
	declared.bots[name] = table.clone(definition)
end

return table.freeze(bots) :: types.Module
