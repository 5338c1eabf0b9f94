--!strict
-- What dropping one tower on another does: a merge, a DNA digivolution, or the choice between them.
local gfx = require("@engine/gfx")
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local notify = require("@lib/notify")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local ceremony = require("./ceremony")
local content = require("../../content")
local forms = require("../../queries/forms")
local frame = require("./frame")
local quotes = require("../../queries/quotes")
local session = require("../session")
local widgets = require("../widgets")

--- `tower` is the one dropped onto.
type Args = { tower: world.Entity, other: world.Entity, hint: string? }

local MERGE_WIDTH, MERGE_HEIGHT = 640, 576

local MOST_NAMED = 4

--- A line on what a merge changes besides the figures.
export type Consequence = { words: string, icon: string, color: string }

local merge = {}

local function names_of(ids: { string }): string
	local names = {}
	for index = 1, math.min(#ids, MOST_NAMED) do
		names[index] = content.species[ids[index]].name
	end
	local listed = widgets.list("list.commas", names)
	return if #ids > MOST_NAMED then text("list.more", { list = listed, count = #ids - MOST_NAMED }) else listed
end

-- The form that the least more DP would bring on offer.
local function next_window(species: string, dp: number): content.Path?
	local nearest: content.Path? = nil
	for _, path in content.species[species].paths do
		nearest = if path.min_dp > dp and (not nearest or path.min_dp < nearest.min_dp) then path else nearest
	end
	return nearest
end

function merge.consequences(row: board.Tower, other: board.Tower): { Consequence }
	local result, found = quotes.merge(row, other), {} :: { Consequence }
	local function add(id: string, values: { [string]: any }, icon: string, color: string)
		table.insert(found, { words = text(id, values), icon = icon, color = color })
	end
	local later = next_window(row.species, result.dp)
	if #result.opened > 0 then
		add("merge.opens", { names = names_of(result.opened) }, "icons/up", "good")
	elseif later then
		add("merge.later", { name = content.species[later.to].name, dp = later.min_dp }, "icons/lock", "dim")
	else
		add("merge.opens_nothing", {}, "icons/lock", "dim")
	end
	if #result.closed > 0 then
		add("merge.closes", { names = names_of(result.closed) }, "ui/warning", "warning")
	end
	if result.loses_air then
		local names = { lost = content.species[other.species].name, kept = content.species[row.species].name }
		add("merge.loses_air", names, "marks/flying", "warning")
	end
	return found
end

local function send_merge(tower: world.Entity, other: world.Entity)
	if play.send("merge", { tower = tower, sacrifice = other }) then
		session.select(tower)
		screens.pop_to("play")
	end
end

-- A phone's card lies on its side, with the portrait at its left end. Returns the rows for the words beside that.
local function draw_side_portrait(species: string, area: rect.Rect): (height: number) -> rect.Rect
	local picture, words = rect.left(rect.inset(area, 5), math.min(area.height - 10, area.width * 0.27), 4)
	widgets.portrait(species, picture)
	return rect.stack(rect.center(words, words.width, 78))
end

local function draw_party(row: board.Tower, role: string, tint: string, area: rect.Rect)
	ui.panel(area, { color = "card", edge = tint, flat = true })
	local line = if compact.on() then draw_side_portrait(row.species, area) else rect.stack(rect.inset(area, 10, 8), 1)
	local low = compact.pick(18, 20)
	ui.label(role, line(low), { size = 14, font = "bold", color = tint, align = "center" })
	if not compact.on() then
		widgets.portrait(row.species, line(area.height - 108))
	end
	ui.label(
		content.species[row.species].name,
		line(compact.pick(24, 28)),
		{ size = 20, font = "bold", align = "center" }
	)
	ui.label(text("merge.standing", { level = row.level, dp = row.dp }), line(low), { size = 15, align = "center" })
	local origin = text("origin", { origin = content.stages[row.origin].name })
	ui.label(origin, line(low), { size = 14, color = "dim", align = "center" })
end

local function draw_stage_change(name: string, before: content.Stage, after: content.Stage, area: rect.Rect)
	widgets.change(name, before.name, after.name, after.tier - before.tier, area)
end

local function draw_result(row: board.Tower, result: quotes.Merge, area: rect.Rect)
	ui.well(area)
	local lines, cap = rect.rows(rect.inset(area, 18, 6), 5), forms.level_cap(row)
	local before, after = result.dps_before + result.dps_lost, result.dps_after
	widgets.change(text("merge.dp"), tostring(row.dp), tostring(result.dp), result.dp - row.dp, lines[1])
	widgets.change(text("merge.cap"), tostring(cap), tostring(result.level_cap), result.level_cap - cap, lines[2])
	draw_stage_change(text("merge.origin"), content.stages[row.origin], content.stages[result.origin], lines[3])
	draw_stage_change(text("merge.limit"), forms.stage_limit(row), content.stages[result.stage_limit], lines[4])
	widgets.change(text("merge.dps"), format.figure(before), format.figure(after), after - before, lines[5])
end

local function draw_pair(row: board.Tower, other: board.Tower, area: rect.Rect)
	local upright, x, y = compact.on(), rect.middle(area)
	local cells = if upright then rect.rows(area, 2, 24) else rect.columns(area, 2, area.width - 480)
	draw_party(other, text("merge.sacrifice"), "bad", cells[1])
	draw_party(row, text("merge.survivor"), "good", cells[2])
	ui.icon(if upright then "ui/arrow_down" else "ui/arrow_right", x, y, if upright then 24 else 52, "dp")
end

local function draw_notes(consequences: { Consequence }, warning: string, area: rect.Rect)
	if compact.on() then
		local lines: { ui.Line } = { { text = warning, size = 13, color = "warning" } }
		for index, consequence in consequences do
			local line: ui.Line =
				{ text = consequence.words, size = 13, icon = consequence.icon, color = consequence.color }
			table.insert(lines, index, line)
		end
		return widgets.scrolling_sheet("notes", lines, area)
	end
	local line = rect.stack(area, 8)
	local notes = rect.rows(rect.inset(line(68), 14, 0), 3)
	for index, consequence in consequences do
		widgets.tag(consequence.icon, consequence.words, notes[index], { size = 15, color = consequence.color })
	end
	ui.label(warning, line(22), { size = 15, color = "warning", align = "center" })
end

local function draw_merge(args: Args)
	local row, other = world.get(args.tower, board.Tower), world.get(args.other, board.Tower)
	if not row or not other then
		return screens.pop_to("play")
	end
	local result = quotes.merge(row, other)
	local inside = frame(text("merge.title"), MERGE_WIDTH, MERGE_HEIGHT, { screen = "merge", args = args })
	local footer, body = rect.bottom(inside, 44, 8)
	local pair, outcome = compact.pick(rect.left, rect.top)(body, compact.pick(260, 184), 8)
	local figures, notes = rect.top(outcome, compact.pick(math.min(outcome.height * 0.54, 132), 132), 8)
	local warning =
		text("merge.warning", { name = content.species[other.species].name, price = widgets.price(other.invested) })
	draw_pair(row, other, pair)
	draw_result(row, result, figures)
	draw_notes(merge.consequences(row, other), result.refusal or warning, notes)
	local buttons = rect.columns(footer, 3, 12)
	if ui.button(text("merge.confirm"), buttons[3], { style = "primary", first = true, disabled = result.refusal }) then
		send_merge(args.tower, args.other)
	elseif ui.button(text("merge.swap"), buttons[2], { size = 16, tooltip = text("merge.swap_tip") }) then
		args.tower, args.other = args.other, args.tower
	elseif ui.button(text("ui.cancel"), buttons[1], { action = "back" }) then
		screens.pop()
	end
end

local function draw_offspring(result: quotes.Fusion, area: rect.Rect)
	ui.panel(area, { color = "card", edge = "#ff7ac8", flat = true })
	local species = content.species[result.species]
	local standing = text("merge.standing", { level = 1, dp = result.dp })
	local cap = text("dna.cap", { cap = result.level_cap })
	local role: gfx.TextStyle = { size = 14, color = "money", align = "center" }
	if compact.on() then
		local line = draw_side_portrait(result.species, area)
		ui.label(species.name, line(24), { size = 20, font = "bold", align = "center" })
		ui.paragraph(species.role or "", line(36), role)
		ui.label(widgets.list("list.dots", { standing, cap }), line(18), { size = 14, align = "center" })
		return
	end
	local line = rect.stack(rect.inset(area, 12, 10), 2)
	widgets.portrait(result.species, line(area.height - 120))
	ui.label(species.name, line(30), { size = 24, font = "bold", align = "center" })
	ui.label(species.role or "", line(20), role)
	ui.label(standing, line(20), { size = 15, align = "center" })
	ui.label(cap, line(20), { size = 14, color = "dim", align = "center" })
end

local function draw_trio(row: board.Tower, other: board.Tower, result: quotes.Fusion, area: rect.Rect)
	local child, rest = rect.right(area, compact.pick(area.width * 0.37, 280))
	local width, gap = compact.pick(rest.width / 2 - 20, 210), compact.pick(20, 48)
	local parent, y = rect.left(rect.inset(rest, 0, compact.pick(0, 20)), width), area.y + area.height / 2
	draw_party(other, text("dna.parent"), "dim", parent)
	ui.icon("ui/plus", area.x + width + gap / 2, y, compact.pick(16, 28))
	draw_party(row, text("dna.parent"), "dim", rect.move(parent, width + gap, 0))
	ui.icon("icons/dna", (area.x + 2 * width + gap + child.x) / 2, y, compact.pick(20, 52))
	draw_offspring(result, child)
end

-- The level at which a fusion's result first does its parents' damage, if it starts below that and ever gets there.
local function break_even(result: quotes.Fusion): number?
	local grown = { species = result.species, level = 1, dp = result.dp, origin = result.origin }
	local volley = forms.volley(content.species[result.species].shape)
	while forms.levelled_damage(grown) * forms.levelled_speed(grown) * volley < result.dps_before do
		if grown.level >= result.level_cap then
			return nil
		end
		grown.level += 1
	end
	return if grown.level > 1 then grown.level else nil
end

local function draw_fusion_terms(result: quotes.Fusion, area: rect.Rect)
	local note, rest = rect.bottom(area, 24, 6)
	ui.well(rest)
	local figures, effects = rect.right(rect.inset(rest, 14, 8), 310, 24)
	local lines, before = rect.rows(rect.center(figures, figures.width, 81), 3), result.dps_before
	local brief = widgets.brief_effects(result.species)
	widgets.passage("fused effects", widgets.effects(result.species) or "", effects, compact.pick(13, 15), brief)
	for index, level in { 1, forms.stage_of(result.species).base_max_level } do
		local after =
			forms.stats({ species = result.species, level = level, dp = result.dp, origin = result.origin }).dps
		local name = text("dna.dps", { level = level })
		widgets.change(name, format.figure(before), format.figure(after), after - before, lines[index])
	end
	local even = break_even(result)
	if even then
		local price = widgets.price(quotes.level_price(1, even))
		ui.label(text("dna.even", { level = even, price = price }), lines[3], { size = 14, color = "dim" })
	end
	local terms = result.refusal or text("dna.terms", { price = widgets.price(result.fee) })
	ui.label(terms, note, { size = 16, color = if result.refusal then "warning" else "money", align = "center" })
end

local function draw_dna_buttons(
	args: Args,
	row: board.Tower,
	other: board.Tower,
	result: quotes.Fusion,
	footer: rect.Rect
)
	local buttons, order = rect.columns(footer, 3, 12), { tower = args.tower, partner = args.other }
	local parents = { other.species, row.species }
	if
		ui.button(
			text("dna.confirm"),
			buttons[3],
			{ style = "primary", first = true, disabled = run.check("fuse", order) }
		)
	then
		if play.send("fuse", order) then
			session.select(args.tower)
			screens.pop()
			ceremony.play(parents, result.species)
		end
	elseif not quotes.merge_refusal(row, other) and ui.button(text("dna.merge_instead"), buttons[2]) then
		screens.replace("merge", args)
	elseif ui.button(text("ui.cancel"), buttons[1], { action = "back" }) then
		screens.pop()
	end
end

local function draw_dna(args: Args)
	local row, other = world.get(args.tower, board.Tower), world.get(args.other, board.Tower)
	local result = if row and other then quotes.fusion(row, other) else nil
	if not row or not other or not result then
		return screens.pop_to("play")
	end
	local footer, body = rect.bottom(frame(text("dna.title"), 880, 590), 44, 10)
	local trio, terms = rect.top(body, compact.pick(96, 280), 10)
	draw_trio(row, other, result, trio)
	draw_fusion_terms(result, terms)
	draw_dna_buttons(args, row, other, result, footer)
end

screens.define("merge", { overlay = true, draw = draw_merge })
screens.define("dna", { overlay = true, draw = draw_dna })

--- Answers `other` being dropped onto `tower`: with a dialog, a merge, or the reason that there can be none.
function merge.begin(tower: world.Entity, other: world.Entity)
	local row, other_row = world.need(tower, board.Tower), world.need(other, board.Tower)
	local pair, refusal = quotes.fusion(row, other_row) ~= nil, run.check("merge", { tower = tower, sacrifice = other })
	if not pair and refusal then
		notify.refuse(refusal)
	elseif not pair and not settings.get("confirm_merge") then
		send_merge(tower, other)
	else
		dialog.open(if pair then "dna" else "merge", { tower = tower, other = other })
	end
end

return table.freeze(merge)
