--!strict
-- The battle: live, or under the replay viewer's controls.
local aim = require("./aim")
local app = require("@engine/app")
local audio = require("@engine/audio")
local battle = require("../../queries/battle")
local camera = require("./camera")
local caption = require("./caption")
local clock = require("@lib/clock")
local figures = require("./figures")
local flashes = require("./flashes")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local hand = require("./hand")
local hud = require("@lib/hud")
local lessons = require("./lessons")
local matches = require("../matches")
local minimap = require("./minimap")
local notify = require("@lib/notify")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local run = require("@engine/run")
local scene = require("./scene")
local screens = require("@lib/screens")
local sight = require("./sight")
local spectacle = require("./spectacle")
local standings = require("./standings")
local text = require("@lib/text")
local ui = require("@lib/ui")

require("./reactions")

--- `over` is the seconds since the match ended. A match that is `resumed` opens paused.
type Args = { generation: number?, lessons: lessons.Progress?, over: number?, hurry: boolean?, resumed: boolean? }

-- How long a fallen base is looked at before the summary.
local LINGER_SECONDS = 2
local HURRY = 4

local function follow_world(args: Args)
	if not args.generation then
		camera.reset()
		aim.reset()
		if not replays.watching() then
			args.lessons = lessons.begin()
			audio.play("horn")
		end
		if args.resumed then
			screens.push("pause")
		end
	end
	if args.generation ~= run.generation() then
		args.generation = run.generation()
		flashes.clear()
		spectacle.clear()
		fx.clear()
	end
	if not run.outcome() then
		args.over = nil
		if screens.has("summary") then
			screens.pop_to("battle")
		end
	end
end

local function keep_replay()
	local kept, reason = matches.keep_replay()
	if not kept then
		notify.toast(text("battle.not_kept", { reason = reason }), "bad")
	end
end

-- The engine keeps the duel itself, but a replay of it would begin where it is continued.
app.on_close(function()
	if run.active() then
		keep_replay()
	end
end)

local function conclude(args: Args, result: battle.Result, dt: number)
	if not args.over then
		keep_replay()
	end
	local over, fell = (args.over or 0) + dt, result.reason == "base" and result.winner > 0
	args.over, args.lessons = over, nil
	if fell then
		local left, right = camera.span()
		local x = battle.base(battle.enemy_of(result.winner))
		camera.look_at((left + right) / 2 + (x - (left + right) / 2) * math.min(dt * 6, 1))
	end
	if (over > LINGER_SECONDS or not fell) and not screens.has("summary") then
		screens.pop_to("battle")
		screens.push("summary")
		audio.play(
			if result.winner == battle.LEFT then "victory" elseif result.winner == battle.RIGHT then "defeat" else "horn"
		)
	end
end

local function draw_view_button(area: rect.Rect)
	local label = text(if camera.is_whole() then "battle.close_view" else "battle.whole_view")
	if ui.button(label, area, { id = "view", size = 14, action = "whole_field" }) then
		camera.toggle_whole()
	end
end

local function draw_orders(args: Args, area: rect.Rect)
	local rows = rect.rows(area, 2, 8)
	if battle.cards_left(battle.LEFT) == 0 then
		local options: ui.Options = { size = 16, action = "hurry", icon = "ui/fast", selected = args.hurry }
		args.hurry = ui.button(text("battle.hurry"), rows[1], options) ~= (args.hurry == true)
	else
		local options: ui.Options = { size = 16, action = "hold", icon = "icons/hold", selected = aim.holds() }
		args.hurry = false
		if ui.over(rows[1]) then
			caption.show({
				{ text = text("battle.hold"), size = 18, font = "bold" },
				{ text = text("battle.hold.help") },
			})
		end
		if ui.button(text("battle.hold"), rows[1], options) then
			aim.toggle_hold()
		end
	end
	local asked = ui.button(text("battle.pause"), rows[2], { size = 16, action = "pause", icon = "ui/pause" })
	if (asked or ui.pressed("back") or clock.lost_focus()) and ui.live() and not run.outcome() then
		screens.push("pause")
	end
end

local function draw_live(args: Args, bar: rect.Rect, ground: ui.Response, dt: number)
	local result = battle.match().result
	if not result then
		aim.update(ground, dt)
		aim.draw_preview()
	end
	hand.draw(bar)
	if args.lessons and not lessons.draw(args.lessons, bar, dt) then
		args.lessons = nil
	end
	draw_orders(args, rect.new(bar.x + 1094, bar.y + 14, 174, 96))
	notify.set_top(camera.stage().y + (if args.lessons then 116 else 6))
	local waits = args.lessons ~= nil and lessons.waits(args.lessons)
	clock.run("battle", if waits then 0 elseif args.hurry then HURRY else 1)
	if result then
		conclude(args, result, dt)
	end
end

local function draw_watched(bar: rect.Rect)
	local outcome = run.outcome()
	hand.draw_open(battle.LEFT, rect.new(bar.x + 210, bar.y + 4, 400, 49))
	hand.draw_open(battle.RIGHT, rect.new(bar.x + 670, bar.y + 4, 400, 49))
	if outcome then
		local words = ui.panel(rect.center(camera.stage(), 380, 100), { edge = "accent" })
		ui.label(text(`outcome.{outcome}`), words, { size = 46, font = "title", color = "accent", align = "center" })
	end
end

local function draw_bar(): rect.Rect
	local area = rect.bottom(rect.window(), camera.BOTTOM)
	local strip = caption.area()
	ui.box(strip, { fill = "#0e0a1e" })
	gfx.rect(0, strip.y, strip.width, 2, { fill = "#f5c45190" })
	ui.panel(area, { radius = 0, edge = "#00000000" })
	return rect.center(area, 1280, area.height)
end

screens.define("battle", {
	navigable = false,
	draw = function(args: Args, dt: number)
		follow_world(args)
		audio.music(if run.outcome() then "sanctum" elseif battle.is_overtime() then "overtime" else "duel")
		local idle, watching = aim.is_idle(), replays.watching() ~= nil
		local strip, slots = camera.make_room()
		local ground = ui.area(
			"field",
			camera.stage(),
			{ silent = true, drag = if idle and not camera.is_whole() then { pan = true } else nil }
		)
		aim.begin_frame()
		camera.update(dt, idle)
		local seen, fog = figures.gather(dt), sight.fog()
		scene.draw(seen, fog)
		if ground.hovered and idle and not ui.dragging() then
			scene.inspect(seen, ground.x, ground.y)
		end
		scene.warn(seen)
		spectacle.draw_banner()
		if strip and slots then
			ui.panel(strip, { radius = 0, edge = "#00000000" })
			hud.draw(slots)
		end
		standings()
		local bar = draw_bar()
		local corner = rect.new(bar.x + 12, bar.y + 10, if watching then 178 else 250, 70)
		if camera.is_whole() then
			hand.draw_growth(corner)
		else
			minimap(corner, seen, fog)
		end
		draw_view_button(rect.new(corner.x, bar.y + 86, corner.width, 30))
		if watching then
			draw_watched(bar)
		else
			draw_live(args, bar, ground, dt)
		end
		caption.draw()
	end,
})

return nil
