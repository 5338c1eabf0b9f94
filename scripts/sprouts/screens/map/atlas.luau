--!strict
-- Draws many hexes at once, scaled down to fit an area.
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")

local camera = require("./camera")
local map = require("../../queries/map")

--- Hexes from the back to the front, and the rectangle that holds them, in the map's units.
export type Sheet = { cells: { camera.Cell }, bounds: rect.Rect }

local atlas = {}

function atlas.sheet(hexes: { map.Hex }): Sheet
	local cells = {}
	local xs: { number }, ys: { number } = {}, {}
	for index, at in hexes do
		local cell = camera.cell(at.q, at.r)
		cells[index], xs[index], ys[index] = cell, cell.x, cell.y
	end
	table.sort(xs)
	table.sort(ys)
	table.sort(cells, function(first: camera.Cell, second: camera.Cell): boolean
		return if first.y == second.y then first.x < second.x else first.y < second.y
	end)
	local centres = rect.new(xs[1], ys[1], xs[#xs] - xs[1], ys[#ys] - ys[1])
	return { cells = cells, bounds = rect.inset(centres, -camera.SIZE, -camera.SIZE) }
end

--- Calls `paint`, which draws in the map's units, so that the sheet fills the area. It is given the scale.
function atlas.draw(sheet: Sheet, area: rect.Rect, paint: (scale: number) -> ())
	local scale = math.min(area.width / sheet.bounds.width, area.height / sheet.bounds.height, 1)
	local x, y = rect.middle(area)
	local middle_x, middle_y = rect.middle(sheet.bounds)
	gfx.group({ x = x - middle_x * scale, y = y - middle_y * scale, scale = scale }, function()
		paint(scale)
	end)
end

return table.freeze(atlas)
