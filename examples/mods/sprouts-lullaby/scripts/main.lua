-- The op "lull". The engine has already found the targets, and counted the interval.
local board = require("@sprouts/rules/board")
local effects = require("@engine/effects")
local state = require("@sprouts/rules/state")
local warnings = require("@sprouts/rules/warnings")
local world = require("@engine/world")

effects.op("lull", "Adds turns to the warnings on the targets.", function(cast, targets)
	for _, tile in ipairs(targets) do
		local warning = world.get(tile, state.Warning)
		if warning then
			warnings.set(board.cell_of(tile), warning.turns + cast.effect.amount.turns)
		end
	end
end)
