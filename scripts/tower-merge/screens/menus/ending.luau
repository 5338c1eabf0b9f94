--!strict
-- Victory and defeat, with the run's medal, each tower's damage and the statistics.
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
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

local ROW_HEIGHT = 40
local CHEER_SECONDS = 1.3

local function draw_tower(row: board.Tower, most: number, total: number, area: rect.Rect)
	ui.well(area)
	ui.box(
		(rect.left(area, area.width * row.damage / most)),
		{ fill = widgets.edge(row.species), alpha = 0.45, radius = 8 }
	)
	local picture, rest = rect.left(rect.inset(area, 6, 1), area.height - 2, 6)
	local figures, words = rect.right(rest, compact.pick(126, 150), 6)
	local name, standing = rect.top(words, 21)
	local share, damage = rect.right(figures, compact.pick(38, 48), 4)
	widgets.figure(row.species, picture)
	ui.label(content.species[row.species].name, name, { size = 15, font = "bold" })
	ui.label(
		text("ending.standing", { level = row.level, dp = row.dp, kills = format.count(row.kills) }),
		standing,
		{ size = 12 }
	)
	ui.label(format.count(row.damage), damage, { size = 16, font = "bold", align = "right" })
	ui.label(
		text("percent", { percent = math.round(row.damage / total * 100) }),
		share,
		{ size = 14, color = "dim", align = "right" }
	)
end

local function draw_army(area: rect.Rect)
	local towers, total, most = world.ids(board.Tower), 1e-9, 1e-9
	for _, row in world.query(board.Tower) do
		total, most = total + row.damage, math.max(most, row.damage)
	end
	table.sort(towers, function(first: world.Entity, second: world.Entity): boolean
		local lead = world.need(first, board.Tower).damage - world.need(second, board.Tower).damage
		return lead > 0 or (lead == 0 and first < second)
	end)
	local heading, body = rect.top(area, 24, 6)
	ui.label(text("ending.army"), heading, { size = 17, font = "bold", color = "accent" })
	ui.list("damage", body, { count = #towers, height = ROW_HEIGHT, gap = 4 }, function(index, cell)
		draw_tower(world.need(towers[index], board.Tower), most, total, cell)
	end)
end

local function draw_medal(current: campaign.Run, area: rect.Rect)
	local medal = if current.phase == "won" then campaign.medal() else nil
	local icon, words = rect.left(rect.inset(area, 12, compact.pick(4, 8)), 56, 10)
	local lines = rect.rows(words, 3)
	local title = if medal
		then text("ending.medal", { medal = content.medals[medal].name })
		else text(
			if current.unranked then "ending.unranked" elseif current.endless then "ending.beyond" else "ending.no_medal"
		)
	local tint = if medal then content.medals[medal].color else nil
	ui.well(area)
	ui.icon("icons/medal", icon.x + 28, icon.y + icon.height / 2, 60, tint or "#34344c")
	ui.label(title, lines[1], { size = 19, font = "bold", color = tint })
	ui.label(widgets.trial(session.trial()), lines[2], { size = 14 })
	ui.label(text("ending.leaks", { count = campaign.tally().leaks }), lines[3], { size = 14, color = "dim" })
end

local function draw_statistics(area: rect.Rect)
	local tally, cells = campaign.tally(), if compact.on() then rect.grid(area, 3, 3, 4) else rect.grid(area, 2, 4, 8)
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
	local wave, breach = campaign.place(current.wave), current.breach
	if current.phase == "won" then
		return text("ending.victory"), text("ending.held", { wave = wave, lives = current.lives }), "money"
	end
	local badge = if current.unranked then nil else records.badge(wave)
	local words = if badge
		then "ending.badge"
		elseif not breach then "ending.reached"
		elseif breach.fatal then "ending.fatal"
		else "ending.breached"
	local values = { wave = wave, badge = badge and badge.name, name = breach and content.enemies[breach.species].name }
	return text(if current.endless then "ending.endless" else "ending.defeat"), text(words, values), "bad"
end

local function draw_buttons(current: campaign.Run, area: rect.Rect)
	local won, goes_on = current.phase == "won", content.campaigns[current.campaign].endless
	local count = 2 + (if current.endless then 1 else 0) + (if goes_on or not won then 1 else 0)
	local cells = rect.columns(area, count, 12)
	local home = ui.button(text("menu.main"), cells[1], { icon = "ui/menu" })
	local last = won and not goes_on
	local anew = ui.button(
		text(if won then "menu.new_game" else "ending.again"),
		cells[2],
		{ first = last, style = if last then "primary" else nil }
	)
	if current.endless and ui.button(text("menu.leaderboard"), cells[3], { icon = "ui/trophy" }) then
		screens.push("leaderboard")
	end
	local onward: ui.Options = { style = "primary", first = true }
	if not won then
		onward.disabled = run.check("retry_wave")
		if ui.button(text("ending.retry", { wave = campaign.place(current.wave) }), cells[count], onward) then
			session.retry()
		end
	elseif goes_on and ui.button(text("ending.go_on"), cells[count], onward) then
		play.send("continue_endless")
	end
	if anew then
		session.leave()
		session.new_game()
	elseif home then
		session.leave()
	end
end

-- Draws the verdict. Returns the areas for the results and for the buttons.
local function draw_heading(current: campaign.Run, frame: rect.Rect): (rect.Rect, rect.Rect)
	local title, words, tint = verdict(current)
	ui.panel(frame, { edge = tint })
	if compact.on() then
		local heading, rest = rect.top(rect.inset(frame, 10, 7), 38, 4)
		local left, right = rect.left(heading, 200, 12)
		local buttons, body = rect.bottom(rest, compact.TARGET, 6)
		ui.label(title, left, { size = 30, font = "bold", color = tint })
		ui.paragraph(words, right, { size = 16, valign = "middle" })
		return body, buttons
	end
	local line = rect.stack(rect.inset(frame, 26, 18), 10)
	ui.label(title, line(60), { size = 50, font = "bold", color = tint, align = "center" })
	ui.label(words, line(28), { size = 20, align = "center" })
	return line(402), rect.move(line(50), 0, 6)
end

local function draw(args: Args)
	if not run.outcome() then
		return
	end
	local current = campaign.run()
	local frame = if compact.on() then rect.inset(rect.window(), 3) else rect.center(rect.window(), 980, 620)
	if current.phase == "won" and tween.now() - (args.cheered or -math.huge) > CHEER_SECONDS then
		args.cheered = tween.now()
		fx.burst("triumph", frame.x + frame.width * ease.noise(3, tween.now() // 1), frame.y, { space = "ending" })
	end
	local body, buttons = draw_heading(current, frame)
	if current.phase ~= "won" then
		local note
		note, body = rect.bottom(body, compact.pick(18, 22), 8)
		ui.label(text("ending.retry_tip"), note, { size = 15, color = "dim", align = "center" })
	end
	local side, army = rect.right(body, compact.pick(360, 390), compact.pick(10, 20))
	local medal, statistics = rect.top(side, compact.pick(68, 96), compact.pick(4, 8))
	draw_army(army)
	draw_medal(current, medal)
	draw_statistics(statistics)
	fx.draw("ending")
	draw_buttons(current, buttons)
end

screens.define("ending", { overlay = true, automatic = true, draw = draw })

return nil
