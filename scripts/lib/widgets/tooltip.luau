--!strict
-- One tooltip at a time, drawn over everything once its widget has asked for a moment. A finger asks by a long press.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local controls = require("../controls")
local ease = require("../ease")
local lettering = require("./lettering")
local paint = require("./paint")
local pointer = require("./pointer")
local rect = require("../rect")
local settings = require("../settings")
local tween = require("../tween")

type Rect = rect.Rect
type Tip = { anchor: Rect, width: number, height: number, draw: (area: Rect) -> (), fingered: boolean }

local DELAY_SECONDS = 0.35
local WIDTH = 300
local PADDING = 11
-- How much of the screen a fingertip hides.
local FINGER = 56

local state = app.state("ui.tooltip", { since = 0 })
-- Set and taken within one frame.
local wanted: Tip? = nil

local tooltip = {}

--- Asks for a tooltip of some size beside an area, whose contents `draw` makes at the end of the frame. One that the
--- player has `asked` for shows even when tooltips are off, and with no long press.
function tooltip.custom(area: Rect, width: number, height: number, draw: (area: Rect) -> (), asked: boolean?)
	if not controls.live() or not (asked or settings.get("tooltips")) then
		return
	end
	local anchor, fingered = rect.to_window(area), controls.finger() and not asked
	if fingered then
		if not (input.long_press() or pointer.dragging()) then
			return
		end
		local x, y = input.pointer()
		anchor = rect.center(rect.new(x, y, 0, 0), FINGER, FINGER)
	end
	wanted = { anchor = anchor, width = width, height = height, draw = draw, fingered = fingered }
end

--- Asks for a tooltip of text beside an area. Call it on every frame that it should show.
function tooltip.show(area: Rect, words: string, title: string?, asked: boolean?)
	local body: gfx.TextStyle = { size = 15, width = WIDTH }
	local heading: gfx.TextStyle = { size = 16, width = WIDTH, font = "bold", color = "accent" }
	local width, height = lettering.measure(words, body)
	local title_width, title_height = 0, 0
	if title then
		title_width, title_height = lettering.measure(title, heading)
	end
	tooltip.custom(area, math.max(width, title_width), height + title_height, function(inside: Rect)
		if title then
			lettering.text(title, inside.x, inside.y, heading)
		end
		lettering.text(words, inside.x, inside.y + title_height, body)
	end, asked)
end

-- Above its widget if there is room, else below, else to one side. Below a finger is the rest of the hand.
local function place(tip: Tip): Rect
	local anchor, window = tip.anchor, rect.inset(rect.window(), 8)
	local area = rect.center(anchor, tip.width + 2 * PADDING, tip.height + 2 * PADDING)
	if anchor.y - area.height - 10 >= window.y then
		area.y = anchor.y - area.height - 10
	elseif not tip.fingered and anchor.y + anchor.height + area.height + 10 <= window.height then
		area.y = anchor.y + anchor.height + 10
	else
		area.x = if anchor.x > window.width / 2 then anchor.x - area.width - 10 else anchor.x + anchor.width + 10
	end
	return rect.keep_inside(area, window)
end

function tooltip.draw()
	local tip = wanted
	wanted = nil
	if not tip then
		state().since = tween.now()
		return
	end
	local delay = if controls.finger() and not pointer.dragging() then 0 else DELAY_SECONDS
	local alpha, area = ease.out((tween.now() - state().since - delay) / 0.15), place(tip)
	local draw = tip.draw
	if alpha > 0 then
		gfx.group({ alpha = alpha }, function()
			paint.surface(area, { color = "popup", radius = 8 }, 6)
			draw(rect.inset(area, PADDING))
		end)
	end
end

return table.freeze(tooltip)
