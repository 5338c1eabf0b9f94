--!strict
-- A row of large panels, of which a few show at a time. Buttons at its ends, and the tab keys, turn it.
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- `skipped` is how many panels lie before the first that shows. No panel is wider than `widest`.
export type Shape = { count: number, skipped: number, gap: number, widest: number }

local MOST_SHOWN = 3
local BUTTON_WIDTH, BUTTON_HEIGHT = 40, 96

local function turn_button(id: string, area: rect.Rect, icon: string, action: string, at_end: boolean): boolean
	local label = text(`carousel.{id}`)
	local options: ui.Options =
		{ id = id, icon = icon, label = label, tooltip = label, action = action, disabled = at_end }
	return ui.button("", rect.center(area, BUTTON_WIDTH, BUTTON_HEIGHT), options)
end

--- Calls `draw` for each panel that shows. Returns `skipped` as it is now, and how many panels show.
local function carousel(area: rect.Rect, shape: Shape, draw: (index: number, cell: rect.Rect) -> ()): (number, number)
	local shown = math.min(shape.count, MOST_SHOWN)
	local spare, row = shape.count - shown, area
	local skipped = math.clamp(shape.skipped, 0, spare)
	if spare > 0 then
		local left, rest = rect.left(area, BUTTON_WIDTH, 8)
		local right, middle = rect.right(rest, BUTTON_WIDTH, 8)
		local back = turn_button("earlier", left, "ui/left", "previous_tab", skipped == 0)
		local on = turn_button("later", right, "ui/right", "next_tab", skipped == spare)
		skipped += (if on then 1 else 0) - (if back then 1 else 0)
		row = middle
	end
	local width = math.min(row.width, shown * (shape.widest + shape.gap) - shape.gap)
	for place, cell in rect.columns(rect.center(row, width, row.height), shown, shape.gap) do
		draw(skipped + place, cell)
	end
	return skipped, shown
end

return carousel
