--!strict
-- The selected tower: what it is, what it does and where it can go from here.
local gfx = require("@engine/gfx")
local world = require("@engine/world")

local compact = require("@lib/compact")
local format = require("@lib/format")
local memo = require("@lib/memo")
local panels = require("@lib/panels")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local coach = require("../tutorial/coach")
local content = require("../../content")
local describe = require("../../queries/describe")
local drawer = require("./drawer")
local forms = require("../../queries/forms")
local roster = require("../roster")
local session = require("../session")
local strip = require("../strip")
local tower_orders = require("./tower_orders")
local widgets = require("../widgets")

type Rect = rect.Rect

--- A place that the tower can go: by a path, or by DNA with a partner. `air` marks a path to a form that hits flyers.
type Prospect = { species: string, words: string, open: boolean, tip: string, air: boolean? }

--- The rows that mods add to the sheet, the height that they need, and by how much the tower's own effects outgrow
--- their usual room.
export type Added = { lines: { ui.Line }, height: number, overflow: number }

local MOST_PROSPECTS = 5
local PADDING = 12
-- Mods' rows scroll sooner than leave the effects less than this.
local LEAST_EFFECTS_HEIGHT = 48
local USUAL_EFFECTS_HEIGHT, EFFECTS_SIZE = 76, 14

panels.define("tower")

local tower_sheet = {}

local function explain(id: string, area: Rect, values: { [string]: any })
	widgets.explain(id, area, function(): string
		return text(id, values)
	end)
end

local function draw_level(row: board.Tower, area: Rect)
	local cap, ready = forms.level_cap(row), forms.ready_level(row)
	local label = text("tower.level", { level = row.level, cap = cap })
	ui.bar(area, row.level / cap, { color = if row.level >= ready then "#2fa860" else "#2f88c8" })
	if ready < cap then
		gfx.rect(area.x + area.width * ready / cap - 1, area.y - 2, 2, area.height + 4, { fill = theme.color("good") })
	end
	ui.label(label, rect.inset(area, 8, 0), { size = 14, font = "bold", outline = "#000000bb" })
	explain("tower.level_tip", area, { ready = ready })
	coach.spotlight("level", area)
end

local function draw_dp(row: board.Tower, area: Rect)
	widgets.tag("icons/dp", text("dp", { dp = row.dp }), area, { size = 16, font = "bold", color = "dp" })
	explain("tower.dp_tip", area, {})
end

local function record_of(row: board.Tower): string
	return text("tower.record", { kills = format.count(row.kills), damage = format.count(row.damage) })
end

local function draw_heading(row: board.Tower, area: Rect)
	local species = content.species[row.species]
	local picture, words = rect.left(area, area.height, 12)
	local line = rect.stack(words, 2)
	widgets.portrait(row.species, picture)
	local tip = if ui.over(picture) then text("tower.portrait_tip", { record = record_of(row) }) else nil
	if ui.area("portrait", picture, { tooltip = tip, label = "portrait" }).clicked then
		screens.push("encyclopedia", { species = row.species })
	end
	ui.label(species.name, line(28), { size = 23, font = "bold" })
	ui.label(widgets.lineage(row.species), line(20), { size = 15, color = "dim" })
	local dp, attribute = rect.right(line(22), 84, 4)
	widgets.attribute(species.attribute, attribute, 15)
	draw_dp(row, dp)
	draw_level(row, line(20))
end

local function origin_names(row: board.Tower): { [string]: string }
	return { origin = content.stages[row.origin].name, limit = forms.stage_limit(row).name }
end

-- DNA ignores the Origin's limit, so a tower that is past the limit does not state it.
local function origin_words(row: board.Tower): string
	local is_past = forms.stage_of(row.species).tier > forms.stage_limit(row).tier
	return text(if is_past then "origin" else "tower.origin", origin_names(row))
end

local function draw_origin(row: board.Tower, area: Rect)
	widgets.tag("icons/origin", origin_words(row), area, { size = 14 })
	explain("tower.origin_tip", area, origin_names(row))
end

local bare_stats = memo(function(row: board.Tower): forms.Stats
	return forms.stats(row)
end)

