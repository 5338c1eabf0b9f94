--!strict
-- Modals: a frame for a game's own, and ready-made questions and context menus.
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local compact = require("./compact")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local theme = require("./theme")
local ui = require("./ui")

export type Option = {
	id: string,
	label: string,
	style: ("primary" | "danger" | "quiet")?,
	icon: string?,
	--- True, or the reason that it cannot be chosen.
	disabled: (boolean | string)?,
	--- The dialog opens with the focus here.
	first: boolean?,
}

--- `args` is plain data that comes back with the answer. Backing out answers "cancel".
export type Question = { title: string, text: string?, options: { Option }, args: any? }

--- A menu opens at the pointer, unless `x` and `y` are given in window units.
export type Menu = { options: { Option }, title: string?, x: number?, y: number?, args: any? }

--- `yes` labels the button that goes ahead. With `danger` it is red, and the dialog opens on Cancel.
export type Confirmation = { title: string, text: string?, yes: string, danger: boolean?, args: any? }
export type Answer = (choice: string, args: any) -> ()

local PADDING = 26
local TITLE_HEIGHT = 54
local MENU_ROW = 38
-- On a phone: the room left around a frame, its padding, and its title with the gap below.
local PHONE = { margin = 6, padding = 14, title = 34 }

local dialog = {}

local function phone_frame(title: string, width: number, height: number): rect.Rect
	local room = rect.inset(rect.window(), PHONE.margin)
	local area = rect.center(room, math.min(width, room.width), math.min(height, room.height))
	ui.panel(area)
	local heading, body = rect.top(rect.inset(area, PHONE.padding, PHONE.padding / 2), PHONE.title - 4, 4)
	ui.label(title, heading, { size = 20, font = theme.current().heading_font, color = "accent" })
	return body
end

--- Draws a titled panel in the middle of the window. Returns the area under the title. On a phone the panel is no
--- larger than the window, and takes 28 of the width and 48 of the height for itself.
function dialog.frame(title: string, width: number, height: number): rect.Rect
	if compact.on() then
		return phone_frame(title, width, height)
	end
	local area = rect.center(rect.window(), width, height)
	ui.panel(area)
	local heading, body = rect.top(rect.inset(area, PADDING, PADDING - 4), TITLE_HEIGHT - 14, 14)
	ui.label(title, heading, { size = 27, font = theme.current().heading_font, color = "accent" })
	return body
end

--- Pushes a screen, with the theme's sound for that.
function dialog.open(name: string, args: any?)
	theme.sound("open")
	screens.push(name, args)
end

--- Takes "back" and closes the top screen. Returns whether it did.
function dialog.back(): boolean
	local pressed = ui.pressed("back")
	if pressed then
		theme.sound("back")
		screens.pop()
	end
	return pressed
end

local function settle(answer: Answer, choice: string?, args: any)
	if choice then
		screens.pop()
		answer(choice, args)
	elseif dialog.back() then
		answer("cancel", args)
	end
end

local function offer(option: Option, area: rect.Rect, quiet: boolean): boolean
	return ui.button(option.label, area, {
		id = option.id,
		style = option.style or (if quiet then "quiet" else nil),
		size = if quiet then 16 else nil,
		left = quiet,
		icon = option.icon,
		disabled = option.disabled,
		first = option.first,
	})
end

-- Returns the row for the buttons. Words that a phone has no room for scroll.
local function draw_phone_words(question: Question, width: number): rect.Rect
	local inner = math.min(width, rect.window().width - 2 * PHONE.margin) - 2 * PHONE.padding
	local style: gfx.TextStyle = { size = 16, width = inner - 14 }
	local _, height = ui.measure(question.text or "", style)
	local row, words = rect.bottom(dialog.frame(question.title, width, height + 48 + 62), 50, 12)
	ui.scroll("ui.words", words, height, function(contents: rect.Rect)
		ui.text(question.text or "", contents.x, contents.y, style)
	end)
	return (rect.top(row, compact.TARGET))
end

