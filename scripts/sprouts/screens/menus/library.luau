--!strict
-- The screen "library": everything that can be unlocked, and how.
local dialog = require("@lib/dialog")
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

type Args = { tab: number?, entry: number? }

local KINDS = { "sprouts", "totems", "tiles", "maps" }

local function describe(kind: string, id: string): { ui.Line }
	local lines: { ui.Line } = {}
	if kind == "sprouts" then
		lines = cards.sprout_lines(id)
		table.insert(lines, 1, { text = text("card.base_stats", content.sprouts[id].base_stats), font = "bold" })
		cards.add_flavour(lines, content.sprouts[id].description)
	elseif kind == "totems" then
		cards.add_sentences(lines, wording.totem(id))
		cards.add_flavour(lines, content.totems[id].description)
	elseif kind == "tiles" then
		lines = cards.tile_lines(id)
		cards.add_flavour(lines, content.tiles[id].description)
	else
		local map = content.maps[id]
		local size = text("team.map_size", { width = map.width, height = map.height, totems = #map.decay_totems })
		table.insert(lines, { text = size, size = 16 })
		cards.add_flavour(lines, map.description)
	end
	return lines
end

local function draw_details(kind: string, entry: library.Entry, area: rect.Rect)
	local picture, rest = rect.top(ui.panel(area), 160, 8)
	local name, body = rect.top(rest, 36, 8)
	cards.picture(kind, entry.id, picture, not entry.unlocked)
	local title = if entry.unlocked then entry.name else text("card.locked")
	ui.label(title, name, { size = 24, font = "title", align = "center" })
	if entry.unlocked then
		ui.sheet(describe(kind, entry.id), body)
	else
		ui.paragraph(entry.hint, body, { color = "dim", align = "center" })
	end
end

local function draw_card(kind: string, entry: library.Entry, area: rect.Rect): boolean
	local response =
		ui.card(`{kind}/{entry.number}`, area, { color = if entry.unlocked then "card" else "panel", silent = true })
	local name, picture = rect.bottom(rect.inset(area, 10), 24, 4)
	cards.picture(
		kind,
		entry.id,
		if kind == "maps" then rect.inset(rect.move(picture, 0, 10), 0, 8) else picture,
		not entry.unlocked
	)
	ui.text(tostring(entry.number), area.x + 12, area.y + 8, { size = 14, font = "bold", color = "dim" })
	local label = if entry.unlocked then entry.name else text("card.unknown")
	ui.label(
		label,
		name,
		{ size = 16, font = "bold", color = if entry.unlocked then "text" else "dim", align = "center" }
	)
	return response.focused
end

local function tab_labels(): { string }
	local labels = {}
	for index, kind in KINDS do
		local entries, unlocked = library.entries(kind), 0
		for _, entry in entries do
			unlocked += if entry.unlocked then 1 else 0
		end
		labels[index] = text(`library.{kind}`, { unlocked = unlocked, all = #entries })
	end
	return labels
end

screens.define("library", {
	transition = "right",
	lingers = true,
	backdrop = page.dusk,
	draw = function(args: Args)
		local body, footer = page.frame(text("library.title"), text("library.record", library.record()))
		local details, shelves = rect.right(body, 350, 20)
		local tabs, grid = rect.top(shelves, 42, 16)
		local tab = ui.tabs("kinds", tabs, tab_labels(), args.tab or 1)
		local kind = KINDS[tab]
		if tab ~= args.tab then
			args.tab, args.entry = tab, 1
			ui.scroll_to(kind, 0)
			ui.focus(`{kind}/1`)
		end
		local entries = library.entries(kind)
		lists.draw(kind, grid, { count = #entries, columns = 4, height = 162, gap = 12 }, function(index, cell)
			args.entry = if draw_card(kind, entries[index], cell) then index else args.entry
		end)
		draw_details(kind, entries[math.min(args.entry or 1, #entries)], details)
		page.hints(footer, page.ARROWS, "hint.move", "previous_tab next_tab", "hint.page", "back", "hint.back")
		dialog.back()
	end,
})

return nil
