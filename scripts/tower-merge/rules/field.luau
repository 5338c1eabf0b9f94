--!strict
--!native
-- The map that this run is played on.
local atlas = require("./atlas")
local grid = require("@engine/grid")
local state = require("./state")
local world = require("@engine/world")

local field = {}

function field.layout(): atlas.Layout
	return atlas.layouts[state.run().map]
end

--- A lane by its number. If an edit has taken that lane away, it is the first.
function field.lane(number: number?): atlas.Lane
	local lanes = field.layout().lanes
	return lanes[number or 1] or lanes[1]
end

--- Whether a tower may stand here, occupied or not.
function field.is_cell(x: number, y: number): boolean
	local layout = field.layout()
	local inside = x >= 1 and x <= layout.map.width and y >= 1 and y <= layout.map.height
	return inside and layout.buildable[grid.key(x, y)] == true
end

function field.tower_at(x: number, y: number): world.Entity?
	for entity, tower in world.query(state.Tower) do
		if tower.x == x and tower.y == y then
			return entity
		end
	end
	return nil
end

--- The point at a distance from a lane's portal, then the heading there. The default is the first lane.
function field.point(distance: number, lane: number?): (number, number, number, number)
	return grid.follow(field.lane(lane).route, distance)
end

return table.freeze(field)
