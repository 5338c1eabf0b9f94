--!strict
--!native
-- Rectangles, and ways to cut a screen into them. No function changes the rectangle that it is given.
local gfx = require("@engine/gfx")

local compact = require("./compact")

export type Rect = { x: number, y: number, width: number, height: number }

-- What an on-screen pad takes off each side of the window. The shell sets it as each frame begins.
local side_margin = 0

local rect = {}

-- A local function, so that the cuts have it inlined.
local function new(x: number, y: number, width: number, height: number): Rect
	return { x = x, y = y, width = math.max(width, 0), height = math.max(height, 0) }
end

rect.new = new

--- Keeps the screens this far from the window's left and right edges. The shell draws them that much further right.
function rect.set_side_margin(margin: number)
	side_margin = margin
end

--- The width and height that the screens have: those of `gfx.size`, less the room of an on-screen pad.
function rect.size(): (number, number)
	local width, height = gfx.size()
	return width - 2 * side_margin, height
end

function rect.window(): Rect
	return new(0, 0, rect.size())
end

--- A rectangle of the given size in the middle of an area.
function rect.center(area: Rect, width: number, height: number): Rect
	return new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
end

--- The 1280 x 720 in the middle of the window, which always fits. On a phone it is the whole window.
function rect.page(): Rect
	return if compact.on() then rect.window() else rect.center(rect.window(), 1280, 720)
end

--- Shrinks by a margin on every side, or by `vertical` at the top and bottom. A negative margin grows it.
function rect.inset(area: Rect, margin: number, vertical: number?): Rect
	local top = vertical or margin
	return new(area.x + margin, area.y + top, area.width - 2 * margin, area.height - 2 * top)
end

function rect.move(area: Rect, x: number, y: number): Rect
	return new(area.x + x, area.y + y, area.width, area.height)
end

function rect.middle(area: Rect): (number, number)
	return area.x + area.width / 2, area.y + area.height / 2
end

function rect.contains(area: Rect, x: number, y: number): boolean
	return x >= area.x and x < area.x + area.width and y >= area.y and y < area.y + area.height
end

--- Moves a rectangle as little as it takes to lie inside `bounds`.
function rect.keep_inside(area: Rect, bounds: Rect): Rect
	local x = math.max(bounds.x, math.min(area.x, bounds.x + bounds.width - area.width))
	local y = math.max(bounds.y, math.min(area.y, bounds.y + bounds.height - area.height))
	return new(x, y, area.width, area.height)
end

--- Cuts a strip off the top. Returns the strip, and what is left after `gap`. The other three sides do likewise.
function rect.top(area: Rect, height: number, gap: number?): (Rect, Rect)
	local used = height + (gap or 0)
	return new(area.x, area.y, area.width, height), new(area.x, area.y + used, area.width, area.height - used)
end

function rect.bottom(area: Rect, height: number, gap: number?): (Rect, Rect)
	return new(area.x, area.y + area.height - height, area.width, height),
		new(area.x, area.y, area.width, area.height - height - (gap or 0))
end

function rect.left(area: Rect, width: number, gap: number?): (Rect, Rect)
	local used = width + (gap or 0)
	return new(area.x, area.y, width, area.height), new(area.x + used, area.y, area.width - used, area.height)
end

function rect.right(area: Rect, width: number, gap: number?): (Rect, Rect)
	return new(area.x + area.width - width, area.y, width, area.height),
		new(area.x, area.y, area.width - width - (gap or 0), area.height)
end

--- Equal cells that fill an area, row by row.
function rect.grid(area: Rect, columns: number, rows: number, gap: number?): { Rect }
	local space = gap or 0
	local step_x, step_y = (area.width + space) / columns, (area.height + space) / rows
	local cells = {}
	for index = 0, columns * rows - 1 do
		local x, y = area.x + index % columns * step_x, area.y + index // columns * step_y
		table.insert(cells, new(x, y, step_x - space, step_y - space))
	end
	return cells
end

function rect.columns(area: Rect, count: number, gap: number?): { Rect }
	return rect.grid(area, count, 1, gap)
end

function rect.rows(area: Rect, count: number, gap: number?): { Rect }
	return rect.grid(area, 1, count, gap)
end

--- As `grid`, but column by column.
function rect.grid_down(area: Rect, columns: number, rows: number, gap: number?): { Rect }
	local cells = {}
	for _, column in rect.columns(area, columns, gap) do
		table.move(rect.rows(column, rows, gap), 1, rows, #cells + 1, cells)
	end
	return cells
end

--- Returns a function that hands out rows of any height, from the top of an area down.
function rect.stack(area: Rect, gap: number?): (height: number) -> Rect
	local y = area.y
	return function(height: number): Rect
		local row = new(area.x, y, area.width, height)
		y += height + (gap or 0)
		return row
	end
end

--- Where a rectangle of the current `gfx.group` lies in the window. It takes no account of rotation.
function rect.to_window(area: Rect): Rect
	local left, top = gfx.to_local(side_margin, 0)
	local right, bottom = gfx.to_local(side_margin + 1000, 1000)
	local scale_x, scale_y = 1000 / (right - left), 1000 / (bottom - top)
	return new((area.x - left) * scale_x, (area.y - top) * scale_y, area.width * scale_x, area.height * scale_y)
end

return table.freeze(rect)
