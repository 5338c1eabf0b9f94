--!strict
-- The screen "games": a card for each game.
local app = require("@engine/app")
local compact = require("@lib/compact")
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
	local inside = rect.inset(area, compact.pick(8, 14))
	local cover, rest = rect.top(inside, math.min(inside.width * 9 / 16, inside.height / 2), compact.pick(2, 12))
	local buttons, words = rect.bottom(rest, 46, compact.pick(4, 10))
	local title, description = rect.top(words, compact.pick(26, 38), 2)
	draw_cover(game, rect.center(cover, cover.height * 16 / 9, cover.height))
	ui.label(game.title, title, { size = compact.pick(19, 26), font = "title" })
	ui.paragraph(game.description, description, { size = compact.pick(13, 16), color = "dim" })
	local play, mods = rect.left(buttons, buttons.width * compact.pick(0.42, 0.5) - 5, compact.pick(6, 10))
	local label = text("launcher.play", { game = game.title })
	local options: ui.Options = { id = game.id, style = "primary", icon = "ui/play", label = label }
	if ui.button(text("launcher.play_short"), play, options) or response.clicked then
		app.launch(game.id)
	end
	draw_mods_button(game, mods)
end

local function draw_quit(area: rect.Rect)
	if ui.button(text("launcher.quit"), area, { icon = "ui/exit", size = 16 }) then
		app.quit()
	end
end

local function draw_games(area: rect.Rect, height: number, gap: number)
	local games = shelf.get().games
	if #games == 0 then
		ui.label(text("launcher.no_games"), area, { size = 22, align = "center" })
	end
	local shape: ui.Shape = { count = #games, columns = COLUMNS, height = height, gap = gap }
	ui.list("games", area, shape, function(index: number, cell: rect.Rect)
		draw_card(games[index], cell)
	end)
end

local function draw_phone()
	local header, body = rect.top(rect.inset(rect.window(), 10, 6), 44, 8)
	local quit, rest = rect.right(header, 100, 12)
	local title, advice = rect.left(rest, 170, 8)
	ui.icon("trellis", header.x + 22, header.y + 22, 42)
	ui.label(text("launcher.title"), (rect.right(title, 120)), { size = 26, font = "title" })
	ui.paragraph(shelf.advice(), advice, { size = 13, color = "dim", align = "right", valign = "middle" })
	draw_games(body, math.min(body.height, CARD_HEIGHT), 8)
	draw_quit(quit)
end

local function draw_desktop()
	local header, rest = rect.top(rect.inset(rect.page(), 48, 38), 96, 30)
	local footer, body = rect.bottom(rest, 44, 20)
	ui.icon("trellis", header.x + 44, header.y + 48, 88)
	ui.text(text("launcher.title"), header.x + 104, header.y + 2, { size = 44, font = "title" })
	ui.label(text("launcher.tagline"), rect.new(header.x + 106, header.y + 68, 400, 24), { color = "dim" })
	draw_games(body, CARD_HEIGHT, 24)
	local quit, notes = rect.right(footer, 130, 24)
	local keys, advice = rect.right(notes, 260, 24)
	ui.paragraph(shelf.advice(), advice, { size = 15, color = "dim", valign = "middle" })
	ui.hints(keys, {
		{ action = "left right", label = text("launcher.move") },
		{ action = "confirm", label = text("launcher.choose") },
	}, "right")
	draw_quit(quit)
end

screens.define("games", {
	draw = function()
		draw_lattice()
		compact.pick(draw_phone, draw_desktop)()
	end,
})

return nil
