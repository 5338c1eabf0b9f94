--!strict
-- Areas that scroll by wheel, by their bar, by a swipe, by the page keys and after the focus.
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local controls = require("../controls")
local focus = require("./focus")
local paint = require("./paint")
local pointer = require("./pointer")
local rect = require("../rect")
local settings = require("../settings")
local theme = require("../theme")
local tween = require("../tween")

type Rect = rect.Rect

--- `height` is a row's. With `columns`, the list is a grid.
export type Shape = { count: number, height: number, columns: number?, gap: number? }

-- Room around the contents for shadows and the focus ring.
local MARGIN = 7
local BAR_ROOM = 14
local WHEEL_STEP = 64
-- How fast contents that a finger has let go slow down, and the speed under which they stop.
local FRICTION, LEAST_SPEED = 5, 30

local scroll = {}

local function position(id: string): focus.Scroll
	local scrolls = focus.memory().scrolls
	scrolls[id] = scrolls[id] or { offset = 0, target = 0, speed = 0 }
	return scrolls[id]
end

--- Scrolls an area or a list so that its top shows the contents at `offset`.
function scroll.to(id: string, offset: number)
	local at = position(id)
	at.offset, at.target, at.speed = offset, offset, 0
end

local function bar(id: string, area: Rect, height: number, at: focus.Scroll)
	local lane = rect.right(area, BAR_ROOM - 2)
	local length = math.max(32, area.height * area.height / height)
	local touch = pointer.touch(focus.key(`{id}/bar`), lane, nil)
	if (touch.held or touch.clicked) and not controls.finger() then
		at.target = (touch.y - lane.y - length / 2) / (area.height - length) * (height - area.height)
	end
	local track = rect.right(lane, 6)
	local y = track.y + (area.height - length) * at.offset / (height - area.height)
	paint.well(track, 3)
	local fill = theme.color(if touch.hovered or touch.held then "accent" else "dim")
	gfx.rect(track.x, y, 6, length, { fill = fill, radius = 3, alpha = 0.8 })
end

local function follow_focus(id: string, view: Rect, area: Rect, at: focus.Scroll)
	local memory, focused = focus.memory(), focus.area_in(id)
	if memory.reveal and focused then
		local scale = area.height / view.height
		local top = (focused.y - view.y) * scale + at.offset
		at.target = math.min(top, math.max(at.target, top + focused.height * scale - area.height))
		memory.reveal = false
	end
end

-- The contents stay under the finger, and coast on when it lifts, until another lands.
local function follow_finger(id: string, scale: number, furthest: number, at: focus.Scroll)
	local swipe, dt = pointer.swipe(focus.key(id)), tween.dt()
	local moved = if swipe then -swipe.y * scale else at.speed * dt
	if swipe then
		at.speed += if dt > 0 and input.held("click") then (moved / dt - at.speed) / 2 else 0
	elseif math.abs(at.speed) < LEAST_SPEED or settings.calm() or #input.fingers() > 0 then
		at.speed = 0
		return
	else
		at.speed *= math.exp(-FRICTION * dt)
	end
	at.offset = math.clamp(at.offset + moved, 0, furthest)
	at.target = at.offset
end

local function glide(area: Rect, height: number, at: focus.Scroll)
	if pointer.over(area) then
		at.target += input.wheel() * WHEEL_STEP
	end
	if height > area.height then
		at.target += controls.step("page_up", "page_down") * area.height * 0.8
	end
	local furthest = math.max(height - area.height, 0)
	at.target = math.clamp(at.target, 0, furthest)
	local rest = math.clamp(at.target - at.offset, -area.height, area.height) * math.exp(-18 * tween.dt())
	at.offset = if math.abs(rest) < 0.5 or settings.calm() then at.target else math.clamp(at.target - rest, 0, furthest)
end

--- Shows contents of some height through an area. `draw` gets the whole contents' rectangle.
function scroll.area(id: string, area: Rect, height: number, draw: (contents: Rect) -> ())
	local at, view = position(id), rect.to_window(area)
	follow_finger(id, area.height / math.max(view.height, 1), math.max(height - area.height, 0), at)
	glide(area, height, at)
	local overflows = height > area.height + 0.5
	local outer = focus.set_region({ id = id, area = view })
	gfx.group({ clip = rect.inset(area, -MARGIN) }, function()
		draw(rect.new(area.x, area.y - at.offset, area.width - (if overflows then BAR_ROOM else 0), height))
	end)
	focus.set_region(outer)
	follow_focus(id, view, area, at)
	if overflows then
		bar(id, area, height, at)
	end
	pointer.offer_swipe(focus.key(id), area, if overflows then "vertical" else "none")
end

--- A list or a grid. It calls `draw` only for the cells that show, and a row to either side.
function scroll.list(id: string, area: Rect, shape: Shape, draw: (index: number, cell: Rect) -> ())
	local columns, gap = shape.columns or 1, shape.gap or 8
	local step, rows = shape.height + gap, math.ceil(shape.count / columns)
	scroll.area(id, area, math.max(rows * step - gap, 0), function(contents: Rect)
		local at = position(id)
		local first = math.max(math.min(at.offset, at.target) // step - 1, 0)
		local last = (math.max(at.offset, at.target) + area.height) // step + 1
		local across = (contents.width + gap) / columns
		for index = first * columns, math.min((last + 1) * columns, shape.count) - 1 do
			local x, y = contents.x + index % columns * across, contents.y + index // columns * step
			focus.set_prefix(`{id}/{index + 1}/`)
			draw(index + 1, rect.new(x, y, across - gap, shape.height))
		end
		focus.set_prefix("")
	end)
end

return table.freeze(scroll)
