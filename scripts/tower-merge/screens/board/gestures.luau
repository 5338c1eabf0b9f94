--!strict
-- What clicks, taps, drags and the cursor keys do on the field.
local audio = require("@engine/audio")
local input = require("@engine/input")

local compact = require("@lib/compact")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local carrying = require("./carrying")
local geometry = require("./geometry")
local session = require("../session")
local spawn_here = require("../dialogs/spawn_here")
local tower_menu = require("../dialogs/tower_menu")

type Cell = { x: number, y: number }

local gestures = {}

-- A finger cannot hover. So after a pick-up, its first tap puts the cursor on a cell and its second acts there.
local function is_picking_by_touch(): boolean
	return ui.finger() and session.view().carried ~= nil and not ui.dragging()
end

local function cursor_in_use(): Cell?
	return if not ui.pointing() or is_picking_by_touch() then session.view().cursor else nil
end

--- The window point that the player is acting on: the pointer, or the cursor's cell while that is in use.
function gestures.point(): (number, number)
	local cursor = cursor_in_use()
	if cursor then
		return geometry.window_point(cursor.x, cursor.y)
	end
	return input.pointer()
end

--- Whether `point` means nothing now, because the finger that was there has lifted.
function gestures.is_lifted(): boolean
	return ui.finger() and not cursor_in_use() and #input.fingers() == 0
end

local function use(cell: Cell)
	local view, tower = session.view(), board.tower_at(cell.x, cell.y)
	local cargo, drawer = carrying.cargo(), session.drawer()
	-- On a phone, a tap on bare ground puts a drawer away, unless that drawer is for spawning.
	local is_dismissal = compact.on() and drawer ~= nil and drawer ~= "spawn"
	view.carried = nil
	if cargo then
		carrying.drop(cargo, cell)
	elseif tower then
		session.select(tower)
		audio.play("select")
	elseif board.is_cell(cell.x, cell.y) and not is_dismissal then
		spawn_here.open(cell.x, cell.y)
	else
		session.select(nil)
	end
end

local function use_alternate(cell: Cell)
	local view, tower = session.view(), board.tower_at(cell.x, cell.y)
	if view.carried then
		view.carried = nil
	elseif tower then
		session.select(tower)
		local x, y = geometry.window_point(cell.x, cell.y)
		tower_menu.open(tower, x + geometry.CELL / 2, y)
	else
		session.select(nil)
	end
end

local function cursor_start(): Cell
	local _, row = session.selection()
	local from: Cell = row or board.layout().map.starter_cell
	return { x = from.x, y = from.y }
end

local function move_cursor(selecting: boolean)
	local view, step_x, step_y = session.view(), geometry.turn(ui.step_x(), ui.step_y())
	if step_x ~= 0 or step_y ~= 0 then
		local from, map = view.cursor or cursor_start(), board.layout().map
		local x, y = math.clamp(from.x + step_x, 1, map.width), math.clamp(from.y + step_y, 1, map.height)
		view.cursor = { x = x, y = y }
		if selecting then
			session.select(board.tower_at(x, y))
		end
	end
end

local function read_cursor()
	local view = session.view()
	move_cursor(not view.carried)
	local cursor = view.cursor
	if cursor and (ui.pressed("use_cell") or (view.carried and ui.pressed("carry"))) then
		use(cursor)
	elseif cursor and ui.pressed("alternate") then
		use_alternate(cursor)
	end
end

-- While a mod's aim has the field, nothing is carried and the cursor only points.
local function yield_to_aim()
	local view = session.view()
	view.carried = nil
	if not view.cursor and not ui.pointing() then
		view.cursor = cursor_start()
	end
	move_cursor(false)
end

local function read_pointer(response: ui.Response, cell: Cell?)
	local view, dropped = session.view(), ui.dropped()
	local cursor = view.cursor
	if cell and response.clicked and is_picking_by_touch() then
		if not cursor or cursor.x ~= cell.x or cursor.y ~= cell.y then
			view.cursor = cell
			return audio.play("select")
		end
	end
	if dropped or response.clicked then
		view.cursor = nil
	end
	if dropped then
		view.carried = nil
	end
	if cell and dropped then
		carrying.drop(dropped.payload, cell)
	elseif cell and response.clicked then
		use(cell)
	elseif cell and response.alternate then
		use_alternate(cell)
	end
end

--- Reads the field's input. Call it before any other key is read, or anything is drawn over the field. Returns the cell
--- that the player is pointing at, unless a mod's aim has the field.
function gestures.read(area: rect.Rect): Cell?
	local cell = geometry.cell_at(input.pointer())
	local under = if cell then board.tower_at(cell.x, cell.y) else nil
	local cargo: session.Cargo? = if under then { tower = under } else nil
	local response = ui.area("field", area, { focusable = false, silent = true, drag = cargo })
	if playfield.read(area) then
		yield_to_aim()
		return nil
	end
	read_pointer(response, cell)
	read_cursor()
	local is_covered = compact.on() and not cursor_in_use() and not response.hovered
	return if is_covered or gestures.is_lifted() or not ui.live() then nil else geometry.cell_at(gestures.point())
end

return table.freeze(gestures)
