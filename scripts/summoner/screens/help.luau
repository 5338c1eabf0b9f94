--!strict
-- The rules in brief, and the controls.
local compact = require("@lib/compact")
local content = require("../content")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local ledger = require("./parts/ledger")
local notify = require("@lib/notify")
local page = require("./parts/page")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local RULES = {
	{ "goal", "damage" },
	{ "cards", "cards" },
	{ "mana", "mana" },
	{ "fog", "stealth" },
	{ "hold", "hold" },
	{ "swell", "squad" },
	{ "time", "slow" },
}
local CONTROLS = {
	{ "pick", "card_1 card_2 card_3 card_4" },
	{ "step", "previous_tab next_tab" },
	{ "aim", "left up down right" },
	{ "play", "confirm" },
	{ "hold", "hold" },
	{ "signature", "signature" },
	{ "pan", "pan_left pan_right" },
	{ "whole", "whole_field" },
	{ "pause", "back" },
}

local GESTURES = {
	{ "play", "icons/cards" },
	{ "read", "ui/info" },
	{ "hold", "icons/hold" },
	{ "signature", "icons/power" },
	{ "zoom", "ui/search" },
}

local function draw_rules(area: rect.Rect)
	local tuning, lines = content.tuning, {} :: { ui.Line }
	local values = { overtime = format.ticks(tuning.overtime.after_ticks), limit = format.ticks(tuning.match_ticks) }
	for index, rule in RULES do
		lines[index] = {
			text = text(`help.rule.{rule[1]}`, values),
			icon = `icons/{rule[2]}`,
			size = compact.pick(16, 18),
			gap = compact.pick(10, 13),
		}
	end
	reading.draw("rules", lines, area)
end

local function draw_gestures(area: rect.Rect)
	local lines: { ui.Line } = {}
	for index, gesture in GESTURES do
		lines[index] = { text = text(`help.touch.{gesture[1]}`), icon = gesture[2], size = 16, gap = 16 }
	end
	ui.well(area)
	reading.draw("gestures", lines, rect.inset(area, 12, 10))
end

local function draw_controls(area: rect.Rect)
	ui.well(area)
	for index, row in rect.rows(rect.inset(area, compact.pick(6, 16), 10), #CONTROLS) do
		local caps, words = rect.left(row, compact.pick(108, 124))
		ui.key(CONTROLS[index][2], caps.x, caps.y + caps.height / 2)
		local id, key = CONTROLS[index][1], ui.key_name("hold_once")
		ui.label(
			text(if id == "hold" and key == "" then "battle.hold" else `help.key.{id}`, { key = key }),
			words,
			{ size = compact.pick(12, 16) }
		)
	end
end

--- Draws the frame. Returns the room for the rules and controls, and the places of the two buttons.
local function draw_frame(): (rect.Rect, rect.Rect, rect.Rect)
	if compact.on() then
		local header, body = rect.top(page.panel(page.area()), 44, 10)
		local back, rest = rect.right(header, 120, 6)
		local again, title = rect.right(rest, 260, 6)
		ui.label(text("help.title"), title, { size = 24, font = "title", color = "accent" })
		return body, again, back
	end
	local footer, body = rect.bottom(dialog.frame(text("help.title"), 1060, 580), 46, 16)
	return body, (rect.left(footer, 280)), (rect.right(footer, 200))
end

screens.define("help", {
	overlay = true,
	draw = function()
		local body, teach, back = draw_frame()
		local controls, rules = rect.right(body, compact.pick(280, 380), compact.pick(12, 26))
		draw_rules(rules)
		if ui.finger() then
			draw_gestures(controls)
		else
			draw_controls(controls)
		end
		local again = ui.button(text("help.again"), teach, { size = 16 })
		if again and ledger.send("set_flag", { key = "taught", value = false }) then
			notify.toast(text("help.again.done"), "good")
		end
		if ui.button(text("ui.back"), back, { action = "back", style = "primary", first = true }) then
			screens.pop()
		end
	end,
})

return nil
