--!strict
-- How a wave went and what comes next, for a player who has the game wait between waves.
local compact = require("@lib/compact")
local format = require("@lib/format")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local campaign = require("../../queries/campaign")
local content = require("../../content")
local forecast = require("../forecast")
local frame = require("./frame")
local widgets = require("../widgets")

local function draw_tiles(current: campaign.Run, area: rect.Rect)
	local summary, cells = current.summary, if compact.on() then rect.rows(area, 4, 6) else rect.columns(area, 4, 8)
	local tint = if summary.leaks > 0 then "warning" else "good"
	widgets.stat(
		"icons/skull",
		text("summary.defeated"),
		text("out_of", { count = summary.kills, total = summary.total }),
		cells[1],
		tint
	)
	widgets.stat(
		"icons/byte",
		text("summary.earned"),
		text("gain", { amount = format.count(summary.earned) }),
		cells[2],
		"money"
	)
	widgets.stat("icons/heart", text("summary.lives"), tostring(current.lives), cells[3])
	local walked = text("percent", { percent = math.round(current.deepest * 100) })
	widgets.stat(
		"marks/first",
		text("summary.deepest"),
		walked,
		cells[4],
		if current.deepest > 2 / 3 then "warning" else nil
	)
end

local function draw_threat(threat: content.Threat, area: rect.Rect)
	ui.box(area, { fill = `{threat.color}22`, stroke = threat.color, radius = 8 })
	local icon, words = rect.left(rect.inset(area, 10, 3), 32, 8)
	local lines = rect.rows(words, 2)
	ui.icon(threat.icon, icon.x + 16, icon.y + icon.height / 2, 30)
	ui.label(threat.name, lines[1], { size = 16, font = "bold", color = threat.color })
	ui.label(threat.advice, lines[2], { size = 14 })
end

local function draw()
	local current = campaign.run()
	if current.phase ~= "waiting" then
		return screens.pop_to("play")
	end
	local preview = campaign.preview(current.wave)
	local threat = forecast.threat(preview)
	local height = (if threat then 360 else 304)
		+ math.min(math.ceil(#preview.groups / 2), 5) * 46
		+ (if preview.boss then 36 else 0)
	local title = text("summary.title", { wave = campaign.place(current.summary.wave) })
	local footer, rest = rect.bottom(frame(title, 580, height), 46, 12)
	local tiles, coming = compact.pick(rect.left, rect.top)(rest, compact.pick(140, 58), 12)
	local heading, body = rect.top(coming, 26, 8)
	draw_tiles(current, tiles)
	local name, count = rect.left(heading, 170)
	ui.label(text("wave.next", { wave = preview.place }), name, { size = 18, font = "bold" })
	ui.label(forecast.head_count(preview), count, { size = 15, color = "dim", align = "right" })
	if threat then
		local note, below = rect.top(body, 48, 8)
		draw_threat(threat, note)
		body = below
	end
	local mix, groups = rect.bottom(body, 28, 8)
	forecast.draw_groups(preview, groups)
	forecast.draw_mix(preview, mix)
	local buttons = rect.columns(footer, 2, 12)
	local start = text("wave.start", { wave = preview.place })
	if ui.button(text("summary.build"), buttons[1], { action = "back" }) then
		screens.pop()
	elseif ui.button(start, buttons[2], { style = "primary", action = "start_wave" }) then
		screens.pop()
		play.send("start_wave")
	end
end

-- Space changes the speed during the fight, so a late press of it must not start the next wave.
screens.define("wave_summary", { overlay = true, dim = 0.6, navigable = false, draw = draw })

return nil
