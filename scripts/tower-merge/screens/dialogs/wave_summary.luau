--!strict
-- How a wave went and what comes next, for a player who has the game wait between waves.
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local campaign = require("../../queries/campaign")
local forecast = require("../forecast")
local widgets = require("../widgets")

local function draw_tiles(current: campaign.Run, area: rect.Rect)
	local summary, cells = current.summary, rect.columns(area, 3, 8)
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
end

local function draw()
	local current = campaign.run()
	if current.phase ~= "waiting" then
		return screens.pop_to("play")
	end
	local preview = campaign.preview(current.wave)
	local height = 304 + math.min(math.ceil(#preview.groups / 2), 5) * 46 + (if preview.boss then 36 else 0)
	local title = text("summary.title", { wave = current.summary.wave })
	local footer, rest = rect.bottom(dialog.frame(title, 580, height), 46, 12)
	local tiles, coming = rect.top(rest, 58, 12)
	local heading, body = rect.top(coming, 26, 8)
	draw_tiles(current, tiles)
	local name, count = rect.left(heading, 170)
	ui.label(text("wave.next", { wave = current.wave }), name, { size = 18, font = "bold" })
	ui.label(forecast.head_count(preview), count, { size = 15, color = "dim", align = "right" })
	local mix, groups = rect.bottom(body, 28, 8)
	forecast.draw_groups(preview, groups)
	forecast.draw_mix(preview, mix)
	local buttons = rect.columns(footer, 2, 12)
	local start = text("wave.start", { wave = current.wave })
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
