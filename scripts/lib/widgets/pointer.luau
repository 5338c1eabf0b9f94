--!strict
--!native
-- Which widget the pointer is on. The last one drawn wins, so that is known only when a frame ends.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local controls = require("../controls")
local rect = require("../rect")

export type Drag = { payload: any, x: number, y: number }

--- What the player is doing to one widget. The pointer leaves `focused` and `glow` for the widget to fill in.
export type Response = {
	--- By the pointer, by "confirm" while it has the focus, or by its action.
	clicked: boolean,
	--- By the right button, or by "alternate" while it has the focus.
	alternate: boolean,
	hovered: boolean,
	focused: boolean,
	--- Whether the left button went down on it and is still held.
	held: boolean,
	--- Glides to 1 while the player is on the widget, by either device.
	glow: number,
	--- The pointer, in the coordinates that the area was given in.
	x: number,
	y: number,
}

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
	local current = state()
	local x, y, visible = gfx.to_local(current.x, current.y)
	return visible and rect.contains(area, x, y) and controls.mouse() and input.pointing(), x, y
end

--- Offers a widget to the pointer. Dragging it carries `payload`, if there is one.
function pointer.touch(id: string, area: rect.Rect, payload: any): Response
	local current = state()
	local inside, x, y = pointer.over(area)
	if inside then
		current.under = { id = id, payload = payload }
	end
	local press = current.press
	local held = press ~= nil and press.id == id and not press.dragging and controls.mouse()
	return {
		hovered = inside and current.hot == id,
		held = held,
		clicked = (held and inside and input.released("click")) or (current.clicked == id and controls.mouse()),
		alternate = current.alternate == id and controls.mouse(),
		focused = false,
		glow = 0,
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
