--!strict
-- The bar across the top: lives, DigiBytes, the wave, its start or its boss, and the buttons for speed and menus.
local game = require("@engine/game")
local input = require("@engine/input")
local world = require("@engine/world")

local clock = require("@lib/clock")
local compact = require("@lib/compact")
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
local forecast = require("../forecast")
local look = require("../look")
local session = require("../session")
local strip = require("../strip")
local widgets = require("../widgets")

type Rect = rect.Rect

local top_bar = {}

local function counter(icon: string, name: string, value: string, tint: string, area: Rect)
	ui.well(area)
	if compact.on() then
		return widgets.tag(
			icon,
			value,
			rect.inset(area, 4),
			{ size = 18, font = "bold", color = tint, align = "center" }
		)
	end
	local slot, words = rect.left(rect.inset(area, 8, 2), 34, 6)
	local top, bottom = rect.top(words, 27)
	ui.icon(icon, slot.x + 17, slot.y + slot.height / 2, 34)
	ui.label(value, top, { size = 22, font = "bold", color = tint })
	ui.label(name, bottom, { size = 12, color = "dim" })
end

local function wave_count(current: campaign.Run): string
	local total = campaign.length(content.campaigns[current.campaign])
	return if current.endless
		then tostring(current.wave)
		else text("out_of", { count = campaign.place(current.wave), total = total })
end

local function standing(current: campaign.Run): string
	return if current.unranked then text("unranked") else content.difficulties[current.difficulty].name
end

-- A phone's wave counter names what is coming, and opens the preview.
local function draw_wave_button(current: campaign.Run, area: Rect)
	local icon, name = forecast.headline(campaign.preview(current.wave))
	local tip = widgets.list("list.dots", { name, standing(current) })
	local options: ui.Options = { label = text("hud.waves"), tooltip = tip, selected = session.drawer() == "waves" }
	if ui.card("waves", area, options).clicked then
		session.toggle_drawer("waves")
	end
	local top, bottom = rect.top(rect.inset(area, 4, 2), 24)
	widgets.tag(icon, wave_count(current), top, { size = 16, font = "bold", align = "center" })
	ui.label(text("hud.waves"), bottom, { size = 12, color = "accent", align = "center" })
	coach.spotlight("wave_preview", area)
	coach.spotlight("triangle", area)
end

local function draw_counters(area: Rect)
	local current = campaign.run()
	local lives, rest = rect.left(area, compact.pick(58, 92), compact.pick(4, 6))
	local money, wave = rect.left(rest, compact.pick(90, 134), compact.pick(4, 6))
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
	if compact.on() then
		draw_wave_button(current, wave)
	else
		local name = text(if current.endless then "hud.endless" else "hud.wave")
		counter("icons/wave", widgets.list("list.dots", { name, standing(current) }), wave_count(current), "text", wave)
	end
	coach.spotlight("lives", lives)
	coach.spotlight("digibytes", money)
end

local function draw_ability(timer: board.Timer, area: Rect)
	local shown = look.ability(timer.id)
	local words = if timer.passive
		then timer.name
		else text("hud.ability", { name = timer.name, seconds = math.ceil(timer.seconds) })
	widgets.explain(timer.id, area, function(): string
		local meaning = describe.ability(timer.id)
		return if compact.on() then text("meaning", { name = timer.name, meaning = meaning }) else meaning
	end)
	ui.well(area, 5)
	ui.box((rect.left(area, area.width * timer.share)), { fill = shown.color, alpha = 0.3, radius = 5 })
	if compact.on() then
		words = if timer.passive then "" else text("hud.seconds", { seconds = math.ceil(timer.seconds) })
	end
	widgets.tag(shown.icon, words, rect.inset(area, 4, 0), { size = 13, font = "bold", align = "center" })
end

