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
local page = require("./page")
local wording = require("../../queries/wording/cards")

local function add_tiles(lines: { ui.Line }, heading: string, tiles: { string })
	cards.add_heading(lines, text(heading))
	for _, id in tiles do
		table.insert(lines, { text = content.tiles[id].name, icon = content.tiles[id].art, size = 16, gap = 5 })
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

local function draw_details(totem: content.Totem, area: rect.Rect)
	local categories, heaviest = catalogue.ids("categories"), 2
	local chart, rest = rect.top(area, 26 + #categories * 27, 10)
	local row = rect.stack(chart, 3)
	ui.label(text("totems.weights"), row(22), { size = 14, font = "bold", color = "accent" })
	for _, category in categories do
		local weight = totem.weights[category] or 1
		local name, bars = rect.left(row(24), 94, 4)
		local figure, bar = rect.right(bars, 30, 8)
		ui.label(wording.category(category), name, { size = 15 })
		ui.bar(rect.inset(bar, 0, 7), weight / heaviest, { color = content.categories[category].color })
		ui.label(format.number(weight), figure, { size = 15, font = "bold", align = "right" })
	end
	local lines: { ui.Line } = {}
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
		local header, body = rect.top(rect.inset(area, 18), 112, 14)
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
		local shape: ui.Shape = { count = #entries, columns = 4, height = 520, gap = 16 }
		args.details = details
		ui.list("totems", rect.inset(body, 0, 14), shape, function(index: number, cell: rect.Rect)
			draw_card(entries[index], cell, details)
		end)
		page.choice_hints(footer, "left right")
		dialog.back()
	end,
})

return nil
