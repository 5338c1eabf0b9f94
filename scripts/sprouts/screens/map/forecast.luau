--!strict
-- What the tile in hand would do under the cursor. It costs a copy of the world, so it is kept until either changes.
local app = require("@engine/app")
local hex = require("@engine/hex")

local camera = require("./camera")
local preview = require("../../queries/preview")
local shown = require("./shown")

local state = app.state("sprouts.forecast", { question = "", answer = nil :: preview.Placement? })

--- Nil unless the cursor is on a hex where the tile in hand can go.
local function forecast(): preview.Placement?
	local q, r = camera.cursor()
	local now, key = shown.get(), hex.key(q, r)
	local hand = now.status.hand
	if not hand or not now.legal[key] then
		return nil
	end
	local current, question = state(), `{key} {hand} {shown.revision()}`
	if current.question ~= question then
		current.question, current.answer = question, preview.placement(hand, q, r)
	end
	return current.answer
end

return forecast
