--!strict
-- The frame of a panel that a phone opens over the field.
local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local session = require("../session")
local widgets = require("../widgets")

local PADDING, GAP = 6, 4

local drawer = {}

--- Draws the panel and the button that closes it. Returns the room for a heading beside the button, and that below.
function drawer.frame(area: rect.Rect, edge: string?): (rect.Rect, rect.Rect)
	ui.panel(area, { edge = edge })
	local top, body = rect.top(rect.inset(area, PADDING), compact.TARGET, GAP)
	local close, heading = rect.right(top, compact.TARGET, GAP)
	if widgets.icon_button(text("drawer.close"), "ui/close", close) then
		session.select(nil)
	end
	return rect.new(heading.x + 2, heading.y, heading.width - 2, heading.height), body
end

--- Fills a heading with a title, and a note under it.
function drawer.title(title: string, note: string, heading: rect.Rect)
	local top, bottom = rect.top(heading, 26)
	ui.label(title, top, { size = 18, font = "bold", color = "accent" })
	ui.label(note, bottom, { size = 13, color = "dim" })
end

return table.freeze(drawer)
