--!strict
-- Which widget the pointer is on. The last one drawn wins, so that is known only when a frame ends.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local controls = require("../controls")
local rect = require("../rect")

export type Drag = { payload: any, x: number, y: number }

--- What the pointer is doing to one widget. `x` and `y` are in the widget's own coordinates.
export type Touch = { hovered: boolean, held: boolean, clicked: boolean, alternate: boolean, x: number, y: number }

type Hit = { id: string, payload: any }
type Press = { id: string, payload: any, x: number, y: number, dragging: boolean }

type State = {
	x: number,
	y: number,
	moved: boolean,
	hot: string?,
	under: Hit?,
	press: Press?,
	dropped: Drag?,
	-- Clicks that began and ended within the last frame.
	clicked: string?,
	alternate: string?,
}

local DRAG_DISTANCE = 7

local state = app.state("ui.pointer", { x = 0, y = 0, moved = false } :: State)

local pointer = {}

local function follow_press(current: State, press: Press)
	local far = math.abs(current.x - press.x) + math.abs(current.y - press.y) > DRAG_DISTANCE
	press.dragging = press.dragging or (far and press.payload ~= nil)
	local cancelled = press.dragging and (controls.pressed("back") or controls.pressed("alternate_click"))
	if cancelled or not (input.held("click") or input.released("click")) then
		current.press = nil
	elseif press.dragging and input.released("click") then
		current.dropped = { payload = press.payload, x = current.x, y = current.y }
	end
end

function pointer.begin()
	local current = state()
	local x, y = input.pointer()
	current.moved = x ~= current.x or y ~= current.y
	current.x, current.y = x, y
	current.under, current.dropped = nil, nil
	local press = current.press
	if press then
		follow_press(current, press)
	end
end

--- Whether the pointer is over an area of the current group, and where it is in that group.
function pointer.over(area: rect.Rect): (boolean, number, number)
	local x, y, visible = gfx.to_local(state().x, state().y)
	return visible and controls.mouse() and input.pointing() and rect.contains(area, x, y), x, y
end

--- Offers a widget to the pointer. Dragging it carries `payload`, if there is one.
function pointer.touch(id: string, area: rect.Rect, payload: any): Touch
	local current = state()
	local inside, x, y = pointer.over(area)
	if inside then
		current.under = { id = id, payload = payload }
	end
	local live, press = controls.mouse(), current.press
	local held = live and press ~= nil and press.id == id and not press.dragging
	return {
		hovered = inside and current.hot == id,
		held = held,
		clicked = (held and inside and input.released("click")) or (live and current.clicked == id),
		alternate = live and current.alternate == id,
		x = x,
		y = y,
	}
end

function pointer.finish()
	local current = state()
	local under = current.under
	current.hot = if under then under.id else nil
	current.clicked = nil
	current.alternate = if controls.pressed("alternate_click") then current.hot else nil
	if input.released("click") then
		current.press = nil
	end
	if under and input.pressed("click") then
		if input.held("click") then
			current.press = { id = under.id, payload = under.payload, x = current.x, y = current.y, dragging = false }
		else
			current.clicked = under.id
		end
	end
end

--- The id of the widget that the pointer has just moved over or pressed, or nil.
function pointer.entered(): string?
	local under = state().under
	return if under and (state().moved or input.pressed("click")) then under.id else nil
end

--- What is being dragged, and where it is in the window.
function pointer.dragging(): Drag?
	local current = state()
	local press = current.press
	if press and press.dragging and controls.mouse() and not current.dropped then
		return { payload = press.payload, x = current.x, y = current.y }
	end
	return nil
end

--- What was let go this frame, and where in the window.
function pointer.dropped(): Drag?
	return if controls.mouse() then state().dropped else nil
end

return table.freeze(pointer)
