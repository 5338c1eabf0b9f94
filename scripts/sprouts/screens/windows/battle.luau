--!strict
-- The overlay "battle". Its substate follows from the run's phase: before the start it asks (and the Registry can lie
-- over it), then the battle plays, then a banner waits. The map's playback does the closing.
local audio = require("@engine/audio")
local clock = require("@lib/clock")
local dialog = require("@lib/dialog")
local ease = require("@lib/ease")
local gfx = require("@engine/gfx")
local memo = require("@lib/memo")
local play = require("@lib/play")
local rect = require("@lib/rect")
local replays = require("@engine/replays")
local run = require("@engine/run")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local arena = require("./arena")
local content = require("../../content")
local map = require("../../queries/map")
local orders = require("../orders")
local page = require("../menus/page")
local playback = require("../map/playback")
local shown = require("../map/shown")
local status = require("../../queries/status")
local team = require("../../queries/team")

--- `target` is the Decay that the player is thinking of attacking. `sides` and `result` keep the last picture, for
--- the moment in which the window fades.
type Args = { target: map.Hex?, sides: team.Lineups?, result: string?, closing: boolean? }

local ask_to_yield = dialog.define_confirmation("yield", function()
	orders.send("yield")
end)

local function offer_to_yield(spot: map.Spot)
	ask_to_yield({
		title = text("battle.yield_title", { name = spot.name }),
		text = text(if spot.kind == "totem" then "battle.yield_totem" else "battle.yield_text"),
		yes = text("battle.yield"),
		danger = true,
	})
end

local function draw_question(spot: map.Spot, defending: boolean)
	local command, at = if defending then "defend" else "attack", if defending then nil else { q = spot.q, r = spot.r }
	local title = text(
		if defending then "battle.defence" elseif spot.kind == "decay" then "battle.attack" else "battle.guard",
		{ name = spot.name }
	)
	local row = rect.stack(ui.panel(rect.center(rect.window(), 320, 352)), 10)
	local x, y = rect.middle(row(84))
	ui.icon(spot.art, x, y, 96)
	ui.paragraph(title, row(58), { size = 22, font = "title", align = "center", valign = "middle" })
	local options: ui.Options =
		{ style = "primary", icon = "ui/sword", disabled = run.check(command, at), silent = true }
	if ui.button(text("battle.start"), row(48), options) then
		orders.send(command, at)
	end
	if ui.button(text("battle.edit"), row(48)) then
		screens.push("registry")
	end
	page.hints(row(34), "confirm", "hint.choose", "back", if defending then "battle.yield" else "battle.retreat")
end

local lineups = memo(function(q: number, r: number): team.Lineups
	return team.lineups(q, r)
end)

local function draw_before(args: Args, spot: map.Spot, defending: boolean)
	local sides = lineups(spot.q, spot.r, shown.get())
	args.sides, args.result = sides, nil
	arena.draw(sides, nil)
	ui.box(rect.window(), { fill = theme.color("scrim"), alpha = 0.4 })
	draw_question(spot, defending)
	if not defending then
		args.closing = dialog.back()
	elseif ui.pressed("back") then
		offer_to_yield(spot)
	end
end

local function draw_speed(area: rect.Rect)
	if clock.shift("battle_speed", ui.step_x()) then
		theme.sound("toggle")
	end
	local speed, label = clock.speed("battle_speed")
	clock.run("battle", speed)
	ui.hints(area, { { action = "left right", label = text("battle.speed", { speed = label }) } })
end

local function draw_clock(battle: team.Battle)
	local live = not replays.watching()
	local area = rect.center(rect.new(0, 14, rect.window().width, 52), if live then 320 else 132, 52)
	ui.panel(area)
	local dial, keys = rect.left(rect.inset(area, 16, 8), 100, 8)
	local seconds = text("battle.clock", { seconds = math.floor(battle.seconds) })
	ui.label(seconds, dial, { size = 24, font = "title", align = "center" })
	if live then
		draw_speed(keys)
	end
end

local function draw_banner(result: string)
	local area = rect.new(rect.window().width / 2 - 230, 60, 460, 150)
	local shown_share = ease.out(tween.progress("battle_result", content.feel.banner_seconds))
	local tint = if result == "win" then "gold" else "decay"
	gfx.group({ alpha = shown_share, y = if settings.calm() then 0 else (shown_share - 1) * 24 }, function()
		local title, keys = rect.top(ui.panel(area, { color = "popup", edge = tint }), 78, 4)
		ui.label(text(`battle.{result}`), title, { size = 56, font = "title", color = tint, align = "center" })
		page.hints(keys, "confirm", "battle.continue")
	end)
end

local function draw_fight(args: Args, battle: team.Battle)
	local sides: team.Lineups = { sprouts = battle.sprouts, smogs = battle.smogs }
	args.target, args.sides, args.result = nil, sides, battle.result
	arena.draw(sides, battle.ticks + (if battle.result then 0 else run.fraction()))
	arena.draw_blows(sides)
	if not battle.result then
		draw_clock(battle)
		return
	end
	draw_banner(battle.result)
	if ui.pressed("confirm") and orders.send("close_battle") then
		args.closing = true
		screens.pop()
	end
end

local function draw_last_picture(args: Args)
	arena.draw(args.sides or { sprouts = {}, smogs = {} }, nil)
	if args.result then
		draw_banner(args.result)
	end
end

screens.define("battle", {
	overlay = true,
	automatic = true,
	opaque = true,
	transition = "fade",
	lingers = true,
	seconds = content.feel.banner_seconds,
	music = function(): string?
		local battle = team.battle()
		return if not battle then nil elseif battle.guard then "guard" else "battle"
	end,
	draw = function(args: Args)
		local battle, defence, now = team.battle(), status.get().defence, shown.get().status
		local at = if defence then { q = defence.q, r = defence.r } else args.target
		local spot = at and map.spot(at.q, at.r)
		if args.closing then
			draw_last_picture(args)
		elseif battle then
			draw_fight(args, battle)
		elseif spot and (if defence then now.phase == "defence" and not playback.busy() else spot.id == nil) then
			draw_before(args, spot, defence ~= nil)
		else
			-- The tile was given up, or the world has been replaced.
			args.closing = true
			draw_last_picture(args)
			screens.pop_to("in_run")
		end
	end,
})

play.hear("battle_started", function()
	audio.play("battle_start")
end)

play.hear("battle_resolved", function(signal: { result: string })
	tween.start("battle_result")
	audio.play(if signal.result == "win" then "battle_won" else "battle_lost")
	orders.save()
end)

return nil
