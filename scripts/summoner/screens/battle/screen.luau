--!strict
-- The battle: live, or under the replay viewer's controls.
local aim = require("./aim")
local app = require("@engine/app")
local audio = require("@engine/audio")
local battle = require("../../queries/battle")
local camera = require("./camera")
local caption = require("./caption")
local clock = require("@lib/clock")
local compact = require("@lib/compact")
local figures = require("./figures")
local flashes = require("./flashes")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local hand = require("./hand")
local herald = require("./herald")
local hud = require("@lib/hud")
local layout = require("./layout")
local lessons = require("./lessons")
local lobby = require("@lib/lobby")
local matches = require("../matches")
local minimap = require("./minimap")
local notify = require("@lib/notify")
local online = require("@engine/online")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local run = require("@engine/run")
local scene = require("./scene")
local screens = require("@lib/screens")
local seat = require("./seat")
local sight = require("./sight")
local spectacle = require("./spectacle")
local standings = require("./standings")
local text = require("@lib/text")
local ui = require("@lib/ui")

require("./reactions")

--- `over` is the seconds since the match ended. A match that is `resumed` opens paused. An online one `is_void` once
--- it has ended with no result that counts.
type Args = {
	generation: number?,
	lessons: lessons.Progress?,
	over: number?,
	hurry: boolean?,
	resumed: boolean?,
	is_void: boolean?,
}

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
		herald.clear()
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
		local x = seat.x((battle.base(battle.enemy_of(result.winner))))
		camera.look_at((left + right) / 2 + (x - (left + right) / 2) * math.min(dt * 6, 1))
	end
	if (over > LINGER_SECONDS or not fell) and not screens.has("summary") then
		screens.pop_to("battle")
		screens.push("summary")
		audio.play(
			if result.winner == seat.own() then "victory" elseif result.winner == seat.enemy() then "defeat" else "horn"
		)
	end
end

local function draw_view_button()
	local label = text(if camera.is_whole() then "battle.close_view" else "battle.whole_view")
	local options: ui.Options = { id = "view", size = 14, action = "whole_field", label = label }
	if compact.on() then
		options.icon, options.selected = "ui/search", not camera.is_whole()
	end
	if ui.button(compact.pick("", label), layout.view(), options) then
		camera.toggle_whole()
	end
end

--- A button with its icon beside its label or, on a phone, above it.
local function order_button(action: string, icon: string, area: rect.Rect, selected: boolean?): boolean
	local label = text(`battle.{action}`)
	if not compact.on() then
		return ui.button(label, area, { size = 16, action = action, icon = icon, selected = selected })
	end
	local pressed = ui.button("", area, { id = action, action = action, selected = selected })
	local words, above = rect.bottom(rect.inset(area, 3, 8), 22)
	local ink, x, y = if selected then "on_accent" else "text", rect.middle(above)
	ui.icon(icon, x, y, 30, ink)
	ui.label(label, words, { size = 15, font = "bold", color = ink, align = "center" })
	return pressed
end

local function draw_orders(args: Args, at: layout.Controls)
	local is_online = battle.match().mode == "online"
	if battle.cards_left(seat.own()) == 0 and not is_online then
		args.hurry = order_button("hurry", "ui/fast", at.hold, args.hurry) ~= (args.hurry == true)
	else
		args.hurry = false
		if ui.over(at.hold) then
			caption.show({
				{ text = text("battle.hold"), size = 18, font = "bold" },
				{ text = text("battle.hold.help") },
			})
		end
		if order_button("hold", "icons/hold", at.hold, aim.holds()) then
			aim.toggle_hold()
		end
	end
	local label = text(if is_online then "battle.menu" else "battle.pause")
	local pause: ui.Options =
		{ size = 16, action = "pause", icon = if is_online then "ui/menu" else "ui/pause", label = label }
	local asked = ui.button(compact.pick("", label), at.pause, pause)
	if (asked or ui.pressed("back") or (clock.lost_focus() and not is_online)) and ui.live() and not run.outcome() then
		screens.push("pause")
	end
end

local function draw_live(args: Args, ground: ui.Response, dt: number)
	local result, at = battle.match().result, layout.controls()
	if not result then
		aim.update(ground, dt)
		aim.draw_preview()
	end
	hand.draw(at)
	if args.lessons and not lessons.draw(args.lessons, at, dt) then
		args.lessons = nil
	end
	draw_orders(args, at)
	notify.set_top(camera.stage().y + (if args.lessons then compact.pick(170, 116) else compact.pick(28, 6)))
	local waits = args.lessons ~= nil and lessons.waits(args.lessons)
	clock.run("battle", if waits then 0 elseif args.hurry then HURRY else 1)
	local room = online.status()
	if result and not lobby.is_unsettled() then
		conclude(args, result, dt)
	elseif room and room.stage ~= "playing" and not args.is_void then
		args.is_void = true
		keep_replay()
	end
end

local function draw_watched()
	local outcome = lobby.outcome()
	for place, area in layout.open_hands() do
		hand.draw_open(if place == 1 then seat.own() else seat.enemy(), area)
	end
	if outcome then
		local words = ui.panel(rect.center(camera.stage(), 380, 100), { edge = "accent" })
		ui.label(text(`outcome.{outcome}`), words, { size = 46, font = "title", color = "accent", align = "center" })
	end
end

local function draw_bar()
	local strip = caption.area()
	ui.box(strip, { fill = "#0e0a1e" })
	ui.panel(layout.bottom(), { radius = 0, edge = "#00000000" })
	gfx.rect(0, strip.y, strip.width, 2, { fill = "#f5c45190" })
end

--- Over the desktop's view button: the hero's growth or, in the close view, the minimap.
local function draw_corner(seen: { figures.Seen }, fog: sight.Fog)
	local button = layout.view()
	local corner = rect.new(button.x, button.y - 76, button.width, 70)
	if camera.is_whole() then
		hand.draw_growth(corner)
	else
		minimap(corner, seen, fog)
	end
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
		draw_bar()
		if not compact.on() then
			draw_corner(seen, fog)
		end
		draw_view_button()
		if watching then
			draw_watched()
		else
			draw_live(args, ground, dt)
		end
		herald.draw(dt)
		caption.draw()
	end,
})

return nil
