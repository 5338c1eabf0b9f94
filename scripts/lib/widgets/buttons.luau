--!strict
--!native
-- Things to press: a bare area, and the button, card and tabs that are drawn over one.
local gfx = require("@engine/gfx")

local color = require("../color")
local controls = require("../controls")
local focus = require("./focus")
local hints = require("./hints")
local lettering = require("./lettering")
local notify = require("../notify")
local paint = require("./paint")
local pointer = require("./pointer")
local rect = require("../rect")
local targets = require("./targets")
local theme = require("../theme")
local tooltip = require("./tooltip")
local tween = require("../tween")

type Rect = rect.Rect

export type Options = {
	--- Tells the widget from others on its screen. The default is its label.
	id: string?,
	--- True, or the reason, which is shown as a tooltip and when the widget is pressed.
	disabled: (boolean | string)?,
	tooltip: string?,
	--- An action that presses the widget too. A button shows its key, and so does the tooltip.
	action: string?,
	--- The screen opens with the focus here.
	first: boolean?,
	--- False keeps the focus away: only the pointer and `action` reach the widget.
	focusable: boolean?,
	--- Plain data that dragging the widget carries.
	drag: any?,
	--- A name by which a test can click a widget that has no text.
	label: string?,
	--- Lets it be smaller than a finger on a phone: a board's cell, or something that only has a tooltip.
	small: boolean?,
	--- Makes no sound when pressed.
	silent: boolean?,
	selected: boolean?,
	style: ("primary" | "danger" | "quiet")?,
	icon: string?,
	--- Sets a button's icon and label from its left end, as in a menu.
	left: boolean?,
	--- The text's size.
	size: number?,
	--- A card's or a button's own fill, and a card's edge.
	color: string?,
	edge: string?,
}

export type Response = pointer.Response

local PLAIN: Options = {}

local DISABLED_ALPHA = 0.35

local buttons = {}

local function accept(options: Options): boolean
	local disabled = options.disabled
	if disabled then
		notify.refuse(if type(disabled) == "string" then disabled else nil)
	elseif not options.silent then
		theme.sound(if options.action == "back" then "back" else "confirm")
	end
	return not disabled
end

local function explain(area: Rect, options: Options)
	local key = if options.action then hints.key_name(options.action) else ""
	if type(options.disabled) == "string" then
		tooltip.show(area, options.disabled)
	elseif options.tooltip then
		tooltip.show(area, if key == "" then options.tooltip else `{options.tooltip} ({key})`)
	end
end

--- An area that acts as a widget and draws nothing.
function buttons.area(id: string, area: Rect, given: Options?): Response
	local options: Options = given or PLAIN
	local key = focus.key(id)
	local touch = pointer.touch(key, area, if options.disabled then nil else options.drag)
	local focused = options.focusable ~= false and focus.stop(id, area, options.first == true)
	local attended = if controls.pointing() then touch.hovered else focused and controls.live()
	local pressed = touch.clicked
		or (focused and focus.confirmed())
		or (options.action ~= nil and controls.pressed(options.action))
	if attended and not pointer.dragging() then
		explain(area, options)
	end
	if not options.small then
		targets.note(id, area)
	end
	if options.label then
		gfx.label(options.label, area.x, area.y, area.width, area.height)
	end
	touch.clicked = pressed and accept(options)
	touch.alternate = touch.alternate or (focused and controls.pressed("alternate"))
	touch.focused, touch.glow = focused, tween.switch(key, attended)
	return touch
end

--- Draws the focus ring if the keys act on this widget.
function buttons.ring(area: Rect, response: Response, radius: number?)
	if response.focused and controls.live() and not controls.pointing() then
		paint.ring(area, radius, math.max(response.glow, 0.4))
	end
end

local function colors_of(options: Options): (string, string)
	local chosen = options.style == "primary" or options.selected
	local own = options.color or (if chosen then "accent" elseif options.style == "danger" then "danger" else nil)
	local colors = theme.current().colors
	if options.disabled then
		return colors.disabled or theme.color("button"), "dim"
	elseif not own then
		return theme.color("button"), "text"
	elseif colors.primary and options.style == "primary" and not options.color then
		own = "primary"
	end
	local fill = theme.color(own)
	return fill, if own == "accent" then "on_accent" elseif color.brightness(fill) > 0.6 then "#15131c" else "#fff"
end

