--!strict
-- The rules in brief, and the controls.
local content = require("../content")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local ledger = require("./parts/ledger")
local notify = require("@lib/notify")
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

local function draw_rules(area: rect.Rect)
	local tuning, lines = content.tuning, {} :: { ui.Line }
	local values = { overtime = format.ticks(tuning.overtime.after_ticks), limit = format.ticks(tuning.match_ticks) }
	for index, rule in RULES do
		lines[index] = { text = text(`help.rule.{rule[1]}`, values), icon = `icons/{rule[2]}`, size = 18, gap = 13 }
	end
	ui.sheet(lines, area)
end

local function draw_controls(area: rect.Rect)
	ui.well(area)
	for index, row in rect.rows(rect.inset(area, 16, 10), #CONTROLS) do
		local caps, words = rect.left(row, 124)
		ui.key(CONTROLS[index][2], caps.x, caps.y + caps.height / 2)
		ui.label(text(`help.key.{CONTROLS[index][1]}`), words, { size = 16 })
	end
end

screens.define("help", {
	overlay = true,
	draw = function()
		local footer, body = rect.bottom(dialog.frame(text("help.title"), 1060, 580), 46, 16)
		local controls, rules = rect.right(body, 380, 26)
		draw_rules(rules)
		draw_controls(controls)
		local again = ui.button(text("help.again"), (rect.left(footer, 280)), { size = 16 })
		if again and ledger.send("set_flag", { key = "taught", value = false }) then
			notify.toast(text("help.again.done"), "good")
		end
		if
			ui.button(text("ui.back"), (rect.right(footer, 200)), { action = "back", style = "primary", first = true })
		then
			screens.pop()
		end
	end,
})

return nil
