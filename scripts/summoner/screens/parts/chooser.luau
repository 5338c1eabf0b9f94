--!strict
-- One of several labels. A phone has no room for an arrow at each end, so there it is a button that turns to the next.
local compact = require("@lib/compact")
local rect = require("@lib/rect")
local ui = require("@lib/ui")

--- Returns the index that is now chosen.
local function chooser(id: string, area: rect.Rect, labels: { string }, index: number): number
	if not compact.on() then
		return ui.choice("", area, labels, index, { id = id })
	end
	local pressed = ui.button("", area, { id = id })
	local arrow, words = rect.right(rect.inset(area, 4, 2), 14)
	ui.paragraph(labels[index], words, { size = 13, font = "bold", align = "center", valign = "middle" })
	ui.icon("ui/right", arrow.x + 7, arrow.y + arrow.height / 2, 14, "accent")
	return if pressed then index % #labels + 1 else index
end

return chooser
