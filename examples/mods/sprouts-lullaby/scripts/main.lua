-- The op "lull". The engine has already found the targets, and counted the interval.
local api = require("@sprouts/api")
local effects = require("@engine/effects")

effects.op("lull", "Adds turns to the warnings on the targets.", function(cast, targets)
	for _, tile in ipairs(targets) do
		local cell = api.map.cell_of(tile)
		local turns = api.map.spot(cell.q, cell.r).warning
		if turns then
			api.map.set_warning(cell.q, cell.r, turns + cast.effect.amount.turns)
		end
	end
end)
