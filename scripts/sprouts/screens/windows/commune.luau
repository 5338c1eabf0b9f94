--!strict
-- The overlay "commune", which offers the turn's tiles, and "survey", which puts it aside for a look at the map.
local audio = require("@engine/audio")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local cards = require("../cards")
local coach = require("../map/coach")
local content = require("../../content")
local controls = require("../map/controls")
local hud = require("../map/hud")
local orders = require("../orders")
local page = require("../menus/page")
local shown = require("../map/shown")
local status = require("../../queries/status")

type Args = { announced: boolean? }

local CARD_WIDTH = 372
local CARD_HEIGHT = 370
-- With more than three cards, each is narrower than this, and its picture gives way to its words.
local NARROW = 340

local function draw_card(index: number, id: string, cell: rect.Rect): boolean
	local tile = content.tiles[id]
	local dealt = if settings.calm() then 1 else ease.out((tween.since("commune") - index * 0.06) / 0.3)
	local area =
		rect.move(cell, 0, (1 - dealt) * 30 - tween.switch(`commune/{index}`, ui.focused() == `card/{index}`) * 10)
	local response = ui.card(`card/{index}`, area, { silent = true, edge = if tile.unique then "gold" else nil })
	local is_narrow = area.width < NARROW
	local header, body = rect.top(rect.inset(area, if is_narrow then 14 else 20), if is_narrow then 72 else 124, 24)
	cards.tile_header(id, header)
	ui.divider(body.x, body.y - 12, body.width)
	local lines = cards.tile_lines(id, 17)
	cards.add_flavour(lines, tile.description)
	ui.sheet(lines, body)
	return response.clicked
end

local function draw_subtitle(now: status.Status, area: rect.Rect)
	local warning = if now.ravenous and now.turn == 1
		then "commune.ravenous"
		elseif now.surges == 1 and status.next_surge(now.turn - 1) == now.turn then "commune.first_surge"
		else nil
	local words = text(warning or "commune.subtitle", { turn = now.turn })
	ui.label(words, area, { size = 18, align = "center", color = if warning then "bad" else "text" })
end

local function draw_hints(footer: rect.Rect)
	gfx.rect(footer.x, footer.y, footer.width, footer.height, { fill = "#101a16e0", radius = 22 })
	page.hints(
		footer,
		"left right",
		"hint.move",
		"confirm",
		"hint.choose",
		"registry",
		"commune.look",
		"info",
		"commune.help"
	)
end

local function read_keys()
	if ui.pressed("back") then
		notify.refuse(text("commune.blocked"))
	elseif ui.pressed("info") then
		screens.push("guide")
	elseif ui.pressed("registry") then
		screens.replace("survey")
	end
end

screens.define("commune", {
	overlay = true,
	automatic = true,
	transition = "fade",
	draw = function(args: Args)
		if not args.announced then
			args.announced = true
			tween.start("commune")
			audio.play("commune")
		end
		local now = shown.get().status
		local row = rect.stack(rect.center(rect.window(), 1240, 570))
		ui.label(text("commune.title"), row(60), { size = 44, font = "title", color = "accent", align = "center" })
		draw_subtitle(now, row(30))
		local spread =
			rect.center(row(CARD_HEIGHT + 64), math.min(#now.cards * (CARD_WIDTH + 22) - 22, 1240), CARD_HEIGHT)
		for index, cell in rect.columns(spread, #now.cards, 22) do
			if draw_card(index, now.cards[index], cell) and orders.send("choose", { card = index }) then
				audio.play("pick")
				screens.pop()
			end
		end
		local footer = rect.center(row(44), 620, 44)
		draw_hints(footer)
		read_keys()
	end,
})

screens.define("survey", {
	overlay = true,
	dim = 0,
	navigable = false,
	transition = "fade",
	draw = function()
		controls.read()
		coach.draw_hints(rect.inset(rect.window(), 360, hud.MARGIN), {
			{ action = "left up down right", label = text("hint.move") },
			{ action = "info", label = text("hint.info") },
			{ action = "overview", label = text("hud.overview") },
			{ action = "registry", label = text("commune.return") },
		})
		if ui.pressed("registry") or ui.pressed("back") or ui.pressed("confirm") then
			screens.replace("commune", { announced = true })
		end
	end,
})

return nil
