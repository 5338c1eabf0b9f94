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
local strip = require("../strip")
local widgets = require("../widgets")

type Args = { x: number, y: number, hint: string? }
--- Without an attribute, it is the column of random spawns.
type Column = { attribute: string?, x: number, width: number }

local WIDTH, ROW_HEIGHT, NAME_WIDTH, GAP = 490, 42, 92, 6
local MOST_COLUMNS, MOST_ROWS = 5, 8
-- Kept free under the menu for a hint.
local FOOT_ROOM = 78

local spawn_here = {}

local function offer(args: Args, stage: string, attribute: string?, area: rect.Rect)
	local order = { x = args.x, y = args.y, stage = stage, attribute = attribute }
	local name =
		`{content.stages[stage].name} {if attribute then content.attributes[attribute].name else text("random")}`
	local refusal = run.check("spawn", order)
	local pressed = ui.button("", area, { id = name, label = name, disabled = refusal })
	local style = { size = 14, font = "bold", align = "center", color = if refusal then "dim" else "text" }
	ui.label(format.count(quotes.spawn_price(stage, attribute)), rect.inset(area, 4), style :: any)
	if pressed and play.send("spawn", order) then
		session.select(board.tower_at(args.x, args.y))
		screens.pop()
	end
end

local function draw_headings(area: rect.Rect): { Column }
	local columns: { Column } = {}
	local shape: strip.Shape = { count = #quotes.attributes + 1, most = MOST_COLUMNS, gap = GAP }
	strip.draw("columns", area, shape, function(index, cell)
		local attribute: string? = quotes.attributes[index - 1]
		local top, name = rect.top(cell, 26)
		local icon = if attribute then look.attribute(attribute).icon else "icons/dice"
		ui.icon(icon, top.x + top.width / 2, top.y + 12, 24)
		local words = if attribute then content.attributes[attribute].name else text("random")
		ui.label(words, name, { size = 13, color = "dim", align = "center" })
		table.insert(columns, { attribute = attribute, x = cell.x, width = cell.width })
	end)
	return columns
end

local function draw_offers(args: Args, columns: { Column }, area: rect.Rect)
	ui.list("stages", area, { count = #quotes.stages_on_sale, height = ROW_HEIGHT, gap = GAP }, function(index, line)
		local stage, name = quotes.stages_on_sale[index], rect.left(line, NAME_WIDTH - 4)
		ui.label(content.stages[stage].name, name, { size = 15, font = "bold", color = look.stage_color(stage) })
		for _, column in columns do
			offer(args, stage, column.attribute, rect.new(column.x, line.y, column.width, line.height))
		end
	end)
end

local function draw(args: Args)
	local outside = ui.area("outside", rect.window(), { focusable = false, silent = true })
	local x, y = geometry.window_point(args.x, args.y)
	local rows_height = math.min(#quotes.stages_on_sale, MOST_ROWS) * (ROW_HEIGHT + GAP)
	local half, height = geometry.CELL / 2, 110 + rows_height
	ui.ring(rect.new(x - half, y - half, geometry.CELL, geometry.CELL), 4)
	local _, room = rect.bottom(rect.inset(rect.window(), 6), FOOT_ROOM)
	local left = if x + half + 8 + WIDTH <= room.x + room.width then x + half + 8 else x - half - 8 - WIDTH
	local area = rect.keep_inside(rect.new(left, y - 50, WIDTH, height), room)
	ui.panel(area, { color = "popup" })
	local row = rect.stack(rect.inset(area, 14, 10), GAP)
	local close, title = rect.right(row(32), 110)
	widgets.tag("icons/egg", text("spawn.here"), title, { size = 20, font = "bold", color = "accent" })
	local cancelled =
		ui.button(text("ui.cancel"), close, { action = "back", style = "quiet", size = 14, focusable = false })
	local columns = draw_headings((rect.right(row(44), WIDTH - 28 - NAME_WIDTH)))
	local offers = row(rows_height - GAP)
	-- The list reaches into the margin, so that its scroll bar lies beside the last column.
	draw_offers(args, columns, rect.new(offers.x, offers.y, offers.width + 10, offers.height))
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
