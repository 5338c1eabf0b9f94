--!strict
-- A row of large panels, of which a few show at a time. Buttons at its ends, the tab keys and a swipe turn it.
local app = require("@engine/app")
local compact = require("@lib/compact")
local input = require("@engine/input")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- `skipped` is how many panels lie before the first that shows. No more than `most` show, and none is wider than
--- `widest`.
export type Shape = { count: number, most: number, skipped: number, gap: number, widest: number }

local BUTTON_HEIGHT = 96
local SWIPE_DISTANCE = 60

--- Where a finger landed on the row, and where it was last seen.
local stroke = app.state("summoner.carousel", {} :: { from: number?, to: number? })

--- The way that a finger which has just left the row turned it, as -1, 0 or 1.
local function swipe(area: rect.Rect): number
	local current, finger = stroke(), input.fingers()[1]
	if finger and ui.live() then
		if not current.to and rect.contains(area, finger.x, finger.y) then
			current.from = finger.x
		end
		current.to = finger.x
		return 0
	end
	local moved = if current.from and current.to then current.from - current.to else 0
	current.from, current.to = nil, nil
	return if math.abs(moved) > SWIPE_DISTANCE then math.sign(moved) else 0
end

local function turn_button(id: string, area: rect.Rect, icon: string, action: string, at_end: boolean): boolean
	local label = text(`carousel.{id}`)
	local options: ui.Options =
		{ id = id, icon = icon, label = label, tooltip = label, action = action, disabled = at_end }
	return ui.button("", rect.center(area, area.width, BUTTON_HEIGHT), options)
end

--- Calls `draw` for each panel that shows. Returns `skipped` as it is now, and how many panels show.
local function carousel(area: rect.Rect, shape: Shape, draw: (index: number, cell: rect.Rect) -> ()): (number, number)
	local shown = math.min(shape.count, shape.most)
	local spare, row = shape.count - shown, area
	local skipped = math.clamp(shape.skipped, 0, spare)
	if spare > 0 then
		local left, rest = rect.left(area, compact.pick(44, 40), compact.pick(4, 8))
		local right, middle = rect.right(rest, left.width, compact.pick(4, 8))
		local back = turn_button("earlier", left, "ui/left", "previous_tab", skipped == 0)
		local on = turn_button("later", right, "ui/right", "next_tab", skipped == spare)
		skipped += (if on then 1 else 0) - (if back then 1 else 0)
		skipped, row = math.clamp(skipped + swipe(middle), 0, spare), middle
	end
	local width = math.min(row.width, shown * (shape.widest + shape.gap) - shape.gap)
	for place, cell in rect.columns(rect.center(row, width, row.height), shown, shape.gap) do
		draw(skipped + place, cell)
	end
	return skipped, shown
end

return carousel