local function draw_words(question: Question, width: number): rect.Rect
	local style: gfx.TextStyle = { size = 18, width = width - 2 * PADDING }
	local _, height = ui.measure(question.text or "", style)
	local body = dialog.frame(question.title, width, math.min(height + TITLE_HEIGHT + 2 * PADDING + 68, 680))
	local row, words = rect.bottom(body, 46, 18)
	ui.paragraph(question.text or "", words, style)
	return row
end

local function draw_question(question: Question): string?
	local row = compact.pick(draw_phone_words, draw_words)(question, math.max(540, #question.options * 200))
	local cells = rect.columns((rect.right(row, math.min(row.width, #question.options * 240))), #question.options, 12)
	local choice: string? = nil
	for index, option in question.options do
		choice = if offer(option, cells[index], false) then option.id else choice
	end
	return choice
end

--- Declares a question and returns the function that asks it. `answer` gets the chosen option's id.
function dialog.define(name: string, answer: Answer): (question: Question) -> ()
	screens.define(name, {
		overlay = true,
		lingers = true,
		draw = function(question: Question)
			settle(answer, draw_question(question), question.args)
		end,
	})
	return function(question: Question)
		dialog.open(name, question)
	end
end

--- Declares a question of yes or no, and returns the function that asks it. `agree` gets its `args` on a yes.
function dialog.define_confirmation(name: string, agree: (args: any) -> ()): (asked: Confirmation) -> ()
	local ask = dialog.define(name, function(choice: string, args: any)
		if choice == "yes" then
			agree(args)
		end
	end)
	return function(asked: Confirmation)
		local yes: Option = { id = "yes", label = asked.yes, style = if asked.danger then "danger" else "primary" }
		local cancel: Option = { id = "cancel", label = text("ui.cancel") }
		local options = if asked.danger then { cancel, yes } else { yes, cancel }
		ask({ title = asked.title, text = asked.text, options = options, args = asked.args })
	end
end

local function draw_menu(menu: Menu): string?
	local width = if menu.title then ui.measure(menu.title, { size = 14, font = "bold" }) + 40 else 0
	for _, option in menu.options do
		width = math.max(width, 170, ui.measure(option.label, { size = 16, font = "bold" }) + 76)
	end
	local outside = ui.area("ui.outside", rect.window(), { focusable = false, silent = true })
	local room, heading = rect.inset(rect.window(), 8), if menu.title then 28 else 0
	local row_height = if compact.on() or ui.finger() then compact.TARGET + 2 else MENU_ROW
	local columns = math.max(math.ceil(#menu.options / ((room.height - heading - 12) // row_height)), 1)
	local rows = math.ceil(#menu.options / columns)
	local wanted =
		rect.new(menu.x or 0, menu.y or 0, math.min(width * columns, room.width), rows * row_height + 12 + heading)
	local area = rect.keep_inside(wanted, room)
	ui.panel(area, { color = "popup", radius = 10 })
	local title, body = rect.top(rect.inset(area, 6), heading)
	if menu.title then
		ui.label(menu.title, title, { size = 14, font = "bold", color = "dim", align = "center" })
	end
	local choice: string? = if outside.clicked or outside.alternate then "cancel" else nil
	local cells = rect.grid_down(body, columns, rows)
	for index, option in menu.options do
		choice = if offer(option, rect.inset(cells[index], 0, 1), true) then option.id else choice
	end
	return choice
end

--- Declares a context menu and returns the function that opens it. A click outside it answers "cancel".
function dialog.define_menu(name: string, answer: Answer): (menu: Menu) -> ()
	screens.define(name, {
		overlay = true,
		dim = 0,
		transition = "fade",
		draw = function(menu: Menu)
			settle(answer, draw_menu(menu), menu.args)
		end,
	})
	return function(menu: Menu)
		local x, y = input.pointer()
		local placed = table.clone(menu)
		placed.x, placed.y = menu.x or x, menu.y or y
		dialog.open(name, placed)
	end
end

local show_message = dialog.define("ui.message", function() end)

--- Shows a message until the player dismisses it.
function dialog.tell(title: string, words: string)
	show_message({ title = title, text = words, options = { { id = "ok", label = text("ui.ok"), style = "primary" } } })
end

return table.freeze(dialog)
