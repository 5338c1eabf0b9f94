--!strict
-- Victory and defeat, with the run's statistics.
local run = require("@engine/run")
local world = require("@engine/world")

local ease = require("@lib/ease")
local format = require("@lib/format")
local fx = require("@lib/fx")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local content = require("../../content")
local records = require("../../queries/records")
local session = require("../session")
local widgets = require("../widgets")

--- `cheered` is when confetti last went up.
type Args = { cheered: number? }

local HEROES = 5
local CHEER_SECONDS = 1.3

local function draw_heroes(area: rect.Rect)
	local towers = world.ids(board.Tower)
	table.sort(towers, function(first: world.Entity, second: world.Entity): boolean
		local lead = world.need(first, board.Tower).damage - world.need(second, board.Tower).damage
		return lead > 0 or (lead == 0 and first < second)
	end)
	local count = math.min(#towers, HEROES)
	for index, cell in rect.columns(rect.center(area, area.width * count / HEROES, area.height), count, 8) do
		local row = world.need(towers[index], board.Tower)
		local words, picture = rect.bottom(cell, 40, 2)
		local lines = rect.rows(words, 2)
		widgets.portrait(row.species, picture)
		ui.label(content.species[row.species].name, lines[1], { size = 15, font = "bold", align = "center" })
		local dealt = text("ending.dealt", { damage = format.count(row.damage) })
		ui.label(dealt, lines[2], { size = 13, color = "dim", align = "center" })
	end
end

local function draw_statistics(area: rect.Rect)
	local tally, cells = campaign.tally(), rect.grid(area, 4, 2, 8)
	local best = content.stages[tally.best_stage]
	widgets.stat("marks/slow", text("ending.time"), format.ticks(tally.ticks), cells[1])
	widgets.stat("icons/skull", text("summary.defeated"), format.count(tally.kills), cells[2])
	widgets.stat("icons/byte", text("summary.earned"), format.count(tally.earned), cells[3], "money")
	widgets.stat("marks/strongest", text("ending.stage"), if best then best.name else text("nothing"), cells[4])
	widgets.stat("icons/egg", text("ending.spawns"), format.count(tally.spawns), cells[5])
	widgets.stat("icons/merge", text("ending.merges"), format.count(tally.merges), cells[6])
	widgets.stat("icons/up", text("ending.digivolutions"), format.count(tally.digivolutions), cells[7])
	widgets.stat("icons/dna", text("ending.fusions"), format.count(tally.fusions), cells[8])
end

local function verdict(current: campaign.Run): (string, string, string)
	if current.phase == "won" then
		return text("ending.victory"), text("ending.held", { wave = current.wave, lives = current.lives }), "money"
	end
	local badge = records.badge(current.wave)
	local words = if badge then "ending.badge" elseif current.lives > 0 then "ending.fatal" else "ending.reached"
	local title = text(if current.endless then "ending.endless" else "ending.defeat")
	return title, text(words, { wave = current.wave, badge = if badge then badge.name else "" }), "bad"
end

local function draw_buttons(current: campaign.Run, area: rect.Rect)
	local won, slot = current.phase == "won", session.view().slot
	local cells = rect.columns(area, if current.endless then 3 else 2, 12)
	local home = ui.button(text("menu.main"), cells[1], { icon = "ui/menu" })
	if current.endless and ui.button(text("menu.leaderboard"), cells[2], { icon = "ui/trophy" }) then
		screens.push("leaderboard")
	end
	local onward = ui.button(
		text(if won then "ending.go_on" else "ending.again"),
		cells[#cells],
		{ style = "primary", first = true }
	)
	if onward and won then
		play.send("continue_endless")
	elseif onward then
		session.leave("starter", { slot = slot })
	elseif home then
		session.leave("title")
	end
end

local function draw(args: Args)
	if not run.outcome() then
		return
	end
	local current, frame = campaign.run(), rect.center(rect.window(), 780, 540)
	local title, words, tint = verdict(current)
	if current.phase == "won" and tween.now() - (args.cheered or -math.huge) > CHEER_SECONDS then
		args.cheered = tween.now()
		fx.burst("triumph", frame.x + frame.width * ease.noise(3, tween.now() // 1), frame.y, { space = "ending" })
	end
	fx.draw("ending")
	ui.panel(frame, { edge = tint })
	local line = rect.stack(rect.inset(frame, 26, 18), 10)
	ui.label(title, line(60), { size = 50, font = "bold", color = tint, align = "center" })
	ui.label(words, line(28), { size = 20, align = "center" })
	draw_heroes(line(178))
	draw_statistics(line(136))
	draw_buttons(current, rect.move(line(50), 0, 6))
end

screens.define("ending", { overlay = true, automatic = true, draw = draw })

return nil
