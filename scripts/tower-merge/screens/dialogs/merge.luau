--!strict
-- What dropping one tower on another does: a merge, a DNA digivolution, or the choice between them.
local run = require("@engine/run")
local world = require("@engine/world")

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
local card = require("../tutorial/card")
local ceremony = require("./ceremony")
local content = require("../../content")
local forms = require("../../queries/forms")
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

local function draw_party(row: board.Tower, role: string, tint: string, area: rect.Rect)
	ui.panel(area, { color = "card", edge = tint, flat = true })
	local line = rect.stack(rect.inset(area, 10, 8), 1)
	ui.label(role, line(20), { size = 14, font = "bold", color = tint, align = "center" })
	widgets.portrait(row.species, line(area.height - 108))
	ui.label(content.species[row.species].name, line(28), { size = 20, font = "bold", align = "center" })
	ui.label(text("merge.standing", { level = row.level, dp = row.dp }), line(20), { size = 15, align = "center" })
	local origin = text("origin", { origin = content.stages[row.origin].name })
	ui.label(origin, line(20), { size = 14, color = "dim", align = "center" })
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

local function draw_merge(args: Args)
	local row, other = world.get(args.tower, board.Tower), world.get(args.other, board.Tower)
	if not row or not other then
		return screens.pop_to("play")
	end
	local result = quotes.merge(row, other)
	local footer, body = rect.bottom(dialog.frame(text("merge.title"), MERGE_WIDTH, MERGE_HEIGHT), 44, 8)
	local line = rect.stack(body, 8)
	local pair = line(184)
	draw_party(other, text("merge.sacrifice"), "bad", (rect.left(pair, 240)))
	draw_party(row, text("merge.survivor"), "good", (rect.right(pair, 240)))
	ui.icon("ui/arrow_right", pair.x + pair.width / 2, pair.y + pair.height / 2, 52, "dp")
	draw_result(row, result, line(132))
	local notes = rect.rows(rect.inset(line(68), 14, 0), 3)
	for index, consequence in merge.consequences(row, other) do
		widgets.tag(consequence.icon, consequence.words, notes[index], { size = 15, color = consequence.color })
	end
	local warning =
		text("merge.warning", { name = content.species[other.species].name, price = widgets.price(other.invested) })
	ui.label(result.refusal or warning, line(22), { size = 15, color = "warning", align = "center" })
	card.draw_under("merge", args, rect.center(rect.window(), MERGE_WIDTH, MERGE_HEIGHT))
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
	local line = rect.stack(rect.inset(area, 12, 10), 2)
	widgets.portrait(result.species, line(area.height - 120))
	ui.label(content.species[result.species].name, line(30), { size = 24, font = "bold", align = "center" })
	ui.label(content.species[result.species].role or "", line(20), { size = 14, color = "money", align = "center" })
	ui.label(text("merge.standing", { level = 1, dp = result.dp }), line(20), { size = 15, align = "center" })
	ui.label(text("dna.cap", { cap = result.level_cap }), line(20), { size = 14, color = "dim", align = "center" })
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
	widgets.passage("fused effects", widgets.effects(result.species) or "", effects, 15, brief)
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
	local footer, body = rect.bottom(dialog.frame(text("dna.title"), 880, 590), 44, 10)
	local trio, terms = rect.top(body, 280, 10)
	draw_party(other, text("dna.parent"), "dim", rect.new(trio.x, trio.y + 20, 210, 240))
	ui.icon("ui/plus", trio.x + 234, trio.y + 140, 28)
	draw_party(row, text("dna.parent"), "dim", rect.new(trio.x + 258, trio.y + 20, 210, 240))
	ui.icon("icons/dna", trio.x + 508, trio.y + 140, 52)
	draw_offspring(result, (rect.right(trio, 280)))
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
