--!strict
-- What the screen and the bots are told, as fresh plain data. A query changes nothing.
local space = require("@engine/space")
local world = require("@engine/world")

local night = require("../rules/night")

export type View = { fireflies: { { x: number, y: number } }, seconds_left: number }

local function view(): View
	local fireflies = {}
	for firefly in world.query(night.Firefly) do
		local x, y = space.position(firefly)
		table.insert(fireflies, { x = x, y = y })
	end
	return { fireflies = fireflies, seconds_left = night.seconds_left() }
end

return view
