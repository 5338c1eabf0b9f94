--!strict
-- What the menus share: the forest behind them, a heading, and a row of key hints.
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local FIREFLIES = 26

local page = { ARROWS = "left up down right" }

--- The title picture with its fireflies, darkened by `shade`.
function page.backdrop(shade: number)
	local window = rect.window()
	ui.scenery("backdrops/title", shade)
	local time = tween.ambient()
	for index = 1, FIREFLIES do
		local x = ease.noise(1, index) * window.width + math.sin(time * 0.3 + index) * 40
		local y = (ease.noise(2, index) - time * 0.008 * (1 + index % 3)) % 1 * window.height
		local glow = 0.4 + 0.35 * math.sin(time * 1.3 + index * 2.1)
		gfx.circle(x, y, 3, { fill = "#f2f0a0", blur = 5, alpha = glow, additive = true })
	end
end

--- The backdrop of a screen that is full of cards.
function page.dusk()
	page.backdrop(0.72)
end

--- Answers a press on something that may be locked. Returns whether it is open.
function page.admit(entry: { unlocked: boolean, hint: string }): boolean
	if entry.unlocked then
		theme.sound("confirm")
	else
		notify.refuse(entry.hint)
	end
	return entry.unlocked
end

--- A row of hints from pairs of action and text id.
function page.hints(area: rect.Rect, ...: string)
	local words, hints: { ui.Hint } = { ... }, {}
	for index = 1, #words, 2 do
		table.insert(hints, { action = words[index], label = text(words[index + 1]) })
	end
	ui.hints(area, hints)
end

--- The hints of a screen on which something is chosen for a new run. `moves` are the actions that move the focus.
function page.choice_hints(area: rect.Rect, moves: string)
	page.hints(area, moves, "hint.move", "confirm", "hint.choose", "info", "hint.details", "back", "hint.back")
end

--- Draws a heading. Returns the body, and the strip for hints.
function page.frame(title: string, subtitle: string): (rect.Rect, rect.Rect)
	local header, rest = rect.top(rect.inset(rect.page(), 36, 12), 72, 8)
	local name, line = rect.top(header, 46)
	ui.label(title, name, { size = 34, font = "title", color = "accent" })
	ui.label(subtitle, line, { size = 16, color = "dim" })
	local footer, body = rect.bottom(rest, 34, 10)
	return body, footer
end

--- Takes "info" and turns a switch with it.
function page.info(on: boolean?): boolean
	local pressed = ui.pressed("info")
	if pressed then
		theme.sound("toggle")
	end
	return (on == true) ~= pressed
end

return table.freeze(page)