local function draw_face(label: string, area: Rect, ink: string, options: Options)
	local inside = rect.inset(area, math.min(12, area.width / 8), 2)
	local middle = area.y + area.height / 2
	local key_width = if options.action and label ~= "" then hints.key_width(options.action) else 0
	if options.action and key_width > 0 and inside.width > key_width * 2 + 20 then
		hints.key(options.action, inside.x + inside.width - key_width, middle)
		inside.width -= key_width + 6
	end
	local style: gfx.TextStyle =
		{ size = options.size or 18, font = "bold", color = ink, align = if options.left then "left" else "center" }
	if options.icon then
		local size = math.min(24, area.height - 10)
		local span = if label == "" then size else math.min(lettering.measure(label, style) + size + 8, inside.width)
		local slot, rest = rect.left(if options.left then inside else rect.center(inside, span, inside.height), size, 8)
		local tint = if options.disabled or string.sub(options.icon, 1, 3) == "ui/" then ink else nil
		paint.icon(options.icon, slot.x + size / 2, middle, size, tint)
		inside = rest
	end
	if label ~= "" then
		lettering.label(label, inside, style)
	end
end

--- A button. Returns whether it was pressed. With an `icon`, the label may be empty.
function buttons.button(label: string, area: Rect, given: Options?): boolean
	local options: Options = given or PLAIN
	local response = buttons.area(options.id or focus.name(options.label or label), area, options)
	local fill, ink = colors_of(options)
	local radius = math.min(theme.current().radius * 0.7, area.height / 2)
	local shown = if response.held then rect.move(area, 0, 1) else area
	local alpha = if options.disabled or options.color == "disabled" then DISABLED_ALPHA else 1
	if options.style == "quiet" and not options.selected then
		paint.box(shown, { fill = fill, radius = radius, alpha = response.glow })
	else
		local hover = if fill == theme.color("button") then theme.current().colors.hover else nil
		local lit = if hover then color.mix(fill, hover, response.glow) else color.lighten(fill, response.glow * 0.12)
		paint.shadow(shown, radius, 3, alpha * 0.8)
		paint.box(shown, {
			fill = color.lighten(lit, 0.09),
			fill_to = color.darken(lit, 0.1),
			stroke = color.lighten(lit, 0.18),
			radius = radius,
			alpha = alpha,
		})
	end
	buttons.ring(shown, response, radius)
	if label ~= "" or options.icon then
		draw_face(label, shown, ink, options)
	end
	return response.clicked
end

--- A surface that can be pressed or dragged. Draw its contents over it.
function buttons.card(id: string, area: Rect, given: Options?): Response
	local options: Options = given or PLAIN
	local response = buttons.area(id, area, options)
	local radius = theme.current().radius * 0.8
	local fill = color.lighten(theme.color(options.color or "card"), response.glow * 0.08)
	local alpha = if options.disabled then 0.55 else 1
	paint.surface(area, { color = fill, edge = options.edge, radius = radius, alpha = alpha }, 4 + response.glow * 3)
	if options.selected then
		paint.box(area, { stroke = theme.color("accent"), width = 2.5, radius = radius })
	end
	buttons.ring(area, response, radius)
	return response
end

--- A row of tabs. Returns the index now chosen. The tab actions turn it, unless `keys` is false.
function buttons.tabs(id: string, area: Rect, labels: { string }, index: number, keys: boolean?): number
	local chosen, strip = index, area
	if keys ~= false then
		chosen = (index - 1 + controls.step_tab()) % #labels + 1
		local middle, width = area.y + area.height / 2, hints.key_width("next_tab")
		hints.key("previous_tab", area.x, middle)
		hints.key("next_tab", area.x + area.width - width, middle)
		strip = rect.inset(area, if width > 0 then width + 10 else 0, 0)
	end
	local radius = theme.current().radius * 0.7
	paint.well(strip, radius)
	local cells = rect.columns(rect.inset(strip, 3), #labels)
	local marker = rect.move(cells[1], (tween.toward(focus.key(id), index, 20) - 1) * cells[1].width, 0)
	local accent = theme.color("accent")
	paint.box(marker, { fill = color.lighten(accent, 0.09), fill_to = color.darken(accent, 0.1), radius = radius - 2 })
	for at, label in labels do
		local response = buttons.area(`{id}/{at}`, rect.inset(cells[at], 0, -3), { focusable = false, silent = true })
		local ink = if at == index then "on_accent" elseif response.hovered then "text" else "dim"
		lettering.label(label, rect.inset(cells[at], 6, 0), { size = 16, font = "bold", color = ink, align = "center" })
		chosen = if response.clicked then at else chosen
	end
	if chosen ~= index then
		theme.sound("toggle")
	end
	return chosen
end

return table.freeze(buttons)
