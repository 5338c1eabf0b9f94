--!strict
-- The bar across the top: lives, DigiBytes, the wave, its start or its boss, and the buttons for speed and menus.
local game = require("@engine/game")
local input = require("@engine/input")
local world = require("@engine/world")

local clock = require("@lib/clock")
local format = require("@lib/format")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local campaign = require("../../queries/campaign")
local coach = require("../tutorial/coach")
local content = require("../../content")
local describe = require("../../queries/describe")
local look = require("../look")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect

local top_bar = {}

local function counter(icon: string, name: string, value: string, tint: string, area: Rect)
	ui.well(area)
	local slot, words = rect.left(rect.inset(area, 8, 2), 34, 6)
	local top, bottom = rect.top(words, 27)
	ui.icon(icon, slot.x + 17, slot.y + slot.height / 2, 34)
	ui.label(value, top, { size = 22, font = "bold", color = tint })
	ui.label(name, bottom, { size = 12, color = "dim" })
end

local function draw_counters(area: Rect)
	local current = campaign.run()
	local lives, rest = rect.left(area, 92, 6)
	local money, wave = rect.left(rest, 134, 6)
	local hurt = tween.progress("base_struck", 0.6) < 1
	counter("icons/heart", text("hud.lives"), tostring(current.lives), if hurt then "bad" else "text", lives)
	if current.heal_meter > 0 then
		ui.bar(
			rect.new(lives.x + 8, lives.y + lives.height - 5, lives.width - 16, 3),
			current.heal_meter / 100,
			{ color = "good" }
		)
	end
	counter("icons/byte", text("hud.digibytes"), format.count(current.digibytes), "money", money)
	local count = if current.endless
		then tostring(current.wave)
		else text(
			"out_of",
			{ count = campaign.place(current.wave), total = campaign.length(content.campaigns[current.campaign]) }
		)
	local standing = if current.unranked then text("unranked") else content.difficulties[current.difficulty].name
	local name = text(if current.endless then "hud.endless" else "hud.wave")
	counter("icons/wave", widgets.list("list.dots", { name, standing }), count, "text", wave)
	coach.spotlight("lives", lives)
	coach.spotlight("digibytes", money)
end

local function draw_ability(timer: board.Timer, area: Rect)
	local shown = look.ability(timer.id)
	local words = if timer.passive
		then timer.name
		else text("hud.ability", { name = timer.name, seconds = math.ceil(timer.seconds) })
	widgets.explain(timer.id, area, function(): string
		return describe.ability(timer.id)
	end)
	ui.well(area, 5)
	ui.box((rect.left(area, area.width * timer.share)), { fill = shown.color, alpha = 0.3, radius = 5 })
	widgets.tag(shown.icon, words, rect.inset(area, 4, 0), { size = 13, font = "bold", align = "center" })
end

local function draw_boss(boss: world.Entity, area: Rect)
	local row, rank = world.need(boss, board.Enemy), content.boss_ranks[world.need(boss, board.Boss).rank]
	local picture, rest = rect.left(rect.inset(area, 0, -3), 54, 8)
	local bar, abilities = rect.top(rest, 28, 3)
	local share = math.max(row.health / row.max_health, 0)
	local values = { name = content.enemies[row.species].name, rank = rank.name, percent = math.ceil(share * 100) }
	widgets.portrait(row.species, picture)
	ui.bar(bar, share, { color = "#d8344a", id = `boss/{boss}`, label = text("hud.boss", values) })
	local timers = board.timers(boss)
	strip.draw("abilities", abilities, { count = #timers, least = 2, most = 3, gap = 5 }, function(index, cell)
		draw_ability(timers[index], cell)
	end)
end

local function status_words(current: campaign.Run): string
	if current.phase == "fighting" then
		return text("hud.remaining", { count = campaign.remaining() })
	elseif current.phase == "countdown" or (current.phase == "waiting" and campaign.ticking()) then
		return text(
			"hud.coming",
			{ wave = campaign.place(current.wave), seconds = math.ceil(current.timer / game.tick_rate()) }
		)
	end
	return text(if current.phase == "waiting" then "hud.waiting" else "hud.over")
end

local function draw_start(area: Rect)
	local button, words = rect.right(area, 240, 16)
	local label = text("wave.start", { wave = campaign.place(campaign.run().wave) })
	ui.label(status_words(campaign.run()), words, { size = 18, color = "dim", align = "right" })
	if ui.button(label, button, { style = "primary", action = "start_wave" }) then
		play.send("start_wave")
	end
	coach.spotlight("start_wave", button)
end

local function draw_progress(area: Rect)
	local current = campaign.run()
	local words, bar = rect.top(rect.inset(area, 12, 2), 28, 3)
	local summary, fighting = current.summary, current.phase == "fighting"
	local share = if fighting then 1 - campaign.remaining() / math.max(summary.total, 1) else 0
	ui.label(status_words(current), words, { size = 18, font = "bold" })
	if fighting then
		local earned = text("wave.earned", { price = widgets.price(summary.earned) })
		ui.label(earned, words, { size = 16, color = "money", align = "right" })
	end
	ui.bar((rect.top(bar, 9)), share, { id = `wave/{current.wave}` })
end

local function menu_button(id: string, icon: string, action: string?, area: Rect): boolean
	local name = text(`menu.{id}`)
	return ui.button("", area, { id = id, icon = icon, label = name, tooltip = name, action = action })
end

local function draw_buttons(area: Rect)
	local speed, rest = rect.left(area, 92, 8)
	local cells = rect.columns(rest, 3, 8)
	local _, label = clock.speed("game_speed", input.held("fast_forward"))
	local tip = text("hud.speed_tip", { cycle = ui.key_name("cycle_speed"), hold = ui.key_name("fast_forward") })
	if ui.button(label, speed, { id = "speed", icon = "ui/fast", tooltip = tip }) or ui.pressed("cycle_speed") then
		clock.cycle("game_speed")
	end
	coach.spotlight("encyclopedia", cells[1])
	if menu_button("encyclopedia", "ui/book", "encyclopedia", cells[1]) then
		screens.push("encyclopedia")
	elseif menu_button("settings", "ui/gear", nil, cells[2]) then
		screens.push("settings")
	elseif menu_button("pause", "ui/pause", "back", cells[3]) or ui.pressed("pause") then
		screens.push("pause")
	end
end

function top_bar.draw(area: Rect)
	local band = rect.new(0, area.y, rect.window().width, area.height)
	ui.box(band, { fill = theme.color("panel"), fill_to = theme.color("popup") })
	ui.divider(0, band.y + band.height - 1, band.width)
	local counters, rest = rect.left(rect.inset(area, 8, 7), 392, 16)
	local buttons, middle = rect.right(rest, 256, 16)
	draw_counters(counters)
	local boss = world.ids(board.Boss)[1]
	if boss then
		draw_boss(boss, middle)
	elseif campaign.run().phase == "waiting" then
		draw_start(rect.inset(middle, 0, 2))
	else
		draw_progress(middle)
	end
	draw_buttons(rect.inset(buttons, 0, 2))
end

return table.freeze(top_bar)
