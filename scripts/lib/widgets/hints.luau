--!strict
-- Key caps that name an action's button on the device that the player used last. A finger has none.
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local bindings = require("../bindings")
local color = require("../color")
local compact = require("../compact")
local controls = require("../controls")
local lettering = require("./lettering")
local paint = require("./paint")
local rect = require("../rect")
local theme = require("../theme")

--- `action` may name several actions with spaces between: "left right".
export type Hint = { action: string, label: string }

export type Cap = { text: string?, icon: string?, color: string?, round: boolean? }
--- An action's caps on one device, each with how far along it lies.
type Strip = { width: number, caps: { { cap: Cap, offset: number, width: number } } }

local HEIGHT = 24
local GAP = 20

local actions: { [string]: bindings.Action } = content.kind("actions")
local caps: { [string]: Cap } = content.kind("key_caps")

-- By device and action. They follow from content and from one revision of the bindings.
local strips: { [string]: { [string]: Strip } } = {}
local revision = -1

local NO_CAPS: Strip = { width = 0, caps = {} }

local hints = {}

--- How a button of "keys", "pad" or "mouse" is shown.
function hints.cap(device: string, button: string): Cap
	return caps[`{if device == "keys" then "key" else device}.{button}`] or { text = string.upper(button) }
end

local function cap_of(action: string): Cap?
	local device: bindings.Device = if controls.device() == "pad" then "pad" else "keys"
	local button, click = bindings.buttons(action, device)[1], actions[action].mouse[1]
	if button then
		return hints.cap(device, button)
	end
	return if click and device == "keys" then hints.cap("mouse", click) else nil
end

--- The name of an action's button, for use in a sentence. It is empty if there is none on this device.
function hints.key_name(action: string): string
	local cap = cap_of(action)
	return if cap and cap.text and controls.device() then cap.text else ""
end

local function cap_width(cap: Cap): number
	if cap.icon or cap.round then
		return HEIGHT
	end
	return math.max(HEIGHT, gfx.measure(cap.text or "", { size = 13, font = "bold" }) + 14)
end

local function draw_cap(cap: Cap, x: number, y: number, width: number)
	local face, ink = cap.color or theme.color("key"), theme.color("on_key")
	local top = y - HEIGHT / 2
	local radius = if cap.round then HEIGHT / 2 else 5
	gfx.rect(x, top + 2, width, HEIGHT - 2, { fill = color.darken(face, 0.45), radius = radius })
	gfx.rect(x, top, width, HEIGHT - 2, { fill = face, radius = radius })
	local middle_x, middle_y = x + width / 2, y - 1
	if cap.icon then
		paint.icon(cap.icon, middle_x, middle_y, 16, ink)
	else
		local style: gfx.TextStyle = { size = 13, font = "bold", color = ink, align = "center", valign = "middle" }
		gfx.text(cap.text or "", middle_x, middle_y, style)
	end
end

local function append(strip: Strip, cap: Cap)
	local offset, width = strip.width + (if #strip.caps > 0 then 2 else 0), cap_width(cap)
	table.insert(strip.caps, { cap = cap, offset = offset, width = width })
	strip.width = offset + width
end

local function lay_out(action: string): Strip
	local strip: Strip = { width = 0, caps = {} }
	for _, name in string.split(action, " ") do
		local cap = cap_of(name)
		if cap then
			append(strip, cap)
		end
	end
	return strip
end

local function strip_of(action: string): Strip
	if revision ~= bindings.revision() then
		strips, revision = { keyboard = {}, mouse = {}, pad = {} }, bindings.revision()
	end
	local device = controls.device()
	local known = strips[device or "keyboard"]
	known[action] = known[action] or lay_out(action)
	return if device then known[action] else NO_CAPS
end

local function draw_strip(strip: Strip, x: number, y: number)
	for _, placed in strip.caps do
		draw_cap(placed.cap, x + placed.offset, y, placed.width)
	end
end

--- Draws the caps of keys or pad buttons in the middle of an area, whatever device is in use.
function hints.buttons(device: bindings.Device, buttons: { string }, area: rect.Rect)
	local strip: Strip = { width = 0, caps = {} }
	for _, button in buttons do
		append(strip, hints.cap(device, button))
	end
	local x, y = rect.middle(area)
	draw_strip(strip, x - strip.width / 2, y)
end

--- The width of an action's key cap: 0 if it has no button on this device.
function hints.key_width(action: string): number
	return strip_of(action).width
end

--- Draws an action's key cap from its left end, centred on y. Returns its width.
function hints.key(action: string, x: number, y: number): number
	local strip = strip_of(action)
	draw_strip(strip, x, y)
	return strip.width
end

--- A row of key caps, each with what it does. It shrinks to fit, and leaves out what this device cannot do.
--- On a phone it keeps its size, and leaves out the hints that do not fit.
function hints.row(area: rect.Rect, list: { Hint }, align: ("left" | "center" | "right")?)
	local style: gfx.TextStyle = { size = compact.pick(compact.TEXT, 15), valign = "middle" }
	local shown: { Hint } = {}
	local total = -GAP
	for _, hint in list do
		local width = hints.key_width(hint.action)
		local span = if width > 0 then width + 7 + lettering.measure(hint.label, style) + GAP else 0
		if width > 0 and (total + span <= area.width or not compact.on()) then
			table.insert(shown, hint)
			total += span
		end
	end
	local scale = math.min(1, area.width / math.max(total, 1))
	local share = if align == "left" then 0 elseif align == "right" then 1 else 0.5
	local left = area.x + (area.width - total * scale) * share
	gfx.group({ x = left, y = area.y + area.height / 2, scale = scale }, function()
		local x = 0
		for _, hint in shown do
			x += hints.key(hint.action, x, 0) + 7
			x += lettering.text(hint.label, x, 0, style) + GAP
		end
	end)
end

return table.freeze(hints)
