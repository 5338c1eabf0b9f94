--!strict
-- A row of equal cells that shows a page at a time once content has more entries than it has room for.
local app = require("@engine/app")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- The row is cut into no fewer than `least` cells, and no more than `most`.
export type Shape = { count: number, most: number, least: number?, gap: number? }

local BUTTON_WIDTH, BUTTON_GAP = 20, 3

local pages = app.state("tower_merge.strips", {} :: { [string]: number })

local strip = {}

-- Draws the button that leads to the next page, and from the last to the first. Returns the page to show.
local function turn(id: string, count: number, area: rect.Rect): number
	local page, name = math.min(pages()[id] or 1, count), `more {id}`
	local tip = text("more.tip", { page = page, pages = count })
	local pressed =
		ui.card(name, area, { label = name, tooltip = tip, edge = "accent", small = area.height < 30 }).clicked
	local x, y = rect.middle(area)
	ui.icon("ui/right", x, y, 14, "accent")
	pages()[id] = if pressed then page % count + 1 else page
	return pages()[id]
end

--- Calls `draw` for each entry that shows now. With several pages, it also draws the button that turns them.
function strip.draw(id: string, area: rect.Rect, shape: Shape, draw: (index: number, cell: rect.Rect) -> ())
	local room, skipped = area, 0
	if shape.count > shape.most then
		local button, rest = rect.right(area, compact.pick(compact.TARGET, BUTTON_WIDTH), BUTTON_GAP)
		room, skipped = rest, (turn(id, math.ceil(shape.count / shape.most), button) - 1) * shape.most
	end
	for column, cell in rect.columns(room, math.clamp(shape.count, shape.least or 1, shape.most), shape.gap) do
		if skipped + column <= shape.count then
			draw(skipped + column, cell)
		end
	end
end

return table.freeze(strip)
