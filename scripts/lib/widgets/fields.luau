--!strict
-- Widgets that edit a value. Each takes the value and returns it as it is now.
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local buttons = require("./buttons")
local color = require("../color")
local controls = require("../controls")
local ease = require("../ease")
local focus = require("./focus")
local lettering = require("./lettering")
local paint = require("./paint")
local pointer = require("./pointer")
local rect = require("../rect")
local text = require("../text")
local theme = require("../theme")
local tween = require("../tween")

type Rect = rect.Rect

local SLIDER_STEPS = 20
-- An entry's words shrink to this size before their beginning is left out.
local SMALLEST_ENTRY = 14

local fields = {}

-- Draws a field's row with its label. Returns its id, its response and the area for its control.
local function row(label: string, area: Rect, given: buttons.Options?): (string, buttons.Response, Rect)
	local options: buttons.Options = if given then table.clone(given) else {}
	options.silent = true
	local id = options.id or focus.name(label)
	local response = buttons.area(id, area, options)
	local radius = theme.current().radius * 0.7
	paint.well(area, radius)
	paint.box(area, { fill = theme.color("button"), radius = radius, alpha = response.glow * 0.7 })
	buttons.ring(area, response, radius)
	response.focused = response.focused and not options.disabled
	response.held = response.held and not options.disabled
	return id, response, rect.inset(area, 14, 2)
end

local function name(label: string, area: Rect, width: number, options: buttons.Options?): Rect
	local control, rest = rect.right(area, if label == "" then area.width else width, 10)
	if label ~= "" then
		local ink = if options and options.disabled then "dim" else "text"
		lettering.label(label, rest, { size = options and options.size, color = ink })
	end
	return control
end

function fields.toggle(label: string, area: Rect, value: boolean, options: buttons.Options?): boolean
	local id, response, inside = row(label, area, options)
	local track = rect.center(name(label, inside, 48, options), 48, 26)
	local on = tween.toward(focus.key(`{id}/knob`), if value then 1 else 0, 20)
	local fill = color.mix(color.lighten(theme.color("button"), 0.1), theme.color("accent"), on)
	paint.box(track, { fill = fill, radius = 13 })
	local x, y = track.x + ease.lerp(13, 35, on), track.y + 13
	gfx.circle(x, y + 1, 10, { fill = theme.color("shadow"), blur = 3 })
	gfx.circle(x, y, 10, { fill = "#ffffff" })
	if value then
		paint.icon("ui/check", x, y, 14, color.darken(fill, 0.4))
	end
	if response.clicked then
		theme.sound("toggle")
	end
	return value ~= response.clicked
end

--- A share from 0 to 1, shown as a percentage.
function fields.slider(label: string, area: Rect, value: number, options: buttons.Options?): number
	local _, response, inside = row(label, area, options)
	local number, rest = rect.right(name(label, inside, inside.width * 0.55, options), 56, 8)
	local track, share = rect.center(rest, rest.width - 20, 8), ease.linear(value)
	paint.box(track, { fill = theme.color("button"), radius = 4 })
	paint.bar(track, share)
	gfx.circle(track.x + track.width * share, track.y + 5, 10, { fill = theme.color("shadow"), blur = 3 })
	gfx.circle(track.x + track.width * share, track.y + 4, 9 + response.glow, { fill = "#ffffff" })
	local shown = text("ui.percent", { value = math.round(share * 100) })
	lettering.label(shown, number, { size = 16, font = "bold", align = "right" })

	local wanted = value + (if response.focused then controls.step_x() / SLIDER_STEPS else 0)
	if (response.held or response.clicked and controls.pointing()) and response.x > track.x - 24 then
		wanted = (response.x - track.x) / track.width
	end
	local snapped = ease.linear(math.round(wanted * SLIDER_STEPS) / SLIDER_STEPS)
	if wanted == value or snapped == value then
		return value
	end
	theme.sound("move")
	return snapped
end

--- One of several labels, turned with left and right. Returns its index.
function fields.choice(label: string, area: Rect, labels: { string }, index: number, options: buttons.Options?): number
	local _, response, inside = row(label, area, options)
	local control = name(label, inside, inside.width * 0.55, options)
	local middle = control.y + control.height / 2
	paint.icon("ui/left", control.x + 8, middle, 18, "accent")
	paint.icon("ui/right", control.x + control.width - 8, middle, 18, "accent")
	lettering.label(labels[index] or "", rect.inset(control, 22, 0), { size = 16, font = "bold", align = "center" })
	local step = if response.focused then controls.step_x() else 0
	if response.clicked then
		step = if controls.pointing() and math.abs(response.x - control.x - 8) < 26 then -1 else 1
	end
	if step == 0 then
		return index
	end
	theme.sound("toggle")
	return (index - 1 + step) % #labels + 1
end

local function edit(value: string, longest: number): string
	local edited = value .. string.gsub(input.typed(), "%c", "")
	local length = (utf8.len(edited) or 0) - (if input.pressed("erase") then 1 else 0)
	return string.sub(edited, 1, (utf8.offset(edited, math.clamp(length, 0, longest) + 1) or 1) - 1)
end

local function take_typing(key: string, value: string, longest: number?, area: Rect, clicked: boolean): string
	local edited = value
	if controls.typing() == key and controls.live() then
		edited = edit(value, longest or 32)
		if input.pressed("end_typing") or (input.pressed("click") and not pointer.over(area)) then
			controls.set_typing(nil)
			-- The key that ended the typing must not act on the screen as well.
			controls.pressed("back")
			controls.pressed("confirm")
		else
			controls.set_typing(key)
		end
	elseif clicked then
		controls.set_typing(key)
	end
	return edited
end

-- Words that are too long for their room, such as a link, show their end, where the typing goes on.
local function tail(words: string, room: number): string
	local width = lettering.measure(words, { size = SMALLEST_ENTRY })
	if width <= room then
		return words
	end
	local kept = math.max(math.floor((utf8.len(words) or 0) * room / width * 0.85), 1)
	return `…{string.sub(words, utf8.offset(words, -kept) or 1)}`
end

--- A line of text, of at most `longest` letters. Pressing it starts typing; Enter, Escape or a click elsewhere ends it.
function fields.entry(prompt: string, area: Rect, value: string, longest: number?, options: buttons.Options?): string
	local id, response, inside = row(prompt, area, options)
	local key = focus.key(id)
	local edited = take_typing(key, value, longest, area, response.clicked)
	if options and options.icon then
		local slot, rest = rect.left(inside, 20, 8)
		paint.icon(options.icon, slot.x + 10, slot.y + slot.height / 2, 20, "dim")
		inside = rest
	end
	local width, shown = 0, edited .. (if controls.typing() == key then input.composing() else "")
	if shown == "" then
		lettering.label(prompt, rect.inset(inside, 4, 0), { color = "dim", font = "italic" })
	else
		width = lettering.label(tail(shown, inside.width), inside)
	end
	if controls.typing() == key then
		paint.box(area, { stroke = theme.color("accent"), width = 2, radius = theme.current().radius * 0.7 })
		local caret = rect.center(rect.new(inside.x + width, inside.y, 3, inside.height), 2, 20)
		paint.box(caret, { fill = theme.color("text"), alpha = if tween.wave(1) >= 0 then 1 else 0.2 })
	end
	return edited
end

return table.freeze(fields)
