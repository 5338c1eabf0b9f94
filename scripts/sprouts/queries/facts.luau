--!strict
-- What any player can work out from the cards and the rules, with no run to look at. Bots plan with it.
local amounts = require("../rules/effects/amounts")
local content = require("../content")
local pieces = require("../rules/pieces")
local roster = require("../rules/roster")
local rounding = require("../rules/rounding")
local stores = require("../rules/stores")
local trade = require("../rules/commands/trade")
local units = require("../rules/units")

export type Amount = stores.Amount
export type Amounts = stores.Amounts
export type Piece = pieces.Piece

local CAPPED: { string } = {}
for _, resource in stores.RESOURCES do
	if content.resources[resource].capped then
		table.insert(CAPPED, resource)
	end
end

return table.freeze({
	--- The resources in order, and those of them that have a cap.
	RESOURCES = stores.RESOURCES,
	CAPPED = table.freeze(CAPPED),
	--- The names of a formation's slots, and how many lanes a rank has.
	SLOTS = units.SLOTS,
	LANES = units.LANES,
	--- Every tile and Totem, by id.
	pieces = pieces,
	unit = units.of,
	max_hp = units.max_hp,
	attack = units.attack,
	level_cost = roster.level_cost,
	wait = units.wait,
	interval = amounts.interval,
	MOST_TIMES = trade.MOST_TIMES,
	listed = stores.listed,
	floor = rounding.floor,
})