local function draw_stats(tower: world.Entity, row: board.Tower, area: Rect)
	local now, bare = board.stats(tower), bare_stats(row, roster.get())
	local cells = if compact.on() then rect.grid(area, 2, 2) else rect.columns(area, 4, 6)
	local draw = compact.pick(widgets.stat_line, widgets.stat)
	local function tile(index: number, icon: string, name: string, value: number, plain: number)
		local tint = if value > plain + 0.001 then "good" elseif value < plain - 0.001 then "bad" else nil
		draw(icon, text(name), format.figure(value), cells[index], tint)
	end
	tile(1, "icons/damage", "stat_name.damage", now.damage, bare.damage)
	tile(2, "icons/rate", "stat_name.rate", now.attacks_per_second, bare.attacks_per_second)
	tile(3, "icons/range", if now.hits_flying then "stat_name.air_range" else "stat_name.range", now.range, bare.range)
	tile(4, "marks/burn", "stat_name.dps", now.dps, bare.dps)
	coach.spotlight("stats", area)
end

local prospects = memo(function(species: string, dp: number, origin: string): { Prospect }
	local found: { Prospect } = {}
	local limit = forms.stage_limit({ species = species, level = 1, dp = dp, origin = origin })
	local offered = forms.offers(species, dp)
	for _, path in content.species[species].paths do
		local fits = table.find(offered, path.to) ~= nil
		local words, open =
			text("dp", { dp = describe.window(path) }), fits and forms.stage_of(path.to).tier <= limit.tier
		local standing = if open then "tower.path_open" elseif fits then "tower.path_barred" else "tower.path_shut"
		local tip = text(standing, { name = content.species[path.to].name })
		local air = forms.hits_flying(path.to)
		tip = if air then `{tip}\n{text("air.yes")}` else tip
		table.insert(found, { species = path.to, words = words, open = open, tip = tip, air = air })
	end
	for _, recipe in forms.pairs_of(species) do
		local side = table.find(recipe.parents, species)
		if side then
			local partner = recipe.parents[3 - side]
			local names = { partner = content.species[partner].name, result = content.species[recipe.result].name }
			table.insert(
				found,
				{ species = partner, words = text("dna"), open = true, tip = text("tower.dna_tip", names) }
			)
		end
	end
	return found
end)

local function draw_prospect(prospect: Prospect, index: number, area: Rect)
	local options: ui.Options =
		{ tooltip = prospect.tip, label = prospect.tip, edge = if prospect.open then "good" else nil }
	if ui.card(`prospect {index}`, area, options).clicked then
		screens.push("encyclopedia", { species = prospect.species })
	end
	local inside = rect.inset(area, 3, 1)
	local picture, words = rect.left(inside, inside.height, 1)
	if words.width < inside.height then
		words, picture = rect.bottom(inside, 15, -2)
	end
	widgets.figure(prospect.species, picture)
	if prospect.air then
		ui.icon("marks/flying", area.x + area.width - 11, area.y + 10, 14)
	end
	local ink = if prospect.open then "good" else "dim"
	ui.label(prospect.words, words, { size = 14, font = "bold", color = ink, align = "center" })
end

