--!strict
-- Which part of the field is in the window: all of it, unless the player looks closer.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local hud = require("@lib/hud")
local input = require("@engine/input")
local rect = require("@lib/rect")
local settings = require("@lib/settings")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

--- `x` is the middle of the close view, on the field. `grab` is the point of the field that a drag holds.
--- `slots_height` is what the mods' HUD slots take on this frame.
type View = { x: number, whole: boolean, scale: number, grab: number?, slots_height: number }

local PAN_SPEED = 1100
local EDGE = 16
-- The margin around the mods' HUD slots, and the most height that they may take from the field.
local SLOT_MARGIN, TALLEST_SLOTS = 6, 100
local TOP_BAR = 56
-- Of the stage's spare height, this much goes below the field. The rest is sky, for messages.
local FOOT = 14

local view = app.state("summoner.camera", { x = 0, whole = true, scale = 1, slots_height = 0 } :: View)

local camera = {}

--- The heights of the bar below the field, and of the caption between them.
camera.BOTTOM, camera.CAPTION = 124, 62

function camera.reset()
	view().x, view().grab, view().whole = battle.midline(), nil, true
end

local function between_bars(): rect.Rect
	local width, height = gfx.size()
	return rect.new(0, TOP_BAR, width, height - TOP_BAR - camera.BOTTOM - camera.CAPTION)
end

--- Takes a strip under the top bar away from the stage, for the mods' HUD slots. Call it as a frame begins. Returns
--- the strip and the slots' room in it, or nil while there are no slots.
function camera.make_room(): (rect.Rect?, rect.Rect?)
	local room = hud.cut(rect.inset(between_bars(), SLOT_MARGIN), "top", TALLEST_SLOTS)
	view().slots_height = if room.height > 0 then room.height + 2 * SLOT_MARGIN else 0
	if room.height == 0 then
		return nil, nil
	end
	return rect.inset(room, -SLOT_MARGIN), room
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
	local y = stage.y + spare - math.min(spare / 2, FOOT)
	return stage.width / 2 - held_inside(view().x) * scale, y, scale
end

function camera.to_field(x: number, y: number): (number, number)
	local left, top, scale = placement()
	return (x - left) / scale, (y - top) / scale
end

function camera.to_window(x: number, y: number): (number, number)
	local left, top, scale = placement()
	return left + x * scale, top + y * scale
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
	if not (over and ui.pointing() and settings.get("edge_scroll")) then
		return 0
	end
	return if x < EDGE then -1 elseif x > stage.width - EDGE then 1 else 0
end

--- Follows keys, edges and drags. With `arrows`, the direction keys pan too.
function camera.update(dt: number, arrows: boolean)
	local current, size, stage = view(), battle.match().field, camera.stage()
	local fitting = math.min(stage.height / size.height, if current.whole then stage.width / size.width else 1)
	current.scale = tween.toward("camera.scale", fitting * 1000, 14) / 1000
	local drag, pointer_x = ui.dragging(), input.pointer()
	if current.whole then
		return
	elseif drag and drag.payload.pan then
		local grab = current.grab or camera.to_field(pointer_x, 0)
		current.grab = grab
		camera.look_at(grab - (pointer_x - stage.width / 2) / current.scale)
		return
	end
	current.grab = if input.held("click") then current.grab or camera.to_field(pointer_x, 0) else nil
	local push = ui.held_axis("pan_left", "pan_right")
		+ (if arrows then ui.held_axis("left", "right") else 0)
		+ edge_push()
	if push ~= 0 then
		camera.look_at(held_inside(current.x) + math.sign(push) * PAN_SPEED * dt)
	end
end

--- Runs `draw` in the field's coordinates.
function camera.draw(draw: () -> ())
	local x, y, scale = placement()
	local shake_x, shake_y = fx.shake_offset()
	gfx.group({ x = x + shake_x, y = y + shake_y, scale = scale }, draw)
end

return table.freeze(camera)
