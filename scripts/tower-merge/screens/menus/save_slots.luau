--!strict
-- The three save slots: to load from at the title, to save to from the pause menu, and to export and import.
local gfx = require("@engine/gfx")
local saves = require("@engine/saves")

local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local content = require("../../content")
local session = require("../session")
local widgets = require("../widgets")

--- `full` says that the player came for a new game and found no empty slot.
type Args = { saving: boolean?, full: boolean? }
type Deed = "save" | "delete" | "import"
type Request = { deed: Deed, slot: string }

local function carry_out(request: Request)
	if request.deed == "delete" then
		slots.delete(request.slot)
		session.note_lost(request.slot, false)
	elseif request.deed == "import" then
		slots.import(request.slot)
	elseif session.save(request.slot) then
		notify.toast(text("slots.saved"), "good")
		screens.pop()
	end
end

local ask = dialog.define_confirmation("slot_question", carry_out)

-- Anything that would cost another run asks first.
local function attempt(deed: Deed, slot: string)
	local request: Request = { deed = deed, slot = slot }
	if slots.inspect(slot).state == "empty" or (deed == "save" and slot == session.view().slot) then
		return carry_out(request)
	end
	local title = text(`slots.{deed}.title`, { number = table.find(session.SLOTS, slot) })
	ask({
		title = title,
		text = text(`slots.{deed}.warning`),
		yes = text(`slots.{deed}.yes`),
		danger = true,
		args = request,
	})
end

-- An imported file's summary can hold anything.
local function number_in(summary: any, name: string): number
	local value = if type(summary) == "table" then summary[name] else nil
	return if type(value) == "number" and value >= 0 and value < 1e12 then value else 0
end

local function describe_run(summary: any, slot: string): string
	local known: any = if type(summary) == "table" then summary else {}
	local trial: any = if type(known.trial) == "table" then known.trial else {}
	local exists = board.layouts[trial.map]
		and content.difficulties[trial.difficulty]
		and content.campaigns[trial.campaign]
	local parts: { string } = if exists then { widgets.trial(trial) } else {}
	if known.won == true then
		table.insert(parts, text("slots.won"))
	end
	if known.unranked == true or session.was_lost(slot) then
		table.insert(parts, text("unranked"))
	end
	return widgets.list("list.dots", parts)
end

local function draw_army(summary: any, area: rect.Rect)
	local army: { any } = if type(summary) == "table" and type(summary.army) == "table" then summary.army :: any else {}
	ui.well(area)
	for index, cell in rect.columns(rect.inset(area, 6), 5) do
		if content.species[army[index] or ""] then
			widgets.figure(army[index], cell)
		end
	end
end

