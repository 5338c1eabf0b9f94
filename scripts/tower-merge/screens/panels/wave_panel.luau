--!strict
-- The coming wave and a few after it, and which attribute beats which.
local engine_content = require("@engine/content")

local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local campaign = require("../../queries/campaign")
local coach = require("../tutorial/coach")
local content = require("../../content")
local forecast = require("../forecast")
local look = require("../look")
local session = require("../session")
local strip = require("../strip")

type Rect = rect.Rect

local FURTHEST_PEEK = 5

local MATCHUPS: { { winner: string, loser: string, multiplier: number } } = {}
for _, winner in engine_content.ids("attributes") do
	for _, loser in engine_content.ids("attributes") do
		local multiplier = content.attributes[winner].against[loser] or 1
		if multiplier > 1 then
			table.insert(MATCHUPS, { winner = winner, loser = loser, multiplier = multiplier })
		end
	end
end

local wave_panel = {}

local function draw_matchups(area: Rect)
	ui.well(area)
	local shape: strip.Shape = { count = #MATCHUPS, most = 3 }
	strip.draw("matchups", rect.inset(area, 2), shape, function(index, cell)
		local matchup = MATCHUPS[index]
		local x, y = rect.middle(cell)
		local winner, loser = content.attributes[matchup.winner].name, content.attributes[matchup.loser].name
		local tip = text("wave.beats", { winner = winner, loser = loser, multiplier = matchup.multiplier })
		ui.area(`matchup {index}`, cell, { tooltip = tip, label = tip, focusable = false, silent = true })
		ui.icon(look.attribute(matchup.winner).icon, x - 15, y, 20)
		ui.icon("ui/right", x + 1, y, 12, "dim")
		ui.icon(look.attribute(matchup.loser).icon, x + 15, y, 15)
	end)
	coach.spotlight("triangle", area)
end

local function draw_heading(area: Rect): number
	local view, current = session.view(), campaign.run()
	local furthest = if current.endless
		then FURTHEST_PEEK
		else math.clamp(campaign.last_wave - current.wave, 0, FURTHEST_PEEK)
	local arrows, rest = rect.right(area, 62, 6)
	local matchups, words = rect.right(rest, 162, 8)
	draw_matchups(matchups)
	local cells = rect.columns(arrows, 2, 4)
	local tip = text("wave.peek_tip")
	if ui.button("", cells[1], { icon = "ui/left", label = "earlier wave", disabled = view.peek <= 0 }) then
		view.peek -= 1
	end
	if
		ui.button(
			"",
			cells[2],
			{ icon = "ui/right", label = "later wave", tooltip = tip, disabled = view.peek >= furthest }
		)
	then
		view.peek += 1
	end
	view.peek = math.clamp(view.peek, 0, furthest)
	local wave = current.wave + view.peek
	local when = if view.peek > 0 then "wave.later" elseif current.phase == "waiting" then "wave.next" else "wave.now"
	local title, phase = rect.left(words, 146, 4)
	ui.label(text(when, { wave = wave }), title, { size = 18, font = "bold", color = "accent" })
	ui.paragraph(campaign.preview(wave).phase, phase, { size = 13, color = "dim", align = "right", valign = "middle" })
	return wave
end

function wave_panel.draw(area: Rect)
	ui.panel(area)
	local heading, rest = rect.top(rect.inset(area, 12, 10), 26, 7)
	local mix, body = rect.bottom(rest, 28, 7)
	local preview = campaign.preview(draw_heading(heading))
	forecast.draw_groups(preview, body)
	forecast.draw_mix(preview, mix)
	coach.spotlight("wave_preview", rect.inset(body, -3))
end

return table.freeze(wave_panel)
