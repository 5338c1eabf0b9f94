--!strict
-- How a match ended and what it paid. It lies over the battle or, after a restart, over the main menu.
local account = require("../queries/account")
local battle = require("../queries/battle")
local cards = require("../queries/cards")
local compact = require("@lib/compact")
local content = require("../content")
local ease = require("@lib/ease")
local flow = require("./flow")
local format = require("@lib/format")
local gfx = require("@engine/gfx")
local ledger = require("./parts/ledger")
local lobby = require("@lib/lobby")
local matches = require("./matches")
local medallion = require("./parts/medallion")
local online = require("@engine/online")
local page = require("./parts/page")
local profile = require("@engine/profile")
local reading = require("./parts/reading")
local rect = require("@lib/rect")
local rewards = require("./rewards")
local run = require("@engine/run")
local screens = require("@lib/screens")
local seat = require("./battle/seat")
local text = require("@lib/text")
local ui = require("@lib/ui")
local world = require("@engine/world")

type Args = { age: number? }

local TONES: { [string]: string } = { win = "accent", loss = "bad", draw = "info" }
local TALLIES = { "base", "damage", "kills", "played" }

local function tallies(side: number): { number }
	local owner = battle.side(side)
	return { battle.base_hp(side), owner.base_damage, owner.kills, #owner.played }
end

local function draw_tallies(area: rect.Rect)
	local left, right = tallies(seat.own()), tallies(seat.enemy())
	for index, row in rect.rows(area, #TALLIES) do
		ui.label(tostring(left[index]), row, { size = compact.pick(16, 19), font = "bold", color = "ally" })
		ui.label(
			text(`summary.{TALLIES[index]}`),
			rect.inset(row, 64, 0),
			{ size = compact.pick(14, 16), color = "dim", align = "center" }
		)
		ui.label(
			tostring(right[index]),
			row,
			{ size = compact.pick(16, 19), font = "bold", color = "enemy", align = "right" }
		)
	end
end

local function draw_rivals(ours: string, theirs: string, duel: string?, outcome: string, area: rect.Rect)
	local y, radius = area.y + area.height / 2, compact.pick(38, 66)
	medallion(ours, area.x + 84, y, radius, { ring = "ally", dark = outcome == "loss" })
	medallion(theirs, area.x + area.width - 84, y, radius, { ring = "enemy", dark = outcome == "win", duel = duel })
	if run.active() then
		draw_tallies(rect.inset(area, compact.pick(160, 190), compact.pick(0, 6)))
	else
		ui.icon("icons/damage", area.x + area.width / 2, y, 64)
	end
end

local function draw_pay(summary: account.Summary, area: rect.Rect, age: number)
	local amounts: ledger.Amounts = table.clone(summary.pay)
	amounts.cards = #summary.cards
	local paid = ledger.present(amounts)
	ui.well(area)
	if #paid == 0 then
		local why = text(if summary.repeated then "summary.repeated" else "summary.unpaid")
		ui.label(why, area, { color = "dim", align = "center" })
		return
	end
	for index, cell in rect.columns(rect.inset(area, compact.pick(4, 10)), #paid) do
		local currency, row = paid[index], rect.stack(cell)
		local x, y = rect.middle(row(compact.pick(28, 42)))
		local counted = math.round(amounts[currency] * ease.out(age * 1.6 - index * 0.12))
		ui.icon(`icons/{currency}`, x, y, compact.pick(26, 38))
		ui.label(
			format.signed(counted),
			row(compact.pick(22, 28)),
			{ size = compact.pick(18, 22), font = "bold", align = "center" }
		)
		ui.label(
			text(`currency.{currency}`),
			row(compact.pick(16, 20)),
			{ size = compact.pick(12, 14), color = "dim", align = "center" }
		)
	end
end

local function notes(summary: account.Summary): { ui.Line }
	local lines: { ui.Line } = {}
	local function note(shown: any, id: string, icon: string, tone: string, values: any)
		if shown then
			table.insert(lines, { text = text(`summary.{id}`, values), icon = icon, color = tone, size = 16 })
		end
	end
	local lost, hero = summary.wager_lost, content.heroes[summary.hero]
	local name = if lost and content.variants[lost.variant] then cards.name(lost) else nil
	note(summary.outcome == "win" and summary.streak > 1, "streak", "icons/fire", "text", summary)
	note(summary.wager_prize, "wager_won", "icons/glory", "good")
	note(lost, if name then "wager_lost" else "wager_lost.unknown", "ui/skull", "bad", { card = name })
	note(summary.campaign_cleared, "cleared", "ui/trophy", "accent")
	local back_to = summary.set_back and content.duels[summary.set_back]
	local duel = if back_to then "loss" elseif summary.outcome == "win" then "win" else "draw"
	note(summary.duel and not summary.campaign_cleared, `duel.{duel}`, "ui/flag", "text", back_to)
	note(hero and not profile.check("level_up", { hero = summary.hero }), "level", "icons/xp", "good", hero)
	return lines
end

local function draw_heading(outcome: string, area: rect.Rect)
	local title, reason = rect.top(area, compact.pick(42, 70))
	local x, y = rect.middle(title)
	local result = if run.active() then battle.match().result else nil
	local style: gfx.TextStyle = { size = compact.pick(14, 17), align = "center" }
	gfx.sprite("fx/glow", x, y, { width = 620, height = 130, tint = "#8a4cd8", alpha = 0.45 })
	ui.label(
		text(`outcome.{outcome}`),
		title,
		{ size = compact.pick(34, 54), font = "title", color = TONES[outcome], align = "center" }
	)
	if result then
		local is_theirs = result.reason == "conceded" and outcome == "win"
		local why = if result.reason == "base"
			then `base.{outcome}`
			elseif is_theirs then "they_conceded"
			else result.reason
		ui.label(text(`summary.why.{why}`, { time = format.ticks(world.tick()) }), reason, style)
	else
		local summary = account.get().summary
		ui.label(text(if summary and summary.forfeited then "summary.why.quit" else "summary.why.last"), reason, style)
	end
end

local function move_on(summary: account.Summary?)
	if online.status() then
		run.stop()
		screens.reset(flow.home())
		screens.push("lobby")
	else
		matches.leave()
		screens.reset("home")
	end
	if summary and summary.mode == "campaign" and not online.status() then
		screens.push("campaign")
	end
	local won = if summary then rewards.of_match(summary) else nil
	if won and #won.cards > 0 then
		screens.push("rewards", won)
	else
		ledger.send("dismiss_summary")
	end
end

--- Where the panel's parts are.
type Areas = { heading: rect.Rect, rivals: rect.Rect, pay: rect.Rect, notes: rect.Rect, button: rect.Rect }

--- Draws the panel, with room for some lines of notes and, if the match is `paid`, for its pay.
local function draw_panel(paid: boolean, lines: number, has_rematch: boolean): Areas
	if compact.on() then
		local area = page.area()
		local footer, rest = rect.bottom(page.panel(area), area.height - 258)
		local button, words = rect.right(footer, if has_rematch then 290 else 180, 12)
		local row = rect.stack(rest, 6)
		local heading, rivals, pay = row(62), row(88), row(74)
		return { heading = heading, rivals = rivals, pay = pay, notes = words, button = (rect.bottom(button, 52)) }
	end
	local height = (if paid then 492 else 370) + lines * 26
	local button, rest = rect.bottom(rect.inset(ui.panel(rect.center(rect.window(), 780, height)), 12, 2), 52, 8)
	local row = rect.stack(rest, 10)
	local heading, rivals, pay, words = row(100), row(148), row(112), rect.inset(row(lines * 26), 8, 0)
	local centred = rect.center(button, if has_rematch then 520 else 300, 52)
	return { heading = heading, rivals = rivals, pay = pay, notes = words, button = centred }
end

--- Draws the button for a rematch beside the one that goes on, and returns the place of that one.
local function offer_rematch(button: rect.Rect): rect.Rect
	local cells = rect.columns(button, 2, compact.pick(8, 16))
	if ui.button(text("ui.online.rematch"), cells[1], { icon = "ui/restart" }) then
		ledger.send("dismiss_summary")
		lobby.rematch()
	end
	return cells[2]
end

screens.define("summary", {
	overlay = true,
	music = "sanctum",
	draw = function(args: Args, dt: number)
		local summary = account.get().summary
		local outcome: string = lobby.outcome() or (if summary then summary.outcome else "draw")
		local lines: { ui.Line } = if summary then notes(summary) else {}
		local room = if run.active() then online.status() else nil
		if room then
			table.insert(lines, { text = lobby.news() or text("summary.rematch"), icon = "ui/info", size = 16 })
		end
		local has_rematch = room ~= nil and room.is_together
		local at = draw_panel(summary ~= nil, #lines, has_rematch)
		args.age = (args.age or 0) + dt
		draw_heading(outcome, at.heading)
		if summary then
			draw_rivals(summary.hero, summary.enemy, summary.duel, outcome, at.rivals)
			draw_pay(summary, at.pay, args.age or 0)
			reading.draw("notes", lines, at.notes)
		elseif run.active() then
			local enemy = battle.side(seat.enemy())
			draw_rivals(battle.side(seat.own()).hero, enemy.hero, enemy.duel, outcome, at.rivals)
		end
		local button = if has_rematch and room and room.stage == "over" then offer_rematch(at.button) else at.button
		if ui.button(text("summary.continue"), button, { style = "primary", first = true }) or ui.pressed("back") then
			move_on(summary)
		end
	end,
})

return nil
