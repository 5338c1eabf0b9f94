--!strict
-- What the screens between matches have around them.
local ledger = require("./ledger")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local page = {}

--- Fills the window with the eclipse, darkened by a share from 0 to 1.
function page.backdrop(shade: number)
	ui.scenery("scenery/title", shade)
end

--- Draws the backdrop, the title and the purse. Returns the area under them.
function page.header(title: string): rect.Rect
	page.backdrop(0.8)
	local header, body = rect.top(rect.inset(rect.page(), 20, 16), 44, 14)
	ui.label(title, rect.center(header, 380, 44), { size = 32, font = "title", color = "accent", align = "center" })
	ledger.purse(rect.inset(rect.right(header, 410), 0, 4))
	return body
end

--- As `header`, with a button that closes the screen.
function page.open(title: string): rect.Rect
	local body = page.header(title)
	if ui.button(text("ui.back"), rect.new(body.x, body.y - 56, 140, 40), { action = "back", size = 16 }) then
		screens.pop()
	end
	return body
end

--- A small heading over part of a panel.
function page.caption(words: string, area: rect.Rect)
	ui.label(words, area, { size = 18, font = "title", color = "accent" })
end

return table.freeze(page)
