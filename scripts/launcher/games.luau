--!strict
-- The screen "games": a card for each game.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

local shelf = require("./shelf")

local COLUMNS = 3
local CARD_HEIGHT = 420

local function draw_lattice()
	local window = rect.window()
	ui.backdrop()
	local style: gfx.Style = { stroke = "#ffffff06", width = 3 }
	for x = -window.height, window.width, 96 do
		gfx.line({ x, 0, x + window.height, window.height }, style)
		gfx.line({ x + window.height, 0, x, window.height }, style)
	end
	gfx.circle(window.width / 2, window.height * 0.45, 380, { fill = theme.color("accent"), blur = 300, alpha = 0.06 })
end

local function draw_cover(game: app.Game, area: rect.Rect)
	local x, y = rect.middle(area)
	ui.well(area, 4)
	if gfx.has_art(`covers/{game.id}`) then
		gfx.sprite(`covers/{game.id}`, x, y, { width = area.width, height = area.height })
	else
		ui.icon("trellis", x, y, 110)
	end
	ui.box(area, { stroke = theme.color("edge"), radius = 2 })
end

local function draw_mods_button(game: app.Game, area: rect.Rect)
	local on, faulty = 0, false
	for _, mod in game.mods do
		on += if mod.enabled then 1 else 0
		faulty = faulty or (mod.enabled and #mod.faults > 0)
	end
	local label = if #game.mods > 0 then text("mods.count", { on = on, all = #game.mods }) else text("mods.button")
	local options: ui.Options = {
		id = `{game.id}/mods`,
		icon = if faulty then "ui/warning" else "ui/puzzle",
		style = if faulty then "danger" else nil,
		tooltip = if faulty then text("mods.faulty") else nil,
		size = 16,
	}
	if ui.button(label, area, options) then
		screens.push("mods", { game = game.id })
	end
end

local function draw_card(game: app.Game, area: rect.Rect)
	local response = ui.card(`{game.id}/card`, area, { focusable = false, color = "panel" })
	local inside = rect.inset(area, 14)
	local cover, rest = rect.top(inside, inside.width * 9 / 16, 12)
	local buttons, words = rect.bottom(rest, 46, 10)
	local title, description = rect.top(words, 38, 2)
	draw_cover(game, cover)
	ui.label(game.title, title, { size = 26, font = "title" })
	ui.paragraph(game.description, description, { size = 16, color = "dim" })
	local cells = rect.columns(buttons, 2, 10)
	local label = text("launcher.play", { game = game.title })
	local options: ui.Options = { id = game.id, style = "primary", icon = "ui/play", label = label }
	if ui.button(text("launcher.play_short"), cells[1], options) or response.clicked then
		app.launch(game.id)
	end
	draw_mods_button(game, cells[2])
end

screens.define("games", {
	draw = function()
		draw_lattice()
		local installed = shelf.get()
		local header, rest = rect.top(rect.inset(rect.page(), 48, 38), 96, 30)
		local footer, body = rect.bottom(rest, 44, 20)
		ui.icon("trellis", header.x + 44, header.y + 48, 88)
		ui.text(text("launcher.title"), header.x + 104, header.y + 2, { size = 44, font = "title" })
		ui.label(text("launcher.tagline"), rect.new(header.x + 106, header.y + 68, 400, 24), { color = "dim" })
		if #installed.games == 0 then
			ui.label(text("launcher.no_games"), body, { size = 22, align = "center" })
		end
		local shape: ui.Shape = { count = #installed.games, columns = COLUMNS, height = CARD_HEIGHT, gap = 24 }
		ui.list("games", body, shape, function(index: number, cell: rect.Rect)
			draw_card(installed.games[index], cell)
		end)
		local quit, notes = rect.right(footer, 130, 24)
		local keys, folder = rect.right(notes, 260, 24)
		ui.paragraph(text("launcher.folder", { folder = installed.folder }), folder, {
			size = 15,
			color = "dim",
			valign = "middle",
		})
		ui.hints(keys, {
			{ action = "left right", label = text("launcher.move") },
			{ action = "confirm", label = text("launcher.choose") },
		}, "right")
		if ui.button(text("launcher.quit"), quit, { icon = "ui/exit", size = 16 }) then
			app.quit()
		end
	end,
})

return nil
