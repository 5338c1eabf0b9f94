--!strict
--!native
-- Where the field and the panels lie. Field points are relative to the field's top left corner.
local rect = require("@lib/rect")

local content = require("../../content")

export type Layout = { bar: rect.Rect, field: rect.Rect, side: rect.Rect, foot: rect.Rect }

local BAR_HEIGHT, MARGIN = 62, 8
local ROOM_WIDTH, ROOM_HEIGHT = 864, 384

-- The room is wide, so a tall map lies on its side: its x runs down the window, and its y across.
local TURNED = content.map.height > content.map.width
local COLUMNS = math.max(content.map.width, content.map.height)
local ROWS = math.min(content.map.width, content.map.height)

--- A cell's side: 48 on the shipped map, and whatever fits on a mod's.
local CELL = math.min(ROOM_WIDTH / COLUMNS, ROOM_HEIGHT / ROWS)
local WIDTH, HEIGHT = CELL * COLUMNS, CELL * ROWS

local geometry = { CELL = CELL, WIDTH = WIDTH, HEIGHT = HEIGHT }

function geometry.layout(): Layout
	local bar, body = rect.top(rect.page(), BAR_HEIGHT)
	local main, side = rect.right(rect.inset(body, MARGIN), ROOM_WIDTH, MARGIN)
	local room, foot = rect.top(main, ROOM_HEIGHT, MARGIN)
	return { bar = bar, field = rect.center(room, WIDTH, HEIGHT), side = side, foot = foot }
end

--- From the map's axes to the window's, or back.
local function turn(x: number, y: number): (number, number)
	if TURNED then
		return y, x
	end
	return x, y
end

geometry.turn = turn

--- The size at which a species of a stage is drawn. The young are drawn a little large, so that they still read.
function geometry.figure_size(stage: string): number
	return CELL * math.max(1.12 - content.stages[stage].tier * 0.07, 0.86)
end

--- The field point of a position in cells.
function geometry.point(x: number, y: number): (number, number)
	return turn((x - 0.5) * CELL, (y - 0.5) * CELL)
end

--- A cell's square, in field points.
function geometry.square(x: number, y: number): rect.Rect
	local left, top = turn((x - 1) * CELL, (y - 1) * CELL)
	return rect.new(left, top, CELL, CELL)
end

--- The window point of a position in cells.
function geometry.window_point(x: number, y: number): (number, number)
	local field, across, down = geometry.layout().field, geometry.point(x, y)
	return field.x + across, field.y + down
end

--- The cell under a window point, or nil off the field.
function geometry.cell_at(x: number, y: number): { x: number, y: number }?
	local field = geometry.layout().field
	if not rect.contains(field, x, y) then
		return nil
	end
	local cell_x, cell_y = turn((x - field.x) // CELL + 1, (y - field.y) // CELL + 1)
	return { x = cell_x, y = cell_y }
end

return table.freeze(geometry)