-- The words and the colour for a slot that has no run to show.
local function explain(found: saves.Slot): (string, string)
	local values =
		{ problem = found.problem, mods = table.concat(found.missing_mods, ", "), count = #found.missing_mods }
	if found.state == "blocked" then
		return text(if found.missing_mods[1] then "ui.load.needs_mods" else "ui.load.kept", values), "warning"
	elseif found.state == "damaged" then
		return text("slots.damaged", values), "bad"
	end
	return text("slots.empty"), "dim"
end

local function draw_contents(found: saves.Slot, area: rect.Rect)
	if found.state ~= "ready" then
		local words, color = explain(found)
		ui.well(area)
		local style: gfx.TextStyle = { size = 18, color = color, valign = "middle", align = "center" }
		ui.paragraph(words, rect.inset(area, compact.pick(4, 16), compact.pick(2, 8)), style)
		return
	end
	local figures, army = compact.pick(rect.top, rect.left)(area, compact.pick(40, 320), compact.pick(2, 10))
	local cells, summary = rect.grid(figures, 2, 2, compact.pick(0, 6)), found.summary
	local stat = compact.pick(widgets.stat_line, widgets.stat)
	stat("icons/wave", text("hud.wave"), format.count(number_in(summary, "wave")), cells[1])
	stat("icons/heart", text("hud.lives"), format.count(number_in(summary, "lives")), cells[2])
	stat(
		"icons/byte",
		text(compact.pick("slots.digibytes", "hud.digibytes")),
		format.count(number_in(summary, "digibytes")),
		cells[3],
		"money"
	)
	stat(
		"marks/slow",
		text(compact.pick("slots.time", "ending.time")),
		format.clock(number_in(summary, "seconds")),
		cells[4]
	)
	draw_army(summary, army)
end

local function draw_buttons(args: Args, number: number, area: rect.Rect)
	local slot = session.SLOTS[number]
	local empty, cells = slots.inspect(slot).state == "empty", rect.grid(area, 2, 2, compact.pick(4, 8))
	local function button(index: number, id: string, icon: string, disabled: boolean): boolean
		local label = text(`slots.{id}`)
		local options: ui.Options =
			{ id = `{id} {number}`, label = `{label} {number}`, icon = compact.pick(nil :: string?, icon), size = 16 }
		options.style, options.disabled = if index == 1 then "primary" else nil, disabled
		options.first = index == 1 and slot == (session.view().slot or session.SLOTS[1])
		return ui.button(label, cells[index], options)
	end
	local main = if args.saving then "save" elseif empty then "new" else "load"
	if button(1, main, if args.saving then "ui/save" else "ui/play", false) then
		if args.saving then
			attempt("save", slot)
		elseif empty then
			screens.push("setup", { slot = slot })
		else
			session.load(slot)
		end
	end
	if button(2, "delete", "ui/trash", empty or slot == session.view().slot) then
		attempt("delete", slot)
	end
	if button(3, "export", "ui/export", empty) then
		slots.export(slot)
	end
	if button(4, "import", "ui/import", slot == session.view().slot) then
		attempt("import", slot)
	end
end

type Parts = { name: rect.Rect, when: rect.Rect, trial: rect.Rect, contents: rect.Rect, buttons: rect.Rect }

-- A slot is a row, or on a phone a column.
local function parts_of(area: rect.Rect): Parts
	if compact.on() then
		local buttons, rest = rect.bottom(area, 2 * compact.TARGET + 4, 6)
		local line = rect.stack(rest)
		local name, when, trial = line(22), line(16), line(32)
		return { name = name, when = when, trial = trial, contents = line(rest.height - 70), buttons = buttons }
	end
	local heading, rest = rect.top(area, 28, 8)
	local buttons, contents = rect.right(rest, 320, 14)
	local trial = rect.new(heading.x + 330, heading.y, heading.width - 600, heading.height)
	return { name = heading, when = heading, trial = trial, contents = contents, buttons = buttons }
end

local function draw_slot(args: Args, number: number, area: rect.Rect)
	local slot = session.SLOTS[number]
	local found, own = slots.inspect(slot), slot == session.view().slot
	local parts = parts_of(widgets.panel(area, if own then "accent" else nil))
	local name = text(if own then "slots.own" else "slots.name", { number = number })
	ui.label(name, parts.name, { size = compact.pick(17, 22), font = "bold" })
	if found.saved_at then
		local style: gfx.TextStyle = { size = 14, color = "dim", align = if compact.on() then "left" else "right" }
		ui.label(text("slots.when", { when = found.saved_at }), parts.when, style)
	end
	if found.state == "ready" and compact.on() then
		ui.paragraph(describe_run(found.summary, slot), parts.trial, { size = 12, valign = "middle" })
	elseif found.state == "ready" then
		ui.label(describe_run(found.summary, slot), parts.trial, { size = 16 })
	elseif compact.on() then
		parts.contents.y, parts.contents.height = parts.trial.y, parts.contents.height + parts.trial.height
	end
	draw_contents(found, parts.contents)
	draw_buttons(args, number, parts.buttons)
end

local function draw(args: Args)
	local page, back = widgets.page(text(if args.saving then "menu.save" else "menu.slots"))
	local note, body = rect.bottom(page, compact.pick(32, 28), compact.pick(2, 12))
	for number, cell in compact.pick(rect.columns, rect.rows)(body, #session.SLOTS, compact.pick(6, 12)) do
		draw_slot(args, number, cell)
	end
	local style: gfx.TextStyle =
		{ size = compact.pick(12, 16), color = if args.full then "warning" else "dim", align = "center" }
	local words = text(if args.full then "slots.full" else "slots.note")
	if compact.on() then
		style.valign = "middle"
		ui.paragraph(words, note, style)
	else
		ui.label(words, note, style)
	end
	if back then
		screens.pop()
	end
end

screens.define("slots", { draw = draw })

return nil
