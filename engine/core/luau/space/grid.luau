--!strict
--!native
-- `@engine/grid`: square cells, and routes through waypoints.
local types = require("@engine/grid")

local SPAN = 16384

local grid = {}

function grid.key(x: number, y: number): number
	return (x + SPAN / 2) * SPAN + y + SPAN / 2
end

function grid.distance(x1: number, y1: number, x2: number, y2: number): number
	return math.max(math.abs(x1 - x2), math.abs(y1 - y2))
end

function grid.trace(waypoints: { types.Point }): { types.Point }
	local cells: { types.Point } = {}
	for _, waypoint in waypoints do
		local last = cells[#cells]
		if not last then
			cells[1] = { x = waypoint.x, y = waypoint.y }
			continue
		end
		local x, y = last.x, last.y
		for _ = 1, grid.distance(x, y, waypoint.x, waypoint.y) do
			x, y = x + math.sign(waypoint.x - x), y + math.sign(waypoint.y - y)
			table.insert(cells, { x = x, y = y })
		end
	end
	return cells
end

function grid.route(waypoints: { types.Point }): types.Route
	local points: { types.Point }, reached: { number }, length = {}, {}, 0
	for _, waypoint in waypoints do
		local last = points[#points] or waypoint
		local dx, dy = waypoint.x - last.x, waypoint.y - last.y
		if #points == 0 or dx ~= 0 or dy ~= 0 then
			length += math.sqrt(dx * dx + dy * dy)
			table.insert(points, { x = waypoint.x, y = waypoint.y })
			table.insert(reached, length)
		end
	end
	if #points < 2 then
		error("grid.route: a route needs two different waypoints", 2)
	end
	return { points = points, reached = reached, length = length }
end

function grid.follow(route: types.Route, distance: number): (number, number, number, number)
	local reached, along = route.reached, math.clamp(distance, 0, route.length)
	local low, high = 1, #reached - 1
	while low < high do
		local middle = (low + high + 1) // 2
		if reached[middle] <= along then
			low = middle
		else
			high = middle - 1
		end
	end
	local from, to = route.points[low], route.points[low + 1]
	local length, walked = reached[low + 1] - reached[low], along - reached[low]
	local dx, dy = (to.x - from.x) / length, (to.y - from.y) / length
	return from.x + dx * walked, from.y + dy * walked, dx, dy
end

return table.freeze(grid) :: types.Module
