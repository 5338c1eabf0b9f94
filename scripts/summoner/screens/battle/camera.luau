--!strict
-- Which part of the field is in the window: all of it, unless the player looks closer. Only `to_field`, `to_window` and
-- `draw` are in the field's own coordinates. Every other x is as the player sees the field; see `seat`.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local compact = require("@lib/compact")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local hud = require("@lib/hud")
local input = require("@engine/input")
local layout = require("./layout")
local rect = require("@lib/rect")
local seat = require("./seat")
local settings = require("@lib/settings")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

--- `x` and `y` are the middle of the close view, on the field. `grab` is the point of the field that a drag holds.
--- `spread` is the factor by which two fingers have parted since they landed. `slots_height` is what the mods' HUD slots
--- take on this frame.
type View = {
	x: number,
	y: number,
	whole: boolean,
	scale: number,
	grab: { x: number, y: number }?,
	spread: number,
	slots_height: number,
}

local PAN_SPEED = 1100
local EDGE = 16
-- A phone's stage is too low for the field to grow in, so its close view has this scale and also pans up and down.
local PHONE_CLOSE = 0.75
-- Two fingers change the view once they have parted or closed by this factor.
local PINCH = 1.25
-- Of the stage's spare height, this much goes below the field. The rest is sky, for messages.
local FOOT = 14

local view =
	app.state("summoner.camera", { x = 0, y = 0, whole = true, scale = 1, spread = 1, slots_height = 0 } :: View)

local camera = {}

function camera.reset()
	view().x, view().y = battle.midline(), battle.match().field.height / 2
	view().grab, view().whole = nil, true
end

local function between_bars(): rect.Rect
	local bottom, top = layout.bottom(), layout.top()
	return rect.new(0, top, bottom.width, bottom.y - top - layout.caption())
end

--- Takes a strip under the top bar away from the stage, for the mods' HUD slots. Call it as a frame begins. Returns
--- the strip and the slots' room in it, or nil while there are no slots.
function camera.make_room(): (rect.Rect?, rect.Rect?)
	local margin, tallest = compact.pick(2, 6), compact.pick(46, 100)
	local room = hud.cut(rect.inset(between_bars(), margin), "top", tallest)
	view().slots_height = if room.height > 0 then room.height + 2 * margin else 0
	if room.height == 0 then
		return nil, nil
	end
	return rect.inset(room, -margin), room
end

--- The part of the window in which the field shows.
function camera.stage(): rect.Rect
	local stage, taken = between_bars(), view().slots_height
	return rect.new(stage.x, stage.y + taken, stage.width, stage.height - taken)
end

local function held_inside(x: number): number
	local width, half = battle.match().field.width, gfx.size() / view().scale / 2
	return if half * 2 >= width then width / 2 else math.clamp(x, half, width - half)
end

-- Where the field's corner is in the window, and its scale.
local function placement(): (number, number, number)
	local stage, scale = camera.stage(), view().scale
	local spare = stage.height - battle.match().field.height * scale
	local y = if spare < 0
		then stage.y + math.clamp(stage.height / 2 - view().y * scale, spare, 0)
		else stage.y + spare - math.min(spare / 2, FOOT)
	return stage.width / 2 - held_inside(view().x) * scale, y, scale
end

local function to_seen(x: number, y: number): (number, number)
	local left, top, scale = placement()
	return (x - left) / scale, (y - top) / scale
end

function camera.to_field(x: number, y: number): (number, number)
	local across, down = to_seen(x, y)
	return seat.x(across), down
end

function camera.to_window(x: number, y: number): (number, number)
	local left, top, scale = placement()
	return left + seat.x(x) * scale, top + y * scale
end

--- The size in the field's units of letters that are to be drawn on it: `size`, or more where that would be too small
--- to read on a phone.
function camera.legible(size: number): number
	return compact.pick(math.max(size, math.ceil((compact.TEXT + 0.5) / view().scale)), size)
end

--- The least and the greatest x of the field that show.
function camera.span(): (number, number)
	local left, _, scale = placement()
	return -left / scale, (gfx.size() - left) / scale
end

function camera.look_at(x: number)
	view().x = if view().whole then x else held_inside(x)
end

--- Pans as little as it takes to have `x` well inside the window.
function camera.reveal(x: number)
	local left, right = camera.span()
	camera.look_at(held_inside(view().x) + math.min(x - 120 - left, 0) + math.max(x + 120 - right, 0))
end

function camera.is_whole(): boolean
	return view().whole
end

function camera.toggle_whole()
	view().whole = not view().whole
end

local function edge_push(): number
	local stage = camera.stage()
	local over, x = ui.over(stage)
	if not (over and ui.pointing() and not ui.finger() and settings.get("edge_scroll")) then
		return 0
	end
	return if x < EDGE then -1 elseif x > stage.width - EDGE then 1 else 0
end

local function fitting_scale(): number
	local size, stage = battle.match().field, camera.stage()
	if view().whole then
		return math.min(stage.height / size.height, stage.width / size.width)
	end
	return compact.pick(PHONE_CLOSE, math.min(stage.height / size.height, 1))
end

--- Parting two fingers looks closer at the point between them, and closing them shows the whole field.
local function follow_pinch()
	local current = view()
	current.spread = if #input.fingers() > 1 and ui.live() then current.spread * input.pinch() else 1
	if current.whole and current.spread > PINCH then
		current.x, current.y = to_seen(input.pointer())
		current.whole, current.spread = false, 1
	elseif not current.whole and current.spread < 1 / PINCH then
		current.whole, current.spread = true, 1
	end
end

--- Follows keys, edges, drags and pinches. With `arrows`, the direction keys pan too.
function camera.update(dt: number, arrows: boolean)
	local current = view()
	follow_pinch()
	current.scale = tween.toward("camera.scale", fitting_scale() * 1000, 14) / 1000
	if current.whole then
		return
	end
	local drag, pointer_x, pointer_y = ui.dragging(), input.pointer()
	local field_x, field_y = to_seen(pointer_x, pointer_y)
	local grab = current.grab or { x = field_x, y = field_y }
	current.grab = if input.held("click") then grab else nil
	if drag and drag.payload.pan then
		local middle_x, middle_y = rect.middle(camera.stage())
		camera.look_at(grab.x - (pointer_x - middle_x) / current.scale)
		current.y = grab.y - (pointer_y - middle_y) / current.scale
		return
	end
	local push = ui.held_axis("pan_left", "pan_right")
		+ (if arrows then ui.held_axis("left", "right") else 0)
		+ edge_push()
	if push ~= 0 then
		camera.look_at(held_inside(current.x) + math.sign(push) * PAN_SPEED * dt)
	end
end

--- Runs `draw` on the field as the player sees it, where nothing is mirrored: the place for words.
function camera.draw_seen(draw: () -> ())
	local x, y, scale = placement()
	local shake_x, shake_y = fx.shake_offset()
	gfx.group({ x = x + shake_x, y = y + shake_y, scale = scale }, draw)
end

--- Runs `draw` in the field's coordinates.
function camera.draw(draw: () -> ())
	camera.draw_seen(function()
		seat.mirror(battle.midline(), draw)
	end)
end

return table.freeze(camera)
