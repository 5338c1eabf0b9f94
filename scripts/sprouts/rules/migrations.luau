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
		local holds: string = if tile then tile.id elseif decay.totem then "decay_totem" else "decay"
		table.insert(changes, { turn = run.turn, key = hex.key(at.q, at.r), holds = holds })
	end
	table.sort(changes, function(first: state.Change, second: state.Change): boolean
		return first.key < second.key
	end)
	stored.resources.chronicle = { changes = changes }
end)

return table.freeze({})
