--!strict
--!native
-- Every map, measured: its lanes, its path cells and its tower cells. Nothing here reads the world.
local catalog = require("@engine/content")
local content = require("../content")
local grid = require("@engine/grid")

--- A straight part of a lane: where it starts and ends along it, its first point and its heading.
export type Leg = { from: number, to: number, x: number, y: number, dx: number, dy: number }

--- One way from a portal to the base. It is cut into stretches, each of which owns one bit of a mask, from `first_bit`
--- to `last_bit`. `samples` are points along it, `SAMPLES` to a stretch.
export type Lane = {
	route: grid.Route,
	length: number,
	cells: { grid.Point },
	legs: { Leg },
	first_bit: number,
	last_bit: number,
	stretch_length: number,
	samples: { grid.Point },
}

--- `path` has each cell of any lane once. `cells` can hold a tower, and `scenery` is all the rest.
export type Layout = {
	id: string,
	map: content.Field,
	lanes: { Lane },
	path: { grid.Point },
	cells: { grid.Point },
	scenery: { grid.Point },
	buildable: { [number]: boolean },
}

local MASK_BITS, SAMPLES = 32, 6
-- The map in `map.ron` is a single record, and so has no id. Where a person has to name it, it is `HOME_NAME`.
local HOME, HOME_NAME = "", "home"

local function measure_lane(waypoints: { grid.Point }, first_bit: number, bits: number): Lane
	local route, legs, samples = grid.route(waypoints), {}, {}
	local stretch_length = math.max(route.length, 1) / bits
	for index = 1, #route.reached - 1 do
		local x, y, dx, dy = grid.follow(route, route.reached[index])
		legs[index] = { from = route.reached[index], to = route.reached[index + 1], x = x, y = y, dx = dx, dy = dy }
	end
	for index = 1, bits * SAMPLES do
		local x, y = grid.follow(route, (index - 0.5) * stretch_length / SAMPLES)
		samples[index] = { x = x, y = y }
	end
	return {
		route = route,
		length = route.length,
		cells = grid.trace(waypoints),
		legs = legs,
		first_bit = first_bit,
		last_bit = first_bit + bits - 1,
		stretch_length = stretch_length,
		samples = samples,
	}
end

local function keys_of(cells: { grid.Point }): { [number]: boolean }
	local keys = {}
	for _, cell in cells do
		keys[grid.key(cell.x, cell.y)] = true
	end
	return keys
end

local function sort_cells(layout: Layout)
	local map, walked, listed = layout.map, {}, keys_of(layout.map.tower_cells)
	for _, lane in layout.lanes do
		for _, cell in lane.cells do
			if not walked[grid.key(cell.x, cell.y)] then
				walked[grid.key(cell.x, cell.y)] = true
				table.insert(layout.path, cell)
			end
		end
	end
	for y = 1, map.height do
		for x = 1, map.width do
			if not walked[grid.key(x, y)] then
				local open = #map.tower_cells == 0 or listed[grid.key(x, y)]
				table.insert(if open then layout.cells else layout.scenery, { x = x, y = y })
			end
		end
	end
	layout.buildable = keys_of(layout.cells)
end

local function measure(id: string, map: content.Field): Layout
	local ways = if #map.second_path > 1 then { map.path, map.second_path } else { map.path }
	local layout: Layout = { id = id, map = map, lanes = {}, path = {}, cells = {}, scenery = {}, buildable = {} }
	local bits = MASK_BITS // #ways
	for index, waypoints in ways do
		layout.lanes[index] = measure_lane(waypoints, (index - 1) * bits, bits)
	end
	sort_cells(layout)
	return layout
end

local ids, layouts = { HOME }, { [HOME] = measure(HOME, content.map) }
for _, id in catalog.ids("maps") do
	table.insert(ids, id)
	layouts[id] = measure(id, content.maps[id])
end

local atlas = { HOME = HOME, HOME_NAME = HOME_NAME, ids = ids, layouts = layouts }

--- The bits of every stretch that may have a point within reach. It errs only towards too many.
function atlas.stretches_near(layout: Layout, x: number, y: number, reach: number): number
	local mask = 0
	for _, lane in layout.lanes do
		local limit = reach + lane.stretch_length / SAMPLES / 2 + 0.001
		for index, sample in lane.samples do
			local dx, dy = sample.x - x, sample.y - y
			if dx * dx + dy * dy <= limit * limit then
				mask = bit32.bor(mask, bit32.lshift(1, lane.first_bit + (index - 1) // SAMPLES))
			end
		end
	end
	return mask
end

--- How many of some cells have their centre within reach of a place.
function atlas.coverage(cells: { grid.Point }, x: number, y: number, reach: number): number
	local count = 0
	for _, cell in cells do
		local dx, dy = cell.x - x, cell.y - y
		if dx * dx + dy * dy <= reach * reach + 1e-6 then
			count += 1
		end
	end
	return count
end

return table.freeze(atlas)
