--!strict
-- What the tile in hand would do under the cursor. It costs a copy of the world, so it is kept until either changes.
local hex = require("@engine/hex")
local memo = require("@lib/memo")
local playfield = require("@lib/playfield")

local camera = require("./camera")
local preview = require("../../queries/preview")
local shown = require("./shown")

local placement = memo(function(hand: string, q: number, r: number): preview.Placement?
	return preview.placement(hand, q, r)
end)

--- Nil unless the cursor is on a hex where the tile in hand can go, and is not aiming something else.
local function forecast(): preview.Placement?
	local q, r = camera.cursor()
	local now, key = shown.get(), hex.key(q, r)
	local hand = now.status.hand
	if not hand or not now.legal[key] or playfield.aiming() then
		return nil
	end
	return placement(hand, q, r, shown.revision())
end

return forecast
