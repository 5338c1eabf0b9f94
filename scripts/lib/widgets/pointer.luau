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

--- The ways in which a finger can move an area's contents.
export type Ways = "none" | "vertical" | "both"

type Surface = { id: string, ways: Ways }
type Hit = { id: string, payload: any, surface: Surface? }
--- A press that has `strayed` over a surface is no click. While `swiping`, it belongs to the surface alone.
type Press = {
	id: string,
	payload: any,
	surface: Surface?,
	x: number,
	y: number,
	dragging: boolean,
	strayed: boolean?,
	swiping: boolean?,
}

type State = {
	x: number,
	y: number,
	moved: boolean,
	-- How far the pointer has come since the last frame.
	shift: { x: number, y: number },
	hot: string?,
	under: Hit?,
	press: Press?,
	dropped: Drag?,
	-- Clicks that began and ended within the last frame.
	clicked: string?,
	alternate: string?,
}

local DRAG_DISTANCE = 7

local state = app.state("ui.pointer", { x = 0, y = 0, moved = false, shift = { x = 0, y = 0 } } :: State)

local pointer = {}

-- A list takes a finger that sets off along it. Only one that can scroll takes it from a widget that can be dragged.
local function takes(surface: Surface, press: Press, x: number, y: number): boolean
	local is_along = surface.ways == "both" or math.abs(y - press.y) > math.abs(x - press.x)
	return is_along and (surface.ways == "vertical" or press.payload == nil)
end

local function follow_press(current: State, press: Press)
	local far = math.abs(current.x - press.x) + math.abs(current.y - press.y) > DRAG_DISTANCE
	if far and press.surface and not press.strayed then
		press.strayed, press.swiping = true, takes(press.surface, press, current.x, current.y)
	end
	press.dragging = press.dragging or (far and press.payload ~= nil and not press.swiping)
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
	current.shift.x, current.shift.y = x - current.x, y - current.y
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
	local held = press ~= nil and press.id == id and not (press.dragging or press.swiping) and controls.mouse()
	local released = held and inside and input.released("click") and not (press and press.strayed)
	return {
		hovered = inside and current.hot == id and not (press and press.swiping),
		held = held,
		clicked = released or (current.clicked == id and controls.mouse()),
		alternate = current.alternate == id and controls.mouse(),
		focused = false,
		glow = 0,
		x = x,
		y = y,
	}
end

--- Lets a finger swipe an area. Call it after drawing the area's contents. The innermost area gets the swipe.
function pointer.offer_swipe(id: string, area: rect.Rect, ways: Ways)
	local current = state()
	if controls.finger() and pointer.over(area) then
		local under: Hit = current.under or { id = id }
		if not under.surface or under.surface.ways == "none" then
			under.surface = { id = id, ways = ways }
		end
		current.under = under
	end
end

--- How far a finger has moved an area's contents on this frame, in window units. It is nil unless one is swiping it.
function pointer.swipe(id: string): { x: number, y: number }?
	local press = state().press
	local surface = if press and press.swiping then press.surface else nil
	return if surface and surface.id == id and controls.mouse() then state().shift else nil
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
			current.press = {
				id = under.id,
				payload = under.payload,
				surface = under.surface,
				x = current.x,
				y = current.y,
				dragging = false,
			}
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
