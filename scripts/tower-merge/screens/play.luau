--!strict
-- The play screen: the field and its panels.
local audio = require("@engine/audio")
local game = require("@engine/game")
local replays = require("@engine/replays")
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local hud = require("@lib/hud")
local notify = require("@lib/notify")
local play = require("@lib/play")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local ui = require("@lib/ui")

local army = require("./panels/army")
local board = require("../queries/board")
local campaign = require("../queries/campaign")
local card = require("./tutorial/card")
local coach = require("./tutorial/coach")
local content = require("../content")
local forecast = require("./forecast")
local geometry = require("./board/geometry")
local gestures = require("./board/gestures")
local phone_hud = require("./panels/phone_hud")
local primer = require("./panels/primer")
local scene = require("./board/scene")
local session = require("./session")
local spawn_menu = require("./panels/spawn_menu")
local top_bar = require("./panels/top_bar")
local tower_sheet = require("./panels/tower_sheet")
local wave_panel = require("./panels/wave_panel")

--- `counted` is the second of the countdown that last sounded.
type Args = { counted: number? }

local ARMY_HEIGHT = 178
-- Mods' rows and long effects lengthen the tower's sheet at the army list's expense, which keeps one row of towers.
local MOST_ROWS_HEIGHT = 63
-- Mods' HUD slots lie over the wave panel, which gives up this much of its height.
local MOST_SLOT_HEIGHT = 72
local SPAWN_MENU_WIDTH = 330
local GAP = 8

local function read_keys()
	local view = session.view()
	if view.carried and ui.pressed("back") then
		view.carried = nil
	end
	if ui.pressed("next_tower") then
		local towers = world.ids(board.Tower)
		session.select(towers[(table.find(towers, view.selected or 0) or 0) % math.max(#towers, 1) + 1])
		view.cursor, view.carried = nil, nil
		audio.play("select")
	end
end

local function draw_countdown(args: Args, field: rect.Rect)
	local current = campaign.run()
	local preview, seconds = campaign.preview(current.wave), math.ceil(current.timer / game.tick_rate())
	if seconds ~= args.counted then
		audio.play("count")
	end
	args.counted = seconds
	if compact.on() and session.drawer() then
		return
	end
	local area = rect.center(field, 300, 148)
	local tint = if preview.boss then "#ff6a7a" else "#5fd0f5"
	ui.box(area, { fill = "#14152cf0", stroke = tint, radius = 12 })
	local line = rect.stack(rect.inset(area, 10, 8), 2)
	ui.label(
		text("wave.title", { wave = preview.place }),
		line(40),
		{ size = 32, font = "bold", color = tint, align = "center" }
	)
	ui.label(forecast.head_count(preview), line(22), { size = 15, align = "center" })
	local boss, threat = preview.boss, forecast.threat(preview)
	local note = if boss
		then text("wave.led_by", { name = content.enemies[boss.species].name })
		elseif threat then threat.name
		else preview.phase
	ui.label(note, line(20), { size = 15, color = if boss then tint else "dim", align = "center" })
	ui.label(text("wave.starting", { seconds = seconds }), line(42), { size = 24, font = "bold", align = "center" })
end

local function draw_side(area: rect.Rect)
	local hint, tower, row = coach.showing(), session.selection()
	local added = if tower and row then tower_sheet.added_rows(tower, row, area.width) else nil
	local taken = if added and not hint then math.min(added.height + added.overflow, MOST_ROWS_HEIGHT) else 0
	local lower, upper = rect.bottom(area, ARMY_HEIGHT - taken, GAP)
	if tower and row and added then
		tower_sheet.draw(tower, row, added, upper)
	else
		primer.draw(upper)
	end
	if hint then
		card.draw(hint, lower)
	else
		army.draw(lower)
	end
end

local function draw_panels(layout: geometry.Layout)
	top_bar.draw(layout.bar)
	draw_side(layout.side)
	local spawns, beside = rect.left(layout.foot, SPAWN_MENU_WIDTH, GAP)
	local slots, waves = hud.cut(beside, "top", MOST_SLOT_HEIGHT)
	spawn_menu.draw(spawns)
	hud.draw(slots)
	wave_panel.draw(waves)
end

local function resettle_towers()
	local stranded = #board.stranded()
	if stranded == 0 or replays.watching() or run.check("resettle") then
		return
	end
	local before = world.count(board.Tower)
	play.send("resettle")
	local refunded = before - world.count(board.Tower)
	if refunded < stranded then
		notify.toast(text("map.moved", { count = stranded - refunded }))
	end
	if refunded > 0 then
		notify.toast(text("map.refunded", { count = refunded }))
	end
end

local function draw(args: Args, dt: number)
	ui.scenery("backdrop", 0.45)
	if not run.active() then
		return
	end
	local layout = geometry.layout()
	if ui.live() then
		resettle_towers()
		coach.update(dt)
	end
	local pointed
	geometry.zoom(layout, function()
		pointed = gestures.read(layout.field)
		read_keys()
		scene.draw(layout.field, pointed)
		if not compact.on() then
			draw_panels(layout)
		end
		scene.draw_effects(layout.field)
	end)
	scene.draw_cargo()
	if campaign.run().phase == "countdown" then
		draw_countdown(args, layout.field)
	end
	if compact.on() then
		phone_hud.draw(layout, pointed)
	end
end

screens.define("play", { navigable = false, draw = draw })

return nil