local function draw_prospects(row: board.Tower, area: Rect)
	local found = prospects(row.species, row.dp, row.origin)
	if #found == 0 then
		ui.well(area)
		ui.label(text("tower.final_form"), rect.inset(area, 10, 0), { size = 14, color = "dim", align = "center" })
	end
	local shape: strip.Shape = { count = #found, least = 3, most = compact.pick(3, MOST_PROSPECTS), gap = 5 }
	strip.draw("prospects", area, shape, function(index, cell)
		draw_prospect(found[index], index, cell)
	end)
end

local function effect_words(id: string): string
	local role, effects = content.species[id].role, widgets.effects(id)
	local told = effects or content.species[id].description
	return if role then `{text("role", { role = role })}\n{told}` else told
end

-- The role alone stands for a species that has no effects, and gives way to those of one that has.
local function brief_words(id: string): string?
	return if widgets.effects(id) then widgets.brief_effects(id) else content.species[id].role
end

--- What mods have to say of a tower, on a sheet of some width.
function tower_sheet.added_rows(tower: world.Entity, row: board.Tower, width: number): Added
	local lines = panels.lines("tower", { entity = tower, x = row.x, y = row.y })
	local needed = widgets.height(effect_words(row.species), width - 2 * PADDING, EFFECTS_SIZE)
	return {
		lines = lines,
		height = if #lines > 0 then ui.sheet_height(lines, width - 2 * PADDING) else 0,
		overflow = if needed > USUAL_EFFECTS_HEIGHT then needed - USUAL_EFFECTS_HEIGHT + 2 else 0,
	}
end

local function draw_effects(species: string, added: Added, area: Rect)
	local gap = if added.height > 0 then 14 else 0
	local rows, own = rect.bottom(area, math.min(added.height, area.height - LEAST_EFFECTS_HEIGHT), gap)
	widgets.passage(`effects {species}`, effect_words(species), own, EFFECTS_SIZE, brief_words(species))
	if added.height > 0 then
		ui.scroll("added rows", rows, added.height, function(contents: Rect)
			ui.sheet(added.lines, contents)
		end)
	end
end

function tower_sheet.draw(tower: world.Entity, row: board.Tower, added: Added, area: Rect)
	ui.panel(area, { edge = widgets.edge(row.species) })
	local orders, rest = rect.bottom(rect.inset(area, PADDING), tower_orders.HEIGHT, 7)
	-- A last form has only a note where the paths would be, which gives way to long effects.
	local has_paths = added.overflow == 0 or #prospects(row.species, row.dp, row.origin) > 0
	local paths, above = rect.bottom(rest, if has_paths then 44 else 0, if has_paths then 4 else 0)
	local heading, lower = rect.top(above, 96, 4)
	local origin, details = rect.top(lower, 22, 4)
	local tiles, effects = rect.top(details, 46, 4)
	draw_heading(row, heading)
	draw_origin(row, origin)
	draw_stats(tower, row, tiles)
	draw_effects(row.species, added, effects)
	if has_paths then
		draw_prospects(row, paths)
	end
	tower_orders.draw(tower, row, orders)
end

local function detail_lines(tower: world.Entity, row: board.Tower): { ui.Line }
	local lines = panels.lines("tower", { entity = tower, x = row.x, y = row.y }, {
		{ text = widgets.lineage(row.species), size = 13, color = "dim" },
		{ text = origin_words(row), size = 13, icon = "icons/origin" },
		{ text = effect_words(row.species), size = EFFECTS_SIZE, gap = 6 },
	})
	table.insert(lines, { text = record_of(row), size = 13, color = "dim", gap = 6 })
	return lines
end

local function draw_details(tower: world.Entity, row: board.Tower, area: Rect)
	local book, rest = rect.bottom(area, compact.TARGET, 4)
	local paths, above = rect.bottom(rest, 52, 8)
	widgets.scrolling_sheet(`details {tower}`, detail_lines(tower, row), rect.inset(above, 2, 0))
	draw_prospects(row, paths)
	if ui.button(text("menu.encyclopedia"), book, { icon = "ui/book", size = 15 }) then
		screens.push("encyclopedia", { species = row.species })
	end
end

-- Returns whether the player asked for the list of targets.
local function draw_orders(tower: world.Entity, row: board.Tower, area: Rect): boolean
	local standing, rest = rect.top(area, 20, 3)
	local figures, orders = rect.top(rest, 38, 4)
	local dp, level = rect.right(standing, 76, 6)
	draw_level(row, level)
	draw_dp(row, dp)
	draw_stats(tower, row, figures)
	return tower_orders.draw_grid(tower, row, orders)
end

--- The sheet on a phone, which shows one page at a time: the orders, the details or the targets.
function tower_sheet.draw_drawer(tower: world.Entity, row: board.Tower, area: Rect)
	local species, page, view = content.species[row.species], session.drawer(), session.view()
	local heading, body = drawer.frame(area, widgets.edge(row.species))
	local button, words = rect.right(heading, compact.TARGET, 4)
	local name, kind = rect.top(words, 25)
	local stage, attribute = rect.right(kind, kind.width / 2)
	ui.label(species.name, name, { size = 19, font = "bold" })
	widgets.attribute(species.attribute, attribute, 13)
	ui.label(content.stages[species.stage].name, stage, { size = 13, color = "dim" })
	if page == "details" then
		draw_details(tower, row, body)
	elseif page == "targets" then
		view.drawer = if tower_orders.draw_targets(tower, body) then nil else view.drawer
	elseif draw_orders(tower, row, body) then
		view.drawer = "targets"
	end
	if page == "details" or page == "targets" then
		view.drawer = if widgets.icon_button(text("ui.back"), "ui/arrow_left", button) then nil else view.drawer
	elseif widgets.icon_button(text("tower.details"), "ui/info", button) then
		view.drawer = "details"
	end
end

return table.freeze(tower_sheet)
