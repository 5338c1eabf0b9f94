--!strict
-- Where the field and the panels lie. Field points are relative to the field's top left corner.
local rect = require("@lib/rect")

local content = require("../../content")

export type Layout = { bar: rect.Rect, field: rect.Rect, left: rect.Rect, right: rect.Rect }

local BAR_HEIGHT = 72
local ROOM_WIDTH, ROOM_HEIGHT = 360, 648

--- A cell's side: 36 on the shipped map, and whatever fits on a mod's.
local CELL = math.min(ROOM_WIDTH / content.map.width, ROOM_HEIGHT / content.map.height)
local WIDTH, HEIGHT = CELL * content.map.width, CELL * content.map.height

local geometry = { CELL = CELL, WIDTH = WIDTH, HEIGHT = HEIGHT }

function geometry.layout(): Layout
	local bar, body = rect.top(rect.page(), BAR_HEIGHT)
	local side = (body.width - WIDTH) / 2
	return {
		bar = bar,
		field = rect.center(body, WIDTH, HEIGHT),
		left = rect.inset((rect.left(body, side)), 16, 10),
		right = rect.inset((rect.right(body, side)), 16, 10),
	}
end

--- The size at which a species of a stage is drawn. The young are drawn a little large, so that they still read.
function geometry.figure_size(stage: string): number
	return CELL * math.max(1.28 - content.stages[stage].tier * 0.075, 1)
end

--- The field point of a position in cells.
function geometry.point(x: number, y: number): (number, number)
	return (x - 0.5) * CELL, (y - 0.5) * CELL
end

--- A cell's square, in field points.
function geometry.square(x: number, y: number): rect.Rect
	return rect.new((x - 1) * CELL, (y - 1) * CELL, CELL, CELL)
end

--- The window point of a position in cells.
function geometry.window_point(x: number, y: number): (number, number)
	local field = geometry.layout().field
	return field.x + (x - 0.5) * CELL, field.y + (y - 0.5) * CELL
end

--- The cell under a window point, or nil off the field.
function geometry.cell_at(x: number, y: number): { x: number, y: number }?
	local field = geometry.layout().field
	if not rect.contains(field, x, y) then
		return nil
	end
	return { x = math.floor((x - field.x) / CELL) + 1, y = math.floor((y - field.y) / CELL) + 1 }
end

return table.freeze(geometry)
