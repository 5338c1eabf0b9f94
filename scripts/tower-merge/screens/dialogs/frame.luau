--!strict
-- The frame of the larger dialogs, with their hints. On a phone it fills the window.
local compact = require("@lib/compact")
local dialog = require("@lib/dialog")
local rect = require("@lib/rect")
local ui = require("@lib/ui")

local card = require("../tutorial/card")

--- The screen that a hint may be due in, and its arguments, which keep the hint.
export type Lesson = { screen: string, args: { hint: string? } }

--- Draws the frame, and returns the area under its title. On a phone, a hint takes the title's place.
return function(title: string, width: number, height: number, lesson: Lesson?): rect.Rect
	if not compact.on() then
		local body = dialog.frame(title, width, height)
		if lesson then
			card.draw_under(lesson.screen, lesson.args, rect.center(rect.window(), width, height))
		end
		return body
	end
	ui.panel(rect.inset(rect.window(), 3))
	local inside = rect.inset(rect.window(), 12, 9)
	local taken = if lesson then card.draw_along(lesson.screen, lesson.args, inside, "top") else 0
	local heading, body = rect.top(inside, math.max(taken, 26), 8)
	if taken == 0 then
		ui.label(title, heading, { size = 20, font = "bold", color = "accent" })
	end
	return body
end
