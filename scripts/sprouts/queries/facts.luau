--!strict
-- What any player can work out from the cards and the rules, with no run to look at. Bots plan with it.
local amounts = require("../rules/effects/amounts")
local pieces = require("../rules/pieces")
local pressure = require("../rules/pressure")
local rounding = require("../rules/rounding")
local stores = require("../rules/stores")
local units = require("../rules/units")

export type Amount = stores.Amount
export type Amounts = stores.Amounts
export type Piece = pieces.Piece

return table.freeze({
	--- The names of a formation's slots, and how many lanes a rank has.
	SLOTS = units.SLOTS,
	LANES = units.LANES,
	--- Every tile and Totem, by id.
	pieces = pieces,
	unit = units.of,
	max_hp = units.max_hp,
	attack = units.attack,
	guard_level = pressure.guard_level,
	interval = amounts.interval,
	listed = stores.listed,
	floor = rounding.floor,
})
