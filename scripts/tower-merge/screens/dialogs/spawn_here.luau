--!strict
-- The spawn menu at an empty cell: every stage and attribute with its price, one click each.
local run = require("@engine/run")

local dialog = require("@lib/dialog")
local format = require("@lib/format")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local card = require("../tutorial/card")
local content = require("../../content")
local geometry = require("../board/geometry")
local look = require("../look")
local quotes = require("../../queries/quotes")
local session = require("../session")
local widgets = require("../widgets")

type Args = { x: number, y: number, hint: string? }

local WIDTH, ROW_HEIGHT, NAME_WIDTH = 490, 42, 92
-- Kept free under the menu for a hint.
local FOOT_ROOM = 78

local spawn_here = {}

local function offer(args: Args, stage: string, attribute: string?, area: rect.Rect)
	local order = { x = args.x, y = args.y, stage = stage, attribute = attribute }
	local name =
		`{content.stages[stage].name} {if attribute then content.attributes[attribute].name else text("random")}`
	local refusal = run.check("spawn", order)
	local pressed = ui.button("", area, { id = name, label = name, disabled = refusal })
	local style = { size = 14, font = "bold", align = "center", color = if refusal then "dim" else "money" }
	ui.label(format.count(quotes.spawn_price(stage, attribute)), rect.inset(area, 4), style :: any)
	if pressed and play.send("spawn", order) then
		session.select(board.tower_at(args.x, args.y))
		screens.pop()
	end
end

local function draw_headings(area: rect.Rect)
	for index, cell in rect.columns(area, #quotes.attributes + 1, 6) do
		local attribute = quotes.attributes[index - 1]
		local icon, name = rect.top(cell, 26)
		ui.icon(
			if attribute then look.attribute(attribute).icon else "icons/dice",
			icon.x + icon.width / 2,
			icon.y + 12,
			24
		)
		local words = if attribute then content.attributes[attribute].name else text("random")
		ui.label(words, name, { size = 13, color = "dim", align = "center" })
	end
end

local function draw(args: Args)
	local outside = ui.area("outside", rect.window(), { focusable = false, silent = true })
	local x, y = geometry.window_point(args.x, args.y)
	local half, height = geometry.CELL / 2, 110 + #quotes.stages_on_sale * (ROW_HEIGHT + 6)
	ui.ring(rect.new(x - half, y - half, geometry.CELL, geometry.CELL), 4)
	local _, room = rect.bottom(rect.inset(rect.window(), 6), FOOT_ROOM)
	local left = if x + half + 8 + WIDTH <= room.x + room.width then x + half + 8 else x - half - 8 - WIDTH
	local area = rect.keep_inside(rect.new(left, y - 50, WIDTH, height), room)
	ui.panel(area, { color = "popup" })
	local row = rect.stack(rect.inset(area, 14, 10), 6)
	local close, title = rect.right(row(32), 110)
	widgets.tag("icons/egg", text("spawn.here"), title, { size = 20, font = "bold", color = "accent" })
	local cancelled =
		ui.button(text("ui.cancel"), close, { action = "back", style = "quiet", size = 14, focusable = false })
	draw_headings((rect.right(row(44), WIDTH - 28 - NAME_WIDTH)))
	for _, stage in quotes.stages_on_sale do
		local name, offers = rect.left(row(ROW_HEIGHT), NAME_WIDTH - 4, 4)
		ui.label(content.stages[stage].name, name, { size = 15, font = "bold", color = look.stage_color(stage) })
		for index, cell in rect.columns(offers, #quotes.attributes + 1, 6) do
			offer(args, stage, quotes.attributes[index - 1], cell)
		end
	end
	card.draw_under("spawn_here", args, area)
	if cancelled or outside.clicked or outside.alternate then
		screens.pop()
	end
end

screens.define("spawn_here", { overlay = true, dim = 0.35, transition = "fade", draw = draw })

function spawn_here.open(x: number, y: number)
	dialog.open("spawn_here", { x = x, y = y })
end

return table.freeze(spawn_here)
