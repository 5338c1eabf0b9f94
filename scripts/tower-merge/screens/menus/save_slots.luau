--!strict
-- The three save slots: to load from at the title, to save to from the pause menu, and to export and import.
local saves = require("@engine/saves")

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
		ui.paragraph(words, rect.inset(area, 16, 8), { size = 18, color = color, valign = "middle", align = "center" })
		return
	end
	local figures, army = rect.left(area, 320, 10)
	local cells, summary = rect.grid(figures, 2, 2, 6), found.summary
	widgets.stat("icons/wave", text("hud.wave"), format.count(number_in(summary, "wave")), cells[1])
	widgets.stat("icons/heart", text("hud.lives"), format.count(number_in(summary, "lives")), cells[2])
	widgets.stat("icons/byte", text("hud.digibytes"), format.count(number_in(summary, "digibytes")), cells[3], "money")
	widgets.stat("marks/slow", text("ending.time"), format.clock(number_in(summary, "seconds")), cells[4])
	draw_army(summary, army)
end

local function draw_buttons(args: Args, number: number, area: rect.Rect)
	local slot = session.SLOTS[number]
	local empty, cells = slots.inspect(slot).state == "empty", rect.grid(area, 2, 2, 8)
	local function button(index: number, id: string, icon: string, disabled: boolean): boolean
		local label = text(`slots.{id}`)
		local options: ui.Options = { id = `{id} {number}`, label = `{label} {number}`, icon = icon, size = 16 }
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

local function draw(args: Args)
	local page, back = widgets.page(text(if args.saving then "menu.save" else "menu.slots"))
	local note, body = rect.bottom(page, 28, 12)
	for number, cell in rect.rows(body, #session.SLOTS, 12) do
		local found, own = slots.inspect(session.SLOTS[number]), session.SLOTS[number] == session.view().slot
		local heading, rest = rect.top(ui.panel(cell, { edge = if own then "accent" else nil }), 28, 8)
		local buttons, contents = rect.right(rest, 320, 14)
		ui.label(
			text(if own then "slots.own" else "slots.name", { number = number }),
			heading,
			{ size = 22, font = "bold" }
		)
		if found.saved_at then
			ui.label(
				text("slots.when", { when = found.saved_at }),
				heading,
				{ size = 14, color = "dim", align = "right" }
			)
		end
		if found.state == "ready" then
			local middle = rect.new(heading.x + 330, heading.y, heading.width - 600, heading.height)
			ui.label(describe_run(found.summary, session.SLOTS[number]), middle, { size = 16 })
		end
		draw_contents(found, contents)
		draw_buttons(args, number, buttons)
	end
	local words = text(if args.full then "slots.full" else "slots.note")
	ui.label(words, note, { size = 16, color = if args.full then "warning" else "dim", align = "center" })
	if back then
		screens.pop()
	end
end

screens.define("slots", { draw = draw })

return nil
