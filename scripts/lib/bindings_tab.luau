--!strict
-- The settings' tab "Controls", and the overlay "ui.capture", which waits for an action's new key or button.
local content = require("@engine/content")
local input = require("@engine/input")

local bindings = require("./bindings")
local compact = require("./compact")
local dialog = require("./dialog")
local hints = require("./widgets/hints")
local notify = require("./notify")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local theme = require("./theme")
local ui = require("./ui")

type Device = bindings.Device
type Capture = { action: string, device: Device, waited: number }

-- Any button of a pad may be the wanted one, so a player who has only a pad cancels by waiting.
local WAIT_SECONDS = 5
local CELL_WIDTH, GAP = 170, 8
local DEVICES: { Device } = { "keys", "pad" }

local actions: { [string]: bindings.Action } = content.kind("actions")

local bindings_tab = {}

local function name_of(action: bindings.Action): string
	return action.label or action.id
end

-- The area for an action's name, and one for each device.
local function columns(row: rect.Rect): (rect.Rect, { rect.Rect })
	local cells, name = rect.right(row, 2 * CELL_WIDTH + GAP, GAP)
	return rect.inset(name, 14, 2), rect.columns(cells, 2, GAP)
end

-- Adds the names of the actions that it conflicts with to `rivals`.
local function draw_cell(action: bindings.Action, device: Device, area: rect.Rect, rivals: { string })
	local label = text(`ui.controls.change_{device}`, { action = name_of(action) })
	if ui.button("", area, { id = `{action.id}/{device}`, label = label, silent = true }) then
		dialog.open("ui.capture", { action = action.id, device = device, waited = 0 })
	end
	local buttons, conflicts = bindings.buttons(action.id, device), bindings.conflicts(action.id, device)
	if buttons[1] then
		hints.buttons(device, buttons, rect.inset(area, 6))
	else
		ui.label(text("ui.controls.none"), area, { size = 15, color = "dim", align = "center" })
	end
	if conflicts[1] then
		ui.box(area, { stroke = theme.color("warning"), width = 2, radius = theme.current().radius * 0.7 })
	end
	for _, other in conflicts do
		if not table.find(rivals, name_of(other)) then
			table.insert(rivals, name_of(other))
		end
	end
end

local function draw_row(action: bindings.Action, row: rect.Rect)
	local name, cells = columns(row)
	local rivals: { string } = {}
	ui.well(row)
	for index, device in DEVICES do
		draw_cell(action, device, cells[index], rivals)
	end
	if rivals[1] then
		local warning, rest = rect.bottom(name, 18)
		local words = text("ui.controls.conflict", { action = rivals[1] })
		if rivals[2] then
			words = text("ui.controls.conflicts", { action = rivals[1], count = #rivals - 1 })
		end
		ui.label(words, warning, { size = 13, color = "warning" })
		name = rest
	end
	ui.label(name_of(action), name)
end

--- Draws a row for each of the actions.
function bindings_tab.draw(offered: { bindings.Action }, area: rect.Rect)
	local heading, list = rect.top(area, 18, 8)
	local shape: ui.Shape = { count = #offered, height = compact.TARGET, gap = compact.pick(4, 6) }
	local width = list.width
	ui.list("ui.controls", list, shape, function(index: number, row: rect.Rect)
		width = row.width
		draw_row(offered[index], row)
	end)
	local _, cells = columns((rect.left(heading, width)))
	for index, device in DEVICES do
		ui.label(text(`ui.controls.{device}`), cells[index], { size = 14, color = "dim", align = "center" })
	end
end

local function bind(capture: Capture, button: string)
	local worked, rival = bindings.set(capture.action, capture.device, button)
	if rival and not worked then
		return notify.refuse(text("ui.controls.needed", { action = name_of(rival) }))
	elseif rival then
		notify.toast(text("ui.controls.taken", { action = name_of(rival) }))
	end
	theme.sound("confirm")
end

-- Escape cancels, except for an action whose own key it is, which could otherwise never get it back.
local function escape_cancels(capture: Capture): boolean
	return capture.device ~= "keys" or not table.find(actions[capture.action].keys, "escape")
end

local function draw_capture(capture: Capture, dt: number)
	local action = actions[capture.action]
	if not action then
		return screens.pop()
	end
	local footer, body = rect.bottom(dialog.frame(name_of(action), 520, compact.pick(170, 220)), 46, 10)
	local cancel, wait = rect.right(footer, 160, 12)
	local seconds = math.max(math.ceil(WAIT_SECONDS - capture.waited), 1)
	ui.paragraph(text(`ui.controls.press_{capture.device}`), body, { size = 18, valign = "middle" })
	local way_out = if escape_cancels(capture) then "ui.controls.escape" else "ui.controls.wait"
	ui.label(text(way_out, { seconds = seconds }), wait, { size = 15, color = "dim" })
	local cancelled = ui.button(text("ui.cancel"), cancel, { silent = true })
	if not ui.live() then
		return
	end
	capture.waited += dt
	local device, button = input.any_pressed()
	local is_wanted = device == (if capture.device == "keys" then "keyboard" else "pad")
	if button and is_wanted and not (button == "escape" and escape_cancels(capture)) then
		screens.pop()
		bind(capture, button)
	elseif cancelled or (device and device ~= "mouse") or capture.waited >= WAIT_SECONDS then
		theme.sound("back")
		screens.pop()
	end
end

screens.define("ui.capture", { overlay = true, navigable = false, draw = draw_capture })

return table.freeze(bindings_tab)
