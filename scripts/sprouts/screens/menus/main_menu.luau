--!strict
-- The screen "main_menu".
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local menu = require("@lib/menu")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local content = require("../../content")
local orders = require("../orders")
local page = require("./page")

local function draw_title(area: rect.Rect)
	local x, y = rect.middle(area)
	gfx.rect(x - 250, y - 40, 500, 110, { fill = "#0b1512", radius = 55, blur = 70, alpha = 0.5 })
	local style: gfx.TextStyle = { size = 104, font = "title", color = "#f3ecd4", align = "center", valign = "middle" }
	gfx.text(text("menu.title"), x, y - 14 + tween.wave(5) * 2, style)
	ui.label(text("menu.tagline"), rect.new(area.x, y + 58, area.width, 28), { size = 19, align = "center" })
end

local function continue_label(summary: any): string
	local map = type(summary) == "table" and content.maps[summary.map]
	if map and type(summary.turn) == "number" then
		return text("menu.saved", { map = map.name, turn = summary.turn })
	end
	return text("menu.continue")
end

local function entries(): { menu.Entry }
	local list = { menu.opener(text("menu.start"), "totem_select"), menu.opener(text("menu.library"), "library") }
	local saved = slots.inspect(orders.SLOT)
	if saved.state ~= "empty" or saved.backup then
		table.insert(list, 1, {
			label = continue_label(saved.summary),
			choose = function()
				slots.load(orders.SLOT, "in_run")
			end,
		})
	end
	table.insert(list, menu.opener(text("menu.guide"), "guide"))
	local exit: menu.Entry = { label = text("menu.exit"), choose = app.quit }
	return menu.join(list, menu.added("main"), { menu.opener(text("menu.settings"), "settings"), exit })
end

screens.define("main_menu", {
	music = "title",
	transition = "right",
	lingers = true,
	backdrop = function()
		page.backdrop(0.08)
	end,
	draw = function()
		local title, rest = rect.top(rect.inset(rect.page(), 36, 12), 250, 10)
		local footer, body = rect.bottom(rest, 34, 20)
		draw_title(title)
		local list = entries()
		menu.draw(list, rect.center(body, 330, math.min(menu.height(list), body.height)))
		ui.box(rect.center(footer, 300, 38), { fill = "#0b1512b0", radius = 19 })
		page.hints(footer, "up down", "hint.move", "confirm", "hint.choose")
	end,
})

return nil
