--!strict
-- What the side panel shows while nothing is selected: the game in four steps, and its keys.
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local STEPS = {
	{ id = "spawn", icon = "icons/egg" },
	{ id = "level", icon = "icons/up" },
	{ id = "merge", icon = "icons/merge" },
	{ id = "digivolve", icon = "icons/dna" },
}
local KEYS = { "next_tower", "level_up", "digivolve", "sell", "cycle_speed", "fast_forward" }

local primer = {}

local function draw_step(step: { id: string, icon: string }, area: rect.Rect)
	ui.well(area)
	local icon, words = rect.left(rect.inset(area, 10, 5), 40, 10)
	local heading, body = rect.top(words, 24)
	ui.icon(step.icon, icon.x + 20, icon.y + icon.height / 2, 38)
	ui.label(text(`primer.{step.id}`), heading, { size = 17, font = "bold" })
	ui.paragraph(text(`primer.{step.id}.how`), body, { size = 14, color = "dim" })
end

function primer.draw(area: rect.Rect)
	ui.panel(area)
	local keys, rest = rect.bottom(rect.inset(area, 14), 90, 10)
	local title, steps = rect.top(rest, 30, 8)
	ui.label(text("primer.title"), title, { size = 21, font = "bold", color = "accent" })
	for index, cell in rect.rows(steps, #STEPS, 6) do
		draw_step(STEPS[index], cell)
	end
	for index, cell in rect.grid(keys, 2, #KEYS / 2, 2) do
		local cap, words = rect.left(cell, 62, 4)
		ui.key(KEYS[index], cap.x + 4, cap.y + cap.height / 2)
		ui.label(text(`key.{KEYS[index]}`), words, { size = 14, color = "dim" })
	end
end

return table.freeze(primer)
