--!strict
-- Every species in a grid, with a search and filters, beside the page of the one chosen.
local engine_content = require("@engine/content")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local content = require("../../content")
local entry = require("./entry")
local knowledge = require("./knowledge")
local look = require("../look")
local widgets = require("../widgets")

type Rect = rect.Rect

--- `filters` holds an id for "stage", "family" and "attribute", where one is set.
export type Query = { words: string, filters: { [string]: string } }

local FILTERS = {
	{ field = "stage", kind = "stages" },
	{ field = "family", kind = "families" },
	{ field = "attribute", kind = "attributes" },
}
local COLUMNS, CARD_HEIGHT, GAP = 6, 102, 7
local PHONE_COLUMNS, PHONE_CARD_HEIGHT = 5, 78

local ALL = knowledge.ALL

local browser = {}

local function matches(id: string, query: Query): boolean
	local species: any = content.species[id] or content.enemies[id]
	for field, wanted in query.filters do
		if species[field] ~= wanted then
			return false
		end
	end
	local sought = string.lower(string.match(query.words, "^%s*(.-)%s*$") or "")
	return sought == "" or (knowledge.sighted(id) and string.find(string.lower(species.name), sought, 1, true) ~= nil)
end

local function draw_filters(query: Query, area: Rect): boolean
	local changed = false
	for index, cell in rect.columns(area, #FILTERS, 8) do
		local filter = FILTERS[index]
		local ids, labels = engine_content.ids(filter.kind), { text(`book.any_{filter.field}`) }
		for _, id in ids do
			table.insert(labels, engine_content.kind(filter.kind)[id].name)
		end
		local current = (table.find(ids, query.filters[filter.field] or "") or 0) + 1
		local chosen = ui.choice("", cell, labels, current, { id = filter.field })
		query.filters[filter.field] = ids[chosen - 1]
		changed = changed or chosen ~= current
	end
	return changed
end

local function draw_card(id: string, selected: boolean, area: Rect): boolean
	local response, hidden = ui.card(id, area, { selected = selected, first = selected }), not knowledge.sighted(id)
	local name, picture = rect.bottom(rect.inset(area, 4), 18)
	widgets.figure(id, picture, hidden)
	if knowledge.studied(id) then
		ui.icon(
			look.attribute((content.species[id] or content.enemies[id]).attribute).icon,
			area.x + 13,
			area.y + 13,
			16
		)
	end
	entry.mark(id, area)
	ui.label(knowledge.name(id), name, { size = 13, align = "center", color = if hidden then "dim" else "text" })
	return response.clicked
end

type Parts = { search: Rect, filters: Rect, counts: { Rect }, grid: Rect }

local function parts_of(area: Rect): Parts
	if compact.on() then
		local top, rest = rect.top(area, compact.TARGET, 10)
		local search, filters = rect.left(top, 160, 8)
		local foot, grid = rect.bottom(rest, 16, 8)
		return { search = search, filters = filters, counts = rect.columns((rect.right(foot, 320)), 2), grid = grid }
	end
	local line = rect.stack(area, 8)
	local count, search = rect.right(line(40), 170, 8)
	return {
		search = search,
		filters = line(38),
		counts = rect.rows(count, 2),
		grid = (rect.bottom(area, area.height - 98)),
	}
end

--- Draws the search, the filters and the grid. Returns the species now chosen, and whether its card was just pressed.
function browser.draw_list(species: string, query: Query, area: Rect): (string, boolean)
	local parts, pressed = parts_of(area), false
	local words = ui.entry(text("book.search"), parts.search, query.words, 24, { icon = "ui/search", id = "search" })
	local narrowed = draw_filters(query, parts.filters) or words ~= query.words
	query.words = words
	local found, chosen = {}, species
	for _, id in ALL do
		if matches(id, query) then
			table.insert(found, id)
		end
	end
	if narrowed then
		ui.scroll_to("species", 0)
		chosen = if table.find(found, species) then species else found[1] or species
	end
	local counts, raised, all = parts.counts, knowledge.progress()
	ui.label(
		text("book.count", { count = #found, all = #ALL }),
		counts[1],
		{ size = 14, color = "dim", align = "right" }
	)
	ui.label(
		text("book.raised_count", { count = raised, all = all }),
		counts[2],
		{ size = 14, color = "money", align = "right" }
	)
	if #found == 0 then
		ui.label(text("book.nothing"), parts.grid, { color = "dim", align = "center" })
	end
	local columns, height = compact.pick(PHONE_COLUMNS, COLUMNS), compact.pick(PHONE_CARD_HEIGHT, CARD_HEIGHT)
	ui.list(
		"species",
		parts.grid,
		{ count = #found, columns = columns, height = height, gap = GAP },
		function(index, cell)
			if draw_card(found[index], found[index] == species, cell) then
				chosen, pressed = found[index], true
			end
		end
	)
	return chosen, pressed
end

--- Draws the browser, and returns the species now chosen.
function browser.draw(species: string, query: Query, area: Rect): string
	local page, list = rect.right(area, 480, 12)
	local chosen = browser.draw_list(species, query, ui.panel(list))
	return entry.draw(species, ui.panel(page)) or chosen
end

return table.freeze(browser)