local function draw_boss(boss: world.Entity, area: Rect)
	local row, rank = world.need(boss, board.Enemy), content.boss_ranks[world.need(boss, board.Boss).rank]
	local rest = area
	if not compact.on() then
		local picture
		picture, rest = rect.left(rect.inset(area, 0, -3), 54, 8)
		widgets.portrait(row.species, picture)
	end
	local bar, abilities = rect.top(rest, compact.pick(22, 28), 3)
	local share = math.max(row.health / row.max_health, 0)
	local values = { name = content.enemies[row.species].name, rank = rank.name, percent = math.ceil(share * 100) }
	local label = text(compact.pick("hud.boss_brief", "hud.boss"), values)
	ui.bar(bar, share, { color = "#d8344a", id = `boss/{boss}`, label = label })
	local timers = board.timers(boss)
	strip.draw(
		"abilities",
		abilities,
		{ count = #timers, least = 2, most = compact.pick(4, 3), gap = 5 },
		function(index, cell)
			draw_ability(timers[index], cell)
		end
	)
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
	local button, words = rect.right(area, math.min(area.width, 240), 16)
	local label = text("wave.start", { wave = campaign.place(campaign.run().wave) })
	if not compact.on() then
		ui.label(status_words(campaign.run()), words, { size = 18, color = "dim", align = "right" })
	elseif campaign.ticking() then
		label = text("wave.start_in", { start = label, seconds = math.ceil(campaign.run().timer / game.tick_rate()) })
	end
	if ui.button(label, button, { style = "primary", action = "start_wave" }) then
		play.send("start_wave")
	end
	coach.spotlight("start_wave", button)
end

local function draw_progress(area: Rect)
	local current = campaign.run()
	local words, bar = rect.top(rect.inset(area, compact.pick(4, 12), 2), compact.pick(24, 28), 3)
	local summary, fighting = current.summary, current.phase == "fighting"
	local share = if fighting then 1 - campaign.remaining() / math.max(summary.total, 1) else 0
	ui.label(status_words(current), words, { size = compact.pick(14, 18), font = "bold" })
	if fighting then
		local earned = text(compact.pick("wave.earned_brief", "wave.earned"), { price = widgets.price(summary.earned) })
		ui.label(earned, words, { size = compact.pick(12, 16), color = "money", align = "right" })
	end
	ui.bar((rect.top(bar, 9)), share, { id = `wave/{current.wave}` })
end

local function menu_button(id: string, icon: string, action: string?, area: Rect): boolean
	local name = text(`menu.{id}`)
	return ui.button("", area, { id = id, icon = icon, label = name, tooltip = name, action = action })
end

local function draw_speed(area: Rect)
	local _, label = clock.speed("game_speed", input.held("fast_forward"))
	local keys = { cycle = ui.key_name("cycle_speed"), hold = ui.key_name("fast_forward") }
	local options: ui.Options = { id = "speed", icon = "ui/fast", size = compact.pick(15, 18) }
	options.tooltip = if ui.finger() then nil else text("hud.speed_tip", keys)
	if ui.button(label, area, options) or ui.pressed("cycle_speed") then
		clock.cycle("game_speed")
	end
end

local function draw_pause(area: Rect)
	if menu_button("pause", "ui/pause", "back", area) or ui.pressed("pause") then
		screens.push("pause")
	end
end

local function draw_buttons(area: Rect)
	local speed, rest = rect.left(area, 92, 8)
	local cells = rect.columns(rest, 3, 8)
	draw_speed(speed)
	coach.spotlight("encyclopedia", cells[1])
	if menu_button("encyclopedia", "ui/book", "encyclopedia", cells[1]) then
		screens.push("encyclopedia")
	elseif menu_button("settings", "ui/gear", nil, cells[2]) then
		screens.push("settings")
	end
	draw_pause(cells[3])
end

local function draw_opener(drawer: session.Drawer, icon: string, cargo: session.Cargo?, area: Rect)
	local name = text(`{drawer}.title`)
	if ui.card(drawer, area, { selected = session.drawer() == drawer, drag = cargo }).clicked then
		session.toggle_drawer(drawer)
	end
	local picture, words = rect.top(rect.inset(area, 1, 2), 24)
	ui.icon(icon, picture.x + picture.width / 2, picture.y + 13, 24)
	ui.label(name, words, { size = 12, color = "accent", align = "center" })
end

-- A phone reaches the encyclopedia and the settings through the pause menu.
local function draw_phone_buttons(area: Rect)
	local pause, rest = rect.right(area, compact.TARGET, 4)
	local speed, openers = rect.right(rest, 78, 4)
	local cells = rect.columns(openers, 2, 4)
	draw_opener("spawn", "icons/egg", {}, cells[1])
	draw_opener("army", "ui/shield", nil, cells[2])
	draw_speed(speed)
	draw_pause(pause)
	coach.spotlight("spawn_menu", cells[1])
	coach.spotlight("encyclopedia", pause)
	if ui.pressed("encyclopedia") then
		screens.push("encyclopedia")
	end
end

local function draw_status(area: Rect)
	local boss = world.ids(board.Boss)[1]
	if boss then
		draw_boss(boss, area)
	elseif campaign.run().phase == "waiting" then
		draw_start(rect.inset(area, 0, compact.pick(0, 2)))
	else
		draw_progress(area)
	end
end

function top_bar.draw(area: Rect)
	local band = rect.new(0, area.y, rect.window().width, area.height)
	ui.box(band, { fill = theme.color("panel"), fill_to = theme.color("popup") })
	ui.divider(0, band.y + band.height - 1, band.width)
	local inside, gap = rect.inset(area, compact.pick(4, 8), compact.pick(2, 7)), compact.pick(6, 16)
	local counters, rest = rect.left(inside, compact.pick(256, 392), gap)
	local buttons, middle = rect.right(rest, compact.pick(242, 256), gap)
	draw_counters(counters)
	draw_status(middle)
	if compact.on() then
		draw_phone_buttons(buttons)
	else
		draw_buttons(rect.inset(buttons, 0, 2))
	end
end

return table.freeze(top_bar)
