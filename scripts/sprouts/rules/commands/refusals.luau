--!strict
-- The refusals that several commands share.
local content = require("../../content")
local state = require("../state")
local stores = require("../stores")
local text = require("@lib/text")
local words = require("../words")

local refusals = {}

--- Refuses unless the run is in one of these phases.
function refusals.phase(...: state.Phase): string?
	local phase = state.run().phase
	return if table.find({ ... }, phase) then nil else text(`refuse.phase.{phase}`)
end

--- Refuses while the tile in hand insists on being placed first.
function refusals.forced(): string?
	local hand = state.commune().hand
	local unique = hand and content.tiles[hand].unique
	return if hand
			and unique
			and unique.forced_place
		then text("refuse.forced", { tile = content.tiles[hand].name })
		else nil
end

--- Refuses an action of the player's phase.
function refusals.action(): string?
	return refusals.phase("player") or refusals.forced()
end

--- Refuses a cost that cannot be paid, and says what is missing.
function refusals.cost(cost: stores.Amounts): string?
	for _, each in stores.listed(cost) do
		local cap = stores.cap(each.resource)
		if cap and each.amount > cap and each.amount > stores.whole(each.resource) then
			return text("refuse.storage", { cost = words.amounts({ each }), cap = cap })
		end
	end
	local missing = stores.shortfall(cost)
	return if #missing > 0 then text("refuse.cost", { missing = words.amounts(missing) }) else nil
end

return table.freeze(refusals)
