--!strict
-- Columns of buttons, with the lines that mods add to them: a game's main menu, and its pause menu.
local online = require("@engine/online")

local compact = require("./compact")
local dialog = require("./dialog")
local rect = require("./rect")
local screens = require("./screens")
local text = require("./text")
local ui = require("./ui")

export type Entry = screens.MenuEntry
export type Pause = {
	--- The game's own lines: those between Resume and Settings, and the ways out, which come last.
	entries: () -> ({ Entry }, { Entry }),
	--- An action that resumes, as "back" does.
	action: string?,
	hints: (() -> { ui.Hint })?,
}

--- A way out of a run. `args` is the plain data that its entry was made with.
export type Exit = {
	--- What the player must agree to first. Without it, the way out is taken at once.
	question: ((args: any) -> dialog.Confirmation)?,
	--- Saves on the way out, and returns whether that worked. If not, the player is warned and may stay.
	save: (() -> boolean)?,
	leave: (args: any) -> (),
}

local MOST_ADDED = 3
local ROW, GAP, HINTS = 48, 9, 28
local PHONE_GAP, PHONE_ROWS, NARROWEST = 6, 6, 160

local menu = {}

--- An entry that opens a screen.
function menu.opener(label: string, screen: string, icon: string?, args: any?): Entry
	local function choose()
		screens.push(screen, args)
	end
	return { label = label, icon = icon, choose = choose }
end

--- Declares a way out of a run, whose questions are the screen `name`. Returns the function that makes its entry.
function menu.define_exit(name: string, exit: Exit): (label: string, icon: string?, args: any?) -> Entry
	local ask: (dialog.Confirmation) -> ()
	local function go(attempt: { args: any, warned: boolean })
		if attempt.warned or not exit.save or exit.save() then
			return exit.leave(attempt.args)
		end
		ask({
			title = text("ui.unsaved.title"),
			text = text("ui.unsaved.text"),
			yes = text("ui.unsaved.yes"),
			danger = true,
			args = { args = attempt.args, warned = true },
		})
	end
	ask = dialog.define_confirmation(name, go)
	return function(label: string, icon: string?, args: any?): Entry
		local function choose()
			local attempt = { args = args, warned = false }
			if not exit.question then
				return go(attempt)
			end
			local question = table.clone(exit.question(args))
			question.args = attempt
			ask(question)
		end
		return { label = label, icon = icon, choose = choose }
	end
end

--- The lines that mods have added to a menu. More than three fold into one line that lists them.
function menu.added(name: string): { Entry }
	local entries = screens.entries(name)
	return if #entries <= MOST_ADDED
		then entries
		else { menu.opener(text("ui.entries"), "ui.entries", nil, { menu = name }) }
end

--- Several lists of entries as one.
function menu.join(...: { Entry }): { Entry }
	local joined: { Entry } = {}
	for _, entries in { ... } do
		table.move(entries, 1, #entries, #joined + 1, joined)
	end
	return joined
end

--- The height that entries take with room to spare.
function menu.height(entries: { Entry }): number
	local row, gap = compact.pick(compact.TARGET, ROW), compact.pick(PHONE_GAP, GAP)
	return #entries * (row + gap) - gap
end

local function offer(entries: { Entry }, index: number, cell: rect.Rect)
	local entry = entries[index]
	local options: ui.Options = { icon = entry.icon, disabled = entry.disabled, first = index == 1 }
	options.style = if entry.danger then "danger" elseif index == 1 then "primary" else nil
	if ui.button(entry.label, cell, options) then
		entry.choose()
	end
end

--- Fills an area with a button for each entry, and calls the one that is pressed. The first is the primary one.
--- On a phone, buttons that would be too low to tap are set in columns, or scroll if the area is too narrow for that.
function menu.draw(entries: { Entry }, area: rect.Rect)
	local fitting = math.max((area.height + PHONE_GAP + 0.01) // (compact.TARGET + PHONE_GAP), 1)
	local columns = if compact.on() then math.max(math.ceil(#entries / fitting), 1) else 1
	if columns > 1 and area.width / columns < NARROWEST then
		local shape: ui.Shape = { count = #entries, height = compact.TARGET, gap = PHONE_GAP }
		return ui.list("ui.menu", area, shape, function(index: number, cell: rect.Rect)
			offer(entries, index, cell)
		end)
	end
	local cells = rect.grid_down(area, columns, math.ceil(#entries / columns), compact.pick(PHONE_GAP, GAP))
	for index in entries do
		offer(entries, index, cells[index])
	end
end

local function pause_frame(entries: { Entry }, foot: number): rect.Rect
	local title = text(if online.status() then "ui.online.menu" else "ui.pause.title")
	if not compact.on() then
		return dialog.frame(title, 390, math.min(menu.height(entries) + foot + 100, 700))
	end
	local columns = math.ceil(#entries / PHONE_ROWS)
	local height = math.ceil(#entries / columns) * (compact.TARGET + PHONE_GAP) + 52
	return rect.inset(dialog.frame(title, 60 + 280 * columns, height), 0, 3)
end

local function draw_pause(pause: Pause)
	local own, exits = pause.entries()
	local resume: Entry = { label = text("ui.pause.resume"), icon = "ui/play", choose = screens.pop }
	local settings = menu.opener(text("ui.settings.title"), "settings", "ui/gear")
	local entries = menu.join({ resume }, own, { settings }, menu.added("pause"), exits)
	local hints = if pause.hints and not compact.on() then pause.hints() else nil
	local foot = if hints then HINTS + 14 else 0
	local body = pause_frame(entries, foot)
	menu.draw(entries, (rect.top(body, body.height - foot)))
	if hints then
		ui.hints((rect.bottom(body, HINTS)), hints)
	end
	if not dialog.back() and pause.action and ui.pressed(pause.action) then
		screens.pop()
	end
end

--- Defines the overlay "pause".
function menu.define_pause(pause: Pause)
	screens.define("pause", {
		overlay = true,
		draw = function()
			draw_pause(pause)
		end,
	})
end

screens.define("ui.entries", {
	overlay = true,
	draw = function(args: { menu: string })
		local entries = screens.entries(args.menu)
		local footer, body = rect.bottom(dialog.frame(text("ui.entries"), 440, 500), 46, 14)
		ui.list("entries", body, { count = #entries, height = 46 }, function(index: number, cell: rect.Rect)
			if ui.button(entries[index].label, cell) then
				-- An entry expects its own menu to be on top.
				screens.pop()
				entries[index].choose()
			end
		end)
		if ui.button(text("ui.back"), footer, { action = "back", style = "primary" }) then
			screens.pop()
		end
	end,
})

return table.freeze(menu)
