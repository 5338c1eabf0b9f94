--!strict
-- The overlay "battle". Its substate follows from the run's phase: before the start it asks (and the Registry can lie
-- over it), then the battle plays, then a banner waits. The map's playback does the closing.
local app = require("@engine/app")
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
local foresight = require("../../queries/foresight")
local map = require("../../queries/map")
local orders = require("../orders")
local page = require("../menus/page")
local playback = require("../map/playback")
local prophecy = require("./prophecy")
local shown = require("../map/shown")
local status = require("../../queries/status")
local team = require("../../queries/team")
local wording = require("../../queries/wording/cards")

--- `target` is the Decay that the player is thinking of attacking. `sides` and `result` keep the last picture, for
--- the moment in which the window fades.
type Args = { target: map.Hex?, sides: team.Lineups?, result: string?, closing: boolean? }

--- The arguments of the command that starts a battle: a hex for an attack, and none for a defence.
type Target = { [string]: any }?

-- `skipping` is whether the battle that has just started is to be skipped.
local state = app.state("sprouts.battle", { skipping = false })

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

local function close(args: Args, battle: team.Battle)
	shown.leave_battle(battle)
	if orders.send("close_battle") then
		args.closing = true
		screens.pop()
	end
end

-- Fights what is left of the battle at once, and goes on to its outcome on the map.
local function skip(args: Args)
	arena.mute(true)
	run.step(foresight.longest())
	play.deliver()
	arena.mute(false)
	local battle = team.battle()
	if battle and battle.result then
		args.target, args.sides, args.result = nil, { sprouts = battle.sprouts, smogs = battle.smogs }, battle.result
		close(args, battle)
	end
end

-- Skipping takes one key, so a battle that would cost a Sprout or a tile is asked about first.
local ask_to_skip = dialog.define_confirmation("skip_battle", function(order: { command: string, at: Target })
	state().skipping = orders.send(order.command, order.at)
end)

-- Whether the battle would be lost, or would cost a Sprout without winning the run.
local function is_costly(known: foresight.Foresight?): boolean
	if not known or known.outcome == "win" then
		return false
	end
	for _, fate in known.fates do
		if fate.dies then
			return true
		end
	end
	return known.result == "loss"
end

local function offer_to_skip(args: Args, command: string, at: Target, known: foresight.Foresight?)
	if is_costly(known) and not run.check(command, at) then
		local sentences = {}
		for index, line in prophecy.all_lines(known) do
			sentences[index] = line.text
		end
		ask_to_skip({
			title = text("battle.skip_title"),
			text = wording.join(sentences),
			yes = text("battle.skip"),
			danger = true,
			args = { command = command, at = at },
		})
	elseif orders.send(command, at) then
		skip(args)
	end
end

local function draw_heading(spot: map.Spot, defending: boolean, area: rect.Rect)
	local icon, words = rect.left(area, area.height, 10)
	local x, y = rect.middle(icon)
	local title = if defending then "battle.defence" elseif spot.kind == "decay" then "battle.attack" else "battle.guard"
	ui.icon(spot.art, x, y, area.height)
	ui.paragraph(text(title, { name = spot.name }), words, { size = 20, font = "title", valign = "middle" })
end

local function draw_question(args: Args, spot: map.Spot, defending: boolean, known: foresight.Foresight?)
	local here: map.Hex = { q = spot.q, r = spot.r }
	local command = if defending then "defend" else "attack"
	local at: Target = if defending then nil else { q = spot.q, r = spot.r }
	local row = rect.stack(ui.panel(rect.center(rect.window(), 330, 424)), 10)
	draw_heading(spot, defending, row(72))
	local verdict = row(128)
	ui.well(verdict)
	local lines, refusal = prophecy.all_lines(known), run.check(command, at)
	if known and refusal then
		table.insert(lines, { text = refusal, icon = "ui/lock", color = "dim" })
	end
	ui.sheet(lines, rect.inset(verdict, 10, 8))
	-- The key that opens this window also starts the battle, so one press too many must not cost anything.
	local is_safe = refusal == nil and not is_costly(known)
	if
		ui.button(text("battle.start"), row(46), {
			id = "start",
			style = if is_costly(known) then "danger" else "primary",
			icon = "ui/sword",
			disabled = refusal,
			silent = true,
			first = is_safe,
		})
	then
		orders.send(command, at)
	end
	if ui.button(text("battle.edit"), row(46), { id = "edit", first = not is_safe }) then
		screens.push("registry", { fight = here })
	end
	if refusal then
		page.hints(row(26), "info", "battle.foes")
	else
		page.hints(row(26), "skip_battle", "battle.skip", "info", "battle.foes")
	end
	page.hints(row(26), "confirm", "hint.choose", "back", if defending then "battle.yield" else "battle.retreat")
	if ui.pressed("skip_battle") then
		offer_to_skip(args, command, at, known)
	elseif ui.pressed("info") then
		dialog.open("foes", here)
	end
end

local function draw_advice(guard: content.Guard)
	local name, words = rect.top(ui.panel(rect.new(rect.window().width / 2 - 400, 14, 800, 92)), 28, 2)
	ui.label(guard.name, name, { size = 22, font = "title", color = "decay", align = "center" })
	ui.label(guard.description, words, { size = 16, align = "center" })
end

local lineups = memo(function(q: number, r: number): team.Lineups
	return team.lineups(q, r)
end)

local function draw_before(args: Args, spot: map.Spot, defending: boolean)
	local sides = lineups(spot.q, spot.r, shown.get())
	args.sides, args.result = sides, nil
	arena.draw(sides, nil)
	ui.box(rect.window(), { fill = theme.color("scrim"), alpha = 0.4 })
	local known, guard = prophecy.of(spot), team.guard(spot.q, spot.r)
	if known then
		arena.draw_fates(known)
	end
	if guard then
		draw_advice(guard)
	end
	draw_question(args, spot, defending, known)
	if not defending then
		args.closing = args.closing or dialog.back()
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
	ui.hints(area, {
		{ action = "left right", label = text("battle.speed", { speed = label }) },
		{ action = "skip_battle", label = text("battle.skip") },
	})
end

local function draw_clock(battle: team.Battle)
	local live = not replays.watching()
	local area = rect.center(rect.new(0, 14, rect.window().width, 52), if live then 440 else 132, 52)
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
		if (state().skipping or ui.pressed("skip_battle")) and not replays.watching() then
			state().skipping = false
			skip(args)
		end
		return
	end
	draw_banner(battle.result)
	if ui.pressed("confirm") or ui.pressed("skip_battle") then
		close(args, battle)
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
	-- The region's music plays on through an ordinary battle, and resumes after a guard's.
	music = function(): string?
		local battle = run.active() and team.battle()
		return if battle and battle.guard and not state().skipping then "guard" else nil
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
