--!strict
-- The question before a tower is sold.
local world = require("@engine/world")

local dialog = require("@lib/dialog")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local content = require("../../content")
local quotes = require("../../queries/quotes")
local widgets = require("../widgets")

local sell = {}

local function draw(args: { tower: world.Entity })
	local row = world.get(args.tower, board.Tower)
	if not row then
		return screens.pop_to("play")
	end
	local title = text("sell.title", { name = content.species[row.species].name })
	local footer, body = rect.bottom(dialog.frame(title, 500, 296), 44, 16)
	local picture, words = rect.left(body, body.height, 18)
	local line, refund = rect.stack(words, 4), text("sell.refund", { price = widgets.price(quotes.sell_value(row)) })
	widgets.portrait(row.species, picture)
	ui.label(text("merge.standing", { level = row.level, dp = row.dp }), line(26), { size = 18 })
	widgets.tag("icons/byte", refund, line(36), { size = 22, font = "bold", color = "money" })
	ui.label(text("sell.invested", { price = widgets.price(row.invested) }), line(24), { size = 15, color = "dim" })
	ui.label(text("sell.warning"), line(24), { size = 15, color = "warning" })
	local buttons = rect.columns(footer, 2, 12)
	local cancelled = ui.button(text("ui.cancel"), buttons[1], { action = "back" })
	local confirmed = ui.button(text("sell.confirm"), buttons[2], { style = "danger", first = true })
	if cancelled or (confirmed and play.send("sell", { tower = args.tower })) then
		screens.pop()
	end
end

screens.define("sell", { overlay = true, draw = draw })

function sell.begin(tower: world.Entity)
	dialog.open("sell", { tower = tower })
end

return table.freeze(sell)
