--!strict
-- What the screen and the bots are told, as fresh plain data. A query changes nothing.
local space = require("@engine/space")
local world = require("@engine/world")

local net = require("../rules/net")
local night = require("../rules/night")

export type View =
	{ fireflies: { { x: number, y: number, species: string } }, last_catch: string, seconds_left: number }

local function view(): View
	local fireflies = {}
	for entity, firefly in world.query(night.Firefly) do
		local x, y = space.position(entity)
		table.insert(fireflies, { x = x, y = y, species = firefly.species })
	end
	return { fireflies = fireflies, last_catch = net.jar().last, seconds_left = night.seconds_left() }
end

return view
