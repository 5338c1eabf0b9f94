--!strict
-- Prints the last forms of each winning army.
local api = require("@tower-merge/api")
local content = require("@tower-merge/content")
local world = require("@engine/world")

api.events.run_won.on(function()
	local standing = {}
	for _, tower in world.query(api.Tower) do
		if #content.species[tower.species].paths == 0 then
			table.insert(standing, tower.species)
		end
	end
	print(`seed {world.seed()} won with: {table.concat(standing, " ")}`)
end)
