--!strict
-- Brings older saves up to date.
local game = require("@engine/game")

game.migration("unlocks are kept by id alone", function(stored: game.Stored)
	for _, unlock in stored.resources.tally and stored.resources.tally.unlocks or {} do
		unlock.name = nil
	end
end)

return table.freeze({})
