--!strict
-- Lists that show when they have more than fits. With no mouse, a scroll bar alone is easily missed.
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

-- The least of a row that must be in view, and the least that must be out of view, for it to look cut off.
local GLIMPSE = 12

local lists = {}

local function overflows(area: rect.Rect, shape: ui.Shape): boolean
	local gap = shape.gap or 8
	return math.ceil(shape.count / (shape.columns or 1)) * (shape.height + gap) - gap > area.height + 0.5
end

--- As `ui.list`. If the rows overflow, the list ends in the middle of one, so that the player sees that more follow.
function lists.draw(id: string, area: rect.Rect, shape: ui.Shape, draw: (index: number, cell: rect.Rect) -> ())
	local gap = shape.gap or 8
	local step = shape.height + gap
	-- How far the area reaches into its last row.
	local reach = (area.height - GLIMPSE) % step + GLIMPSE
	local looks_whole = reach > shape.height - GLIMPSE and area.height > step + gap + GLIMPSE
	local trim = if overflows(area, shape) and looks_whole then reach - shape.height * 0.6 else 0
	ui.list(id, (rect.top(area, area.height - trim)), shape, draw)
end

--- The same, for rows that take no focus. Only the page keys scroll those, so a list that overflows shows them.
function lists.draw_paged(id: string, area: rect.Rect, shape: ui.Shape, draw: (index: number, cell: rect.Rect) -> ())
	local list = area
	if overflows(area, shape) then
		local keys, rest = rect.bottom(area, 26, 8)
		ui.hints(keys, { { action = "page_up page_down", label = text("hint.scroll") } })
		list = rest
	end
	lists.draw(id, list, shape, draw)
end

return table.freeze(lists)
