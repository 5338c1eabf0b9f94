--!strict
-- The screen "totem_select": the first step of a new run.
local catalogue = require("@engine/content")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local cards = require("../cards")
local content = require("../../content")
local library = require("../../queries/library")
local lists = require("../lists")
local page = require("./page")
local wording = require("../../queries/wording/cards")

local COLUMNS = 4
-- Longer lists of tiles or categories are run together as text, which takes less room.
local MOST_TILE_ROWS = 4
local MOST_BARS = 8

local function add_tiles(lines: { ui.Line }, heading: string, tiles: { string })
	local names = {}
	cards.add_heading(lines, text(heading))
	for index, id in tiles do
		names[index] = content.tiles[id].name
		if #tiles <= MOST_TILE_ROWS then
			table.insert(lines, { text = names[index], icon = content.tiles[id].art, size = 16, gap = 5 })
		end
	end
	if #tiles > MOST_TILE_ROWS then
		table.insert(lines, { text = wording.list(names), gap = 5 })
	end
end

local function draw_summary(totem: content.Totem, area: rect.Rect)
	local lines: { ui.Line } = {}
	cards.add_heading(lines, text("totems.passive"))
	cards.add_sentences(lines, wording.totem(totem.id))
	cards.add_flavour(lines, totem.description)
	add_tiles(lines, "totems.core", totem.core_tiles)
	add_tiles(lines, "totems.uniques", totem.unique_tiles)
	ui.sheet(lines, area)
end

-- Draws the Commune's weights as bars, and returns the rest of the area.
local function draw_weights(totem: content.Totem, categories: { string }, area: rect.Rect): rect.Rect
	local chart, rest = rect.top(area, 26 + #categories * 27, 10)
	local row, heaviest = rect.stack(chart, 3), 2
	for _, weight in totem.weights do
		heaviest = math.max(heaviest, weight)
	end
	ui.label(text("totems.weights"), row(22), { size = 14, font = "bold", color = "accent" })
	for _, category in categories do
		local weight = totem.weights[category] or 1
		local name, bars = rect.left(row(24), 94, 4)
		local figure, bar = rect.right(bars, 30, 8)
		ui.label(wording.category(category), name, { size = 15 })
		ui.bar(rect.inset(bar, 0, 7), weight / heaviest, { color = content.categories[category].color })
		ui.label(format.number(weight), figure, { size = 15, font = "bold", align = "right" })
	end
	return rest
end

local function add_weights(lines: { ui.Line }, totem: content.Totem, categories: { string })
	local weights = {}
	for index, category in categories do
		local weight = format.number(totem.weights[category] or 1)
		weights[index] = text("totems.weight", { category = wording.category(category), weight = weight })
	end
	cards.add_heading(lines, text("totems.weights"))
	table.insert(lines, { text = wording.list(weights), gap = 5 })
end

local function draw_details(totem: content.Totem, area: rect.Rect)
	local categories, rest = catalogue.ids("categories"), area
	local lines: { ui.Line } = {}
	if #categories <= MOST_BARS and area.height >= #categories * 27 + 130 then
		rest = draw_weights(totem, categories, area)
	else
		add_weights(lines, totem, categories)
	end
	for _, tier in { 1, #content.tuning.tiers } do
		cards.add_heading(lines, text("totems.top_tier", { tier = tier }))
		cards.add_sentences(lines, wording.totem(totem.id, tier), 15)
	end
	ui.sheet(lines, rest)
end

local function draw_locked(entry: library.Entry, area: rect.Rect)
	local picture, words = rect.top(rect.center(area, area.width, 330), 170, 10)
	cards.picture("totems", entry.id, picture, true)
	ui.icon("ui/lock", picture.x + picture.width / 2, picture.y + 92, 40, "dim")
	local name, hint = rect.top(words, 34, 6)
	ui.label(text("card.locked"), name, { size = 22, font = "title", color = "dim", align = "center" })
	ui.paragraph(entry.hint, hint, { size = 16, color = "dim", align = "center" })
end

local function draw_card(entry: library.Entry, area: rect.Rect, details: boolean)
	local totem = content.totems[entry.id]
	local response = ui.card(entry.id, area, { color = if entry.unlocked then "card" else "panel", silent = true })
	if not entry.unlocked then
		draw_locked(entry, rect.inset(area, 18))
	else
		local header, body = rect.top(rect.inset(area, 18), math.min(112, area.height * 0.22), 14)
		cards.header(header, totem.art, totem.name)
		local draw = if details then draw_details else draw_summary
		draw(totem, body)
	end
	if response.clicked and page.admit(entry) then
		screens.push("sprout_select", { totem = entry.id })
	end
end

screens.define("totem_select", {
	transition = "right",
	lingers = true,
	backdrop = page.dusk,
	draw = function(args: { details: boolean? })
		local body, footer = page.frame(text("totems.title"), text("totems.subtitle"))
		local entries, details = library.entries("totems"), page.info(args.details)
		-- A second row takes some height from the first, so that its Totems' names are in view.
		local one_row = #entries <= COLUMNS
		local shape: ui.Shape = { count = #entries, columns = COLUMNS, height = if one_row then 520 else 420, gap = 16 }
		args.details = details
		lists.draw("totems", rect.inset(body, 0, 14), shape, function(index: number, cell: rect.Rect)
			draw_card(entries[index], cell, details)
		end)
		page.choice_hints(footer, if one_row then "left right" else page.ARROWS)
		dialog.back()
	end,
})

return nil
