--!strict
-- Every match that was kept or imported: to watch, to send to a friend, or to fight as a ghost.
local challenge = require("../queries/challenge")
local compact = require("@lib/compact")
local content = require("../content")
local dialog = require("@lib/dialog")
local exchange = require("@lib/exchange")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local looks = require("./parts/looks")
local matches = require("./matches")
local medallion = require("./parts/medallion")
local notify = require("@lib/notify")
local page = require("./parts/page")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- The list is read from disk when it is missing.
type Args = { entries: { replays.Entry }? }

local TONES: { [string]: string } = { win = "good", loss = "bad", draw = "info" }
local MODES: { [string]: boolean } = { skirmish = true, campaign = true, challenge = true, online = true }

local function forget_list()
	local _, args = screens.top()
	args.entries = nil
end

local import = exchange.define("import_replay", "replay", function(offer: string)
	local imported, detail = replays.import(offer)
	forget_list()
	if imported then
		notify.toast(text("replays.imported"), "good")
	else
		dialog.tell(text("ui.import.failed"), detail)
	end
end)

local confirm_delete = dialog.define_confirmation("delete_replay", function(id: string)
	replays.delete(id)
	forget_list()
end)

-- An imported file's summary was written by a stranger, so any part of it may be missing or of the wrong type.
local function summary_of(entry: replays.Entry): matches.Summary
	local given: any = if type(entry.summary) == "table" then entry.summary else {}
	local outcome, mode = tostring(given.outcome), tostring(given.mode)
	local ticks = if type(given.ticks) == "number" then given.ticks else 0
	return {
		outcome = if TONES[outcome] then outcome else "unknown",
		mode = if MODES[mode] then mode else "skirmish",
		hero = tostring(given.hero),
		enemy = tostring(given.enemy),
		duel = if type(given.duel) == "string" then given.duel else nil,
		ticks = math.clamp(ticks, 0, content.tuning.match_ticks),
	}
end

local function hero_name(id: string, duel: string?): string
	return looks.name(id, duel) or text("replays.stranger")
end

local function draw_facts(entry: replays.Entry, area: rect.Rect)
	local summary, y = summary_of(entry), area.y + area.height / 2
	local radius = compact.pick(20, 25)
	medallion(summary.hero, area.x + radius + 1, y, radius, { ring = "ally" })
	medallion(summary.enemy, area.x + compact.pick(66, 86), y, radius, { ring = "enemy", duel = summary.duel })
	local _, rest = rect.left(area, compact.pick(96, 128))
	local outcome, words = rect.left(rest, 116, 8)
	if compact.on() then
		outcome, words = rect.top(rest, 18)
	end
	local style: gfx.TextStyle = { size = compact.pick(15, 22), font = "title", color = TONES[summary.outcome] }
	ui.label(text(`outcome.{summary.outcome}`), outcome, style)
	local facts =
		{ mode = text(`replays.mode.{summary.mode}`), time = format.ticks(summary.ticks), date = entry.saved_at }
	local names = { ours = hero_name(summary.hero), theirs = hero_name(summary.enemy, summary.duel) }
	ui.sheet(
		reading.sized({
			{ text = text("replays.versus", names), size = 17, font = "bold" },
			{
				text = text(if entry.imported then "replays.facts_imported" else "replays.facts", facts),
				color = "dim",
				gap = 1,
			},
		}),
		rect.inset(words, 0, compact.pick(0, 3))
	)
end

local function report(succeeded: boolean, reason: string?)
	if not succeeded then
		dialog.tell(text("replays.refused"), reason or "")
	end
end

local function draw_row(entry: replays.Entry, area: rect.Rect)
	ui.panel(area, { flat = true })
	local buttons, facts = rect.right(
		rect.inset(area, compact.pick(8, 14), compact.pick(6, 12)),
		compact.pick(300, 520),
		compact.pick(6, 12)
	)
	local delete, rest = rect.right(rect.center(buttons, buttons.width, 44), compact.pick(44, 48), compact.pick(6, 8))
	local cells = rect.columns(rest, 3, 8)
	if compact.on() then
		local export, worded = rect.right(rest, 44, 6)
		cells = rect.columns(worded, 2, 6)
		cells[3] = export
	end
	draw_facts(entry, facts)
	local fight: ui.Options = {
		size = compact.pick(14, 16),
		icon = if compact.on() then nil else "ui/sword",
		tooltip = text("replays.challenge.help"),
	}
	fight.disabled = challenge.refusal(entry)
	local broken = if entry.unbroken then nil else text("replays.broken")
	if
		ui.button(
			text("replays.watch"),
			cells[1],
			{ size = compact.pick(14, 16), icon = if compact.on() then nil else "ui/play" }
		)
	then
		report(replays.watch(entry.id))
	end
	if ui.button(text("replays.challenge"), cells[2], fight) then
		report(matches.challenge(entry))
	end
	local export: ui.Options = { size = 16, icon = "ui/export", disabled = broken, label = text("replays.export") }
	if ui.button(compact.pick("", text("replays.export")), cells[3], export) then
		exchange.report_export(replays.export(entry.id))
	end
	if
		ui.button("", delete, { icon = "ui/trash", label = text("replays.delete"), tooltip = text("replays.delete") })
	then
		confirm_delete({
			title = text("replays.delete.ask"),
			yes = text("replays.delete.yes"),
			danger = true,
			args = entry.id,
		})
	end
end

screens.define("replays", {
	draw = function(args: Args)
		local entries = args.entries or replays.list()
		args.entries = entries
		local footer, list = rect.bottom(page.open(text("replays.title")), compact.pick(44, 48), compact.pick(10, 18))
		local button, help = rect.right(footer, compact.pick(150, 220), 16)
		ui.list(
			"replays",
			list,
			{ count = #entries, height = compact.pick(70, 76) },
			function(index: number, cell: rect.Rect)
				draw_row(entries[index], cell)
			end
		)
		if #entries == 0 then
			ui.label(text("replays.none"), ui.panel(rect.center(list, 620, 110)), { size = 19, align = "center" })
		end
		ui.paragraph(text("replays.help"), help, { size = compact.pick(13, 16), color = "dim", valign = "middle" })
		if ui.button(text("replays.import"), button, { icon = "ui/import", style = "primary" }) then
			import({})
		end
	end,
})

return nil
