--!strict
--!native
-- Where the field and the panels lie. Field points are relative to the field's top left corner, with cells of `CELL`;
-- the whole field is then scaled to fit its room.
local compact = require("@lib/compact")
local hud = require("@lib/hud")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")

local board = require("../../queries/board")
local content = require("../../content")

--- `field` lies in the middle of `room`. A phone has no panels that stay.
--- There, `side` is the room that its drawers open in, and `foot` holds mods' slots.
export type Layout = {
	bar: rect.Rect,
	room: rect.Rect,
	field: rect.Rect,
	side: rect.Rect,
	foot: rect.Rect,
	scale: number,
}

local BAR_HEIGHT, MARGIN = 62, 8
local ROOM_WIDTH, ROOM_HEIGHT = 864, 384
local PHONE_BAR_HEIGHT, PHONE_MARGIN, PHONE_SLOT_HEIGHT = 48, 3, 52
local CELL = 48
local MOST_ZOOM = 2.5
-- How large a tower's figure and an enemy's are drawn at the first stage, in cells, and what each stage adds. The
-- figures grow with their stage as it is, which on the path is toned down.
local TOWER_SIZE, TOWER_GROWTH = 1, 0.055
local ENEMY_SIZE, ENEMY_GROWTH = 1, -0.035

-- Where the square of one unit at the layout's origin lay in the window, when a phone's field was last drawn.
local lens = rect.new(0, 0, 1, 1)

local geometry = { CELL = CELL }

--- A map's width and height in field points.
function geometry.size_of(map: content.Field): (number, number)
	return CELL * math.max(map.width, map.height), CELL * math.min(map.width, map.height)
end

function geometry.size(): (number, number)
	return geometry.size_of(board.layout().map)
end

local function arrange(bar: rect.Rect, room: rect.Rect, side: rect.Rect, foot: rect.Rect): Layout
	local width, height = geometry.size()
	local scale = math.min(room.width / width, room.height / height)
	local field = rect.center(room, width * scale, height * scale)
	return { bar = bar, room = room, field = field, side = side, foot = foot, scale = scale }
end

function geometry.layout(): Layout
	if compact.on() then
		local bar, body = rect.top(rect.page(), PHONE_BAR_HEIGHT)
		local side = rect.inset(body, PHONE_MARGIN)
		local foot, room = hud.cut(side, "bottom", PHONE_SLOT_HEIGHT)
		return arrange(bar, room, side, foot)
	end
	local bar, body = rect.top(rect.page(), BAR_HEIGHT)
	local main, side = rect.right(rect.inset(body, MARGIN), ROOM_WIDTH, MARGIN)
	local room, foot = rect.top(main, ROOM_HEIGHT, MARGIN)
	return arrange(bar, room, side, foot)
end

--- A size for text on the field, which on a phone is raised so that it can be read at the field's scale.
function geometry.text_size(size: number): number
	return if compact.on() then math.max(size, math.ceil(compact.TEXT / geometry.layout().scale)) else size
end

--- From a map's axes to the window's, or back. The room is wide, so a tall map lies on its side: its x runs down the
--- window, and its y across. The default is the run's map.
local function turn(x: number, y: number, given: content.Field?): (number, number)
	local map = given or board.layout().map
	if map.height > map.width then
		return y, x
	end
	return x, y
end
geometry.turn = turn

--- The size at which a tower of a stage is drawn. It grows faster with each stage, so that a Mega towers over its cell.
function geometry.tower_size(stage: string): number
	local tier = math.min(content.stages[stage].tier, 5)
	return CELL * (TOWER_SIZE + TOWER_GROWTH * tier * (tier + 1) / 2)
end

--- Enemies grow less, since they walk in crowds.
function geometry.enemy_size(stage: string): number
	local tier = math.min(content.stages[stage].tier, 5)
	return CELL * (ENEMY_SIZE + ENEMY_GROWTH * tier)
end

--- The field point of a position in cells, on the run's map unless another is given.
function geometry.point(x: number, y: number, map: content.Field?): (number, number)
	return turn((x - 0.5) * CELL, (y - 0.5) * CELL, map)
end

--- A cell's square, in field points.
function geometry.square(x: number, y: number): rect.Rect
	local left, top = turn((x - 1) * CELL, (y - 1) * CELL)
	return rect.new(left, top, CELL, CELL)
end

--- Runs `draw`, which draws the field. On a phone it is under the zoom of the player's fingers.
function geometry.zoom(layout: Layout, draw: () -> ())
	if not compact.on() then
		return draw()
	end
	playfield.zoom(rect.inset(layout.room, -PHONE_MARGIN), function()
		lens = rect.to_window(rect.new(0, 0, 1, 1))
		draw()
	end, { most = MOST_ZOOM, swipe = true })
end

--- Where the field lies in the window, and how large a cell is there.
function geometry.on_screen(): (rect.Rect, number)
	local layout = geometry.layout()
	local field, zoom = layout.field, lens.width
	if not compact.on() then
		return field, CELL * layout.scale
	end
	return rect.new(lens.x + field.x * zoom, lens.y + field.y * zoom, field.width * zoom, field.height * zoom),
		CELL * layout.scale * zoom
end

--- The window point of a position in cells.
function geometry.window_point(x: number, y: number): (number, number)
	local field, side = geometry.on_screen()
	local across, down = turn(x - 0.5, y - 0.5)
	return field.x + across * side, field.y + down * side
end

--- The cell under a window point, or nil off the field.
function geometry.cell_at(x: number, y: number): { x: number, y: number }?
	local field, side = geometry.on_screen()
	if not rect.contains(field, x, y) or not rect.contains(geometry.layout().room, x, y) then
		return nil
	end
	local cell_x, cell_y = turn((x - field.x) // side + 1, (y - field.y) // side + 1)
	return { x = cell_x, y = cell_y }
end

return table.freeze(geometry)
