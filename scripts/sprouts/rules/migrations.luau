--!strict
-- Brings older saves up to date.
local game = require("@engine/game")
local hex = require("@engine/hex")
local state = require("./state")

game.migration("unlocks are kept by id alone", function(stored: game.Stored)
	for _, unlock in stored.resources.tally and stored.resources.tally.unlocks or {} do
		unlock.name = nil
	end
end)

game.migration("the chronicle starts from the board as it stands", function(stored: game.Stored)
	local components, run = stored.components, stored.resources.run
	local changes: { state.Change } = {}
	for entity, at in components.Hex or {} do
		local tile: state.Tile?, decay: state.Decay = (components.Tile or {})[entity], (components.Decay or {})[entity]
		local change: state.Change =
			{ turn = run.turn, key = hex.key(at.q, at.r), tile = if tile then tile.id else nil }
		if decay then
			change.decay = if decay.totem then "totem" else "tile"
		end
		table.insert(changes, change)
	end
	table.sort(changes, function(first: state.Change, second: state.Change): boolean
		return first.key < second.key
	end)
	stored.resources.chronicle = { changes = changes }
end)

return table.freeze({})
