--!strict
-- The spawn menu at an empty cell: every stage and attribute with its price, one click each.
local run = require("@engine/run")

local compact = require("@lib/compact")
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
-- A phone's menu is narrow enough to stand beside a cell in the middle of the field.
local PHONE_WIDTH, PHONE_NAME_WIDTH, PHONE_GAP, MOST_PHONE_ROWS = 356, 78, 4, 3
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
	local shape: strip.Shape =
		{ count = #quotes.attributes + 1, most = MOST_COLUMNS, gap = compact.pick(PHONE_GAP, GAP) }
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
	local shape: ui.Shape =
		{ count = #quotes.stages_on_sale, height = compact.pick(compact.TARGET, ROW_HEIGHT), gap = GAP }
	ui.list("stages", area, shape, function(index, line)
		local stage, name =
			quotes.stages_on_sale[index], rect.left(line, compact.pick(PHONE_NAME_WIDTH, NAME_WIDTH) - 4)
		ui.label(content.stages[stage].name, name, { size = 15, font = "bold", color = look.stage_color(stage) })
		for _, column in columns do
			offer(args, stage, column.attribute, rect.new(column.x, line.y, column.width, line.height))
		end
	end)
end

-- Rings the cell, and returns a place for the menu beside it.
local function place_beside(args: Args, width: number, height: number, room: rect.Rect): rect.Rect
	local x, y = geometry.window_point(args.x, args.y)
	local half = compact.pick(select(2, geometry.on_screen()), geometry.CELL) / 2
	ui.ring(rect.new(x - half, y - half, 2 * half, 2 * half), 4)
	local fits = if compact.on() then x < room.x + room.width / 2 else x + half + 8 + width <= room.x + room.width
	return rect.keep_inside(rect.new(if fits then x + half + 8 else x - half - 8 - width, y - 50, width, height), room)
end

local function draw(args: Args)
	local outside = ui.area("outside", rect.window(), { focusable = false, silent = true })
	local window, close_height = rect.inset(rect.window(), 6), compact.pick(compact.TARGET, 32)
	local rows = math.min(#quotes.stages_on_sale, compact.pick(MOST_PHONE_ROWS, MOST_ROWS))
	local rows_height = rows * (compact.pick(compact.TARGET, ROW_HEIGHT) + GAP)
	local area = place_beside(
		args,
		compact.pick(PHONE_WIDTH, WIDTH),
		78 + close_height + rows_height,
		(select(2, rect.bottom(window, FOOT_ROOM)))
	)
	ui.panel(area, { color = "popup" })
	local inside = rect.inset(area, compact.pick(8, 14), 10)
	local row = rect.stack(inside, GAP)
	local close, title = rect.right(row(close_height), 110)
	widgets.tag("icons/egg", text("spawn.here"), title, { size = 20, font = "bold", color = "accent" })
	local options: ui.Options = { action = "back", size = 14, focusable = false }
	options.style = if compact.on() then nil else "quiet"
	local cancelled = ui.button(text("ui.cancel"), close, options)
	local columns = draw_headings((rect.right(row(44), inside.width - compact.pick(PHONE_NAME_WIDTH, NAME_WIDTH))))
	local offers = row(rows_height - GAP)
	-- The list reaches into the margin, so that its scroll bar lies beside the last column.
	draw_offers(args, columns, rect.new(offers.x, offers.y, offers.width + 10, offers.height))
	if compact.on() then
		card.draw_along("spawn_here", args, window, "bottom")
	else
		card.draw_under("spawn_here", args, area)
	end
	if cancelled or outside.clicked or outside.alternate then
		screens.pop()
	end
end

screens.define("spawn_here", { overlay = true, dim = 0.35, transition = "fade", draw = draw })

function spawn_here.open(x: number, y: number)
	dialog.open("spawn_here", { x = x, y = y })
end

return table.freeze(spawn_here)
