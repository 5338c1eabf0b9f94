--!strict
--!native
-- The map: its path, its tower cells, and which stretches of the path a tower can reach.
local content = require("../content")
local grid = require("@engine/grid")
local state = require("./state")
local world = require("@engine/world")

-- The path is cut into this many stretches, one for each bit of a mask, and reach is judged at so many points of each.
local STRETCHES, SAMPLES = 32, 6

local map = content.map
local route = grid.route(map.path)
local path = grid.trace(map.path)
local stretch_length = math.max(route.length, 1) / STRETCHES

local on_path: { [number]: boolean } = {}
for _, cell in path do
	on_path[grid.key(cell.x, cell.y)] = true
end

local cells: { grid.Point } = {}
for y = 1, map.height do
	for x = 1, map.width do
		if not on_path[grid.key(x, y)] then
			table.insert(cells, { x = x, y = y })
		end
	end
end

local field = { route = route, path = path, cells = cells, STRETCHES = STRETCHES, stretch_length = stretch_length }

function field.is_path(x: number, y: number): boolean
	return on_path[grid.key(x, y)] == true
end

--- Whether a tower may stand here, occupied or not.
function field.is_cell(x: number, y: number): boolean
	return x >= 1 and x <= map.width and y >= 1 and y <= map.height and not field.is_path(x, y)
end

function field.tower_at(x: number, y: number): world.Entity?
	for entity, tower in world.query(state.Tower) do
		if tower.x == x and tower.y == y then
			return entity
		end
	end
	return nil
end

--- The point at a distance from the spawn, then the heading there.
function field.point(distance: number): (number, number, number, number)
	return grid.follow(route, distance)
end

local samples: { grid.Point } = {}
for index = 1, STRETCHES * SAMPLES do
	local x, y = grid.follow(route, (index - 0.5) * stretch_length / SAMPLES)
	samples[index] = { x = x, y = y }
end

--- The bits of every stretch that may have a point within reach. It errs only towards too many.
function field.stretches_near(x: number, y: number, reach: number): number
	local mask = 0
	local limit = reach + stretch_length / SAMPLES / 2 + 0.001
	for index, sample in samples do
		local dx, dy = sample.x - x, sample.y - y
		if dx * dx + dy * dy <= limit * limit then
			mask = bit32.bor(mask, bit32.lshift(1, (index - 1) // SAMPLES))
		end
	end
	return mask
end

return table.freeze(field)
