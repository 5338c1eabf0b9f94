--!strict
-- The overlay "seed": the digits of the next run's seed, typed or picked from a keypad.
local app = require("@engine/app")
local dialog = require("@lib/dialog")
local input = require("@engine/input")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local page = require("./page")

local MOST_DIGITS = 9

local state = app.state("sprouts.seed", { digits = "" })

local seed = {}

--- The seed that the player has entered, or nil for a fresh one.
function seed.chosen(): number?
	return tonumber(state().digits)
end

function seed.forget()
	state().digits = ""
end

local function enter(typed: string)
	state().digits = string.sub(state().digits .. string.gsub(typed, "%D", ""), 1, MOST_DIGITS)
end

local function draw_keypad(area: rect.Rect)
	local cells = rect.grid(area, 3, 4, 8)
	for digit = 1, 10 do
		if ui.button(tostring(digit % 10), cells[if digit == 10 then 11 else digit], { size = 22 }) then
			enter(tostring(digit % 10))
		end
	end
	if ui.button(text("seed.erase"), cells[10]) or ui.pressed("erase") then
		state().digits = string.sub(state().digits, 1, -2)
	end
	if ui.button(text("seed.done"), cells[12], { style = "primary", first = true }) then
		screens.pop()
	end
end

screens.define("seed", {
	overlay = true,
	lingers = true,
	draw = function()
		local row = rect.stack(dialog.frame(text("overview.seed"), 420, 520), 12)
		ui.paragraph(text("seed.help"), row(64), { size = 15, color = "dim" })
		enter(if ui.live() then input.typed() else "")
		local field, is_blank = row(52), state().digits == ""
		ui.well(field)
		local shown = if is_blank then text("seed.fresh") else state().digits
		ui.label(
			shown,
			field,
			{ size = 26, font = "bold", color = if is_blank then "dim" else "gold", align = "center" }
		)
		draw_keypad(row(232))
		page.hints(row(28), "confirm", "hint.choose", "back", "hint.close")
		dialog.back()
	end,
})

return table.freeze(seed)
