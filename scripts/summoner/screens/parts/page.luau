--!strict
-- What the screens between matches have around them.
local compact = require("@lib/compact")
local gfx = require("@engine/gfx")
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

--- How a point of the backdrop's 1280 x 720 is scaled about the middle of the window, for what stands in the eclipse.
--- On a desktop that is the page.
function page.scene(): (rect.Rect, number)
	local window = rect.window()
	local scale = compact.pick(math.max(window.width / 1280, window.height / 720), 1)
	return rect.center(window, 1280 * scale, 720 * scale), scale
end

--- The part of the window that a screen fills.
function page.area(): rect.Rect
	-- A list shows a little past its own edge, which on a phone must still lie inside the window.
	return compact.pick(rect.move(rect.inset(rect.page(), 6), 0, -2), rect.inset(rect.page(), 20, 16))
end

--- The space between a screen's main parts.
function page.gap(): number
	return compact.pick(6, 16)
end

--- As `ui.panel`, with less padding on a phone.
function page.panel(area: rect.Rect, edge: string?): rect.Rect
	local inside = ui.panel(area, { edge = edge })
	return if compact.on() then rect.inset(area, 10, 8) else inside
end

--- On a phone the title begins `indent` from the left.
local function draw_header(title: string, indent: number): rect.Rect
	page.backdrop(0.8)
	local header, body = rect.top(page.area(), 44, compact.pick(6, 14))
	local purse, rest = rect.right(header, compact.pick(380, 410))
	local style: gfx.TextStyle = { size = compact.pick(24, 32), font = "title", color = "accent" }
	style.align = if compact.on() then "left" else "center"
	ui.label(title, compact.pick((rect.right(rest, rest.width - indent)), rect.center(header, 380, 44)), style)
	ledger.purse(rect.inset(purse, 0, compact.pick(6, 4)))
	return body
end

--- Draws the backdrop, the title and the purse. Returns the area under them.
function page.header(title: string): rect.Rect
	return draw_header(title, 8)
end

--- As `header`, with a button that closes the screen.
function page.open(title: string): rect.Rect
	local body = draw_header(title, 112)
	local back = compact.pick(rect.new(body.x, body.y - 50, 100, 44), rect.new(body.x, body.y - 56, 140, 40))
	if ui.button(text("ui.back"), back, { action = "back", size = 16 }) then
		screens.pop()
	end
	return body
end

--- A small heading over part of a panel.
function page.caption(words: string, area: rect.Rect)
	ui.label(words, area, { size = 18, font = "title", color = "accent" })
end

return table.freeze(page)
