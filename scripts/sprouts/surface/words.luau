--!strict
-- `api.words`: the game's own wording.
local cards = require("../queries/wording/cards")
local demand = require("./demand")
local stores = require("../rules/stores")

local words = {}

function words.tile(id: string): { string }
	return cards.tile(demand.id("tiles", id))
end

function words.amounts(amounts: stores.Amounts): string
	for resource in amounts do
		demand.id("resources", resource)
	end
	return cards.amounts(stores.listed(amounts))
end

return table.freeze(words)
