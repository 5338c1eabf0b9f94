--!strict
-- The coming wave, a line of those after it, and which attribute beats which.
local engine_content = require("@engine/content")

local compact = require("@lib/compact")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local campaign = require("../../queries/campaign")
local coach = require("../tutorial/coach")
local content = require("../../content")
local drawer = require("./drawer")
local forecast = require("../forecast")
local look = require("../look")
local session = require("../session")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect

local CHIPS = 10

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
		ui.area(`matchup {index}`, cell, { tooltip = tip, label = tip, focusable = false, silent = true, small = true })
		ui.icon(look.attribute(matchup.winner).icon, x - 15, y, 20)
		ui.icon("ui/right", x + 1, y, 12, "dim")
		ui.icon(look.attribute(matchup.loser).icon, x + 15, y, 15)
	end)
	coach.spotlight("triangle", area)
end

local function draw_chip(preview: campaign.Preview, peek: number, area: Rect)
	local icon, name, tint = forecast.headline(preview)
	local threat = forecast.threat(preview)
	local values = { wave = preview.place, name = name, advice = if threat then threat.advice else "" }
	local options: ui.Options = {
		label = text("wave.chip", values),
		tooltip = text(if threat then "wave.chip_tip" else "wave.chip", values),
		selected = peek == session.view().peek,
		edge = if preview.boss or threat then tint else "#ffffff20",
	}
	if ui.card(`chip {peek}`, area, options).clicked then
		session.view().peek = peek
	end
	local picture, number = rect.left(rect.inset(area, 3, 0), 19, 1)
	ui.icon(icon, picture.x + 10, picture.y + picture.height / 2, 18)
	ui.label(tostring(preview.place), number, { size = 13, font = "bold", align = "center" })
end

local function draw_heading(preview: campaign.Preview, area: Rect)
	local matchups, words = rect.right(area, 162, 8)
	local title, kind = rect.left(words, compact.pick(126, 146), 4)
	local coming = if campaign.run().phase == "waiting" then "wave.next" else "wave.now"
	local icon, name, tint = forecast.headline(preview)
	local threat = forecast.threat(preview)
	draw_matchups(matchups)
	ui.label(
		text(if session.view().peek > 0 then "wave.later" else coming, { wave = preview.place }),
		title,
		{ size = 18, font = "bold", color = "accent" }
	)
	if threat and compact.on() then
		local label, advice = rect.left(kind, 150, 6)
		widgets.tag(icon, name, label, { size = 15, font = "bold", color = tint })
		ui.paragraph(threat.advice, advice, { size = 12, valign = "middle" })
	elseif threat then
		widgets.tag(icon, name, kind, { size = 15, font = "bold", color = tint })
		widgets.explain("threat", kind, function(): string
			return threat.advice
		end)
	else
		ui.label(preview.phase, kind, { size = 14, color = "dim" })
	end
end

local function draw_waves(heading: Rect, below: Rect)
	local view, ahead = session.view(), campaign.ahead()
	local chips, rest = rect.top(below, compact.pick(compact.TARGET + 6, 33), 4)
	local mix, body = rect.bottom(rest, 28, 4)
	view.peek = math.min(view.peek, #ahead - 1)
	for index, cell in rect.columns(chips, CHIPS, 4) do
		if ahead[index] then
			local bar, chip = rect.bottom(cell, 4, 2)
			draw_chip(ahead[index], index - 1, chip)
			forecast.draw_attributes(ahead[index], rect.inset(bar, 3, 0))
		end
	end
	local preview = ahead[view.peek + 1]
	draw_heading(preview, heading)
	forecast.draw_groups(preview, body)
	forecast.draw_mix(preview, mix)
end

function wave_panel.draw(area: Rect)
	ui.panel(area)
	local heading, below = rect.top(rect.inset(area, 12, 10), 26, 5)
	draw_waves(heading, below)
	coach.spotlight("wave_preview", rect.inset(below, -3))
end

function wave_panel.draw_drawer(area: Rect)
	draw_waves(drawer.frame(area))
end

return table.freeze(wave_panel)
