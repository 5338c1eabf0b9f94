--!strict
-- The widgets in one table. Each call draws a widget and reports what the player did to it; see docs/kit.md.
local buttons = require("./widgets/buttons")
local controls = require("./controls")
local fields = require("./widgets/fields")
local focus = require("./widgets/focus")
local hints = require("./widgets/hints")
local lettering = require("./widgets/lettering")
local paint = require("./widgets/paint")
local pointer = require("./widgets/pointer")
local scroll = require("./widgets/scroll")
local sheet = require("./widgets/sheet")
local tooltip = require("./widgets/tooltip")

export type Options = buttons.Options
export type Response = buttons.Response
export type Hint = hints.Hint
export type Shape = scroll.Shape
export type Line = sheet.Line
export type Drag = pointer.Drag

return table.freeze({
	text = lettering.text,
	measure = lettering.measure,
	label = lettering.label,
	paragraph = lettering.paragraph,
	sheet = sheet.draw,
	sheet_height = sheet.height,
	icon = paint.icon,
	box = paint.box,
	panel = paint.panel,
	well = paint.well,
	ring = paint.ring,
	divider = paint.divider,
	bar = paint.bar,
	chip = paint.chip,
	backdrop = paint.backdrop,
	scenery = paint.scenery,

	area = buttons.area,
	button = buttons.button,
	card = buttons.card,
	tabs = buttons.tabs,
	toggle = fields.toggle,
	slider = fields.slider,
	choice = fields.choice,
	entry = fields.entry,

	scroll = scroll.area,
	list = scroll.list,
	scroll_to = scroll.to,
	tooltip = tooltip.show,
	custom_tooltip = tooltip.custom,

	hints = hints.row,
	key = hints.key,
	key_name = hints.key_name,
	key_width = hints.key_width,

	pressed = controls.pressed,
	held = controls.held,
	held_axis = controls.held_axis,
	live = controls.live,
	pointing = controls.pointing,
	finger = controls.finger,
	step = controls.step,
	step_x = controls.step_x,
	step_y = controls.step_y,
	step_tab = controls.step_tab,
	focused = focus.current,
	focus = focus.set,

	over = pointer.over,
	dragging = pointer.dragging,
	dropped = pointer.dropped,
})
