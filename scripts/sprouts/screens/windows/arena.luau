--!strict
-- The two sides of a battle, and how their blows look and sound.
local app = require("@engine/app")
local audio = require("@engine/audio")
local color = require("@lib/color")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local format = require("@lib/format")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local play = require("@lib/play")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local content = require("../../content")
local foresight = require("../../queries/foresight")
local map = require("../../queries/map")
local team = require("../../queries/team")

local FEEL = content.feel
local SIZE = 138
local SWING_SECONDS = 0.4
local FAINT_SECONDS = 0.8
local STREAK_SECONDS = 0.3

local state = app.state("sprouts.arena", { muted = false })

local arena = {}

--- Lets the blows of a battle that is being skipped pass unseen and unheard.
function arena.mute(muted: boolean)
	state().muted = muted
end

local function hear<T>(event: string, show: (T) -> ())
	play.hear(event, function(payload: T)
		if not state().muted then
			show(payload)
		end
	end)
end

-- Where a fighter's feet are. Nearer lanes stand further apart.
local function place(side: string, slot: number): (number, number)
	local width, height = rect.size()
	local lane, rank = (slot - 1) % 3, (slot - 1) // 3
	local across = 250 + rank * 190 + lane * 34
	return width / 2 + (if side == "sprouts" then -across else across), height / 2 - 26 + lane * 146
end

local function key(what: string, side: string, slot: number): string
	return `{what}/{side}/{slot}`
end

local function draw_plate(fighter: team.Fighter, x: number, y: number, ticks: number?)
	local tint = if fighter.side == "sprouts" then "sprout_hp" else "smog_hp"
	local plate = rect.new(x - 76, y + 4, 152, 26)
	local level, rest = rect.left(rect.inset(plate, 4), 30, 3)
	local dial, bar = rect.right(rest, 18, 4)
	ui.box(plate, { fill = "#101a16e6", radius = 13 })
	gfx.text(
		tostring(fighter.level),
		level.x + 15,
		level.y + 9,
		{ size = 14, font = "bold", color = theme.color("gold"), align = "center", valign = "middle" }
	)
	local label = text("card.hp", { hp = fighter.hp, max = fighter.max_hp })
	ui.bar(
		bar,
		fighter.hp / fighter.max_hp,
		{ color = tint, label = label, id = key("hp", fighter.side, fighter.slot) }
	)
	local ready = if ticks then ease.linear(1 - (fighter.ready_at - ticks) / fighter.wait) else 0
	gfx.circle(dial.x + 9, dial.y + 9, 9, { fill = "#ffffff28" })
	if ready > 0 then
		gfx.arc(dial.x + 9, dial.y + 9, 9, 0, ready * 2 * math.pi, { fill = theme.color("text") })
	end
end

local function draw_fighter(fighter: team.Fighter)
	local side, slot = fighter.side, fighter.slot
	local x, y = place(side, slot)
	local since_hit = tween.since(key("hit", side, slot))
	local struck = since_hit >= 0 and since_hit < FEEL.hit_flash_seconds
	local fallen = if fighter.hp <= 0 then ease.out(tween.progress(key("faint", side, slot), FAINT_SECONDS)) else 0
	local shake = if since_hit >= 0 and since_hit < FEEL.hit_flash_seconds * 2
		then tween.wave(0.06) * FEEL.hit_shake
		else 0
	if side == "smogs" then
		gfx.circle(x, y - SIZE * 0.38, SIZE * 0.36, { fill = "#d9b8ff", blur = SIZE * 0.3, alpha = 0.4 * (1 - fallen) })
	end
	creature.draw(fighter.creature, x + shake, y, {
		size = SIZE,
		flip = side == "smogs",
		phase = slot,
		shadow = true,
		still = fighter.hp <= 0,
		attack = tween.progress(key("act", side, slot), SWING_SECONDS),
		flash = if struck then "#ff3b30c0" elseif fallen > 0 then color.alpha("#1a1a22", fallen * 0.8) else nil,
		alpha = 1 - fallen * 0.8,
	})
	if fighter.sprout then
		gfx.mark(fighter.sprout, x - SIZE / 3, y - SIZE * 0.8, SIZE / 1.5, SIZE * 0.8)
	end
end

--- Draws the field and both sides. `ticks` is the battle's clock, once it has begun.
function arena.draw(sides: team.Lineups, ticks: number?)
	ui.scenery("backdrops/battle")
	ui.box(rect.window(), { fill = map.look().haze })
	local fighters = table.clone(sides.sprouts)
	table.move(sides.smogs, 1, #sides.smogs, #fighters + 1, fighters)
	for lane = 0, 2 do
		for _, fighter in fighters do
			if (fighter.slot - 1) % 3 == lane then
				draw_fighter(fighter)
			end
		end
	end
	for _, fighter in fighters do
		if fighter.hp > 0 then
			local x, y = place(fighter.side, fighter.slot)
			draw_plate(fighter, x, y, ticks)
		end
	end
end

local function draw_fate(side: string, slot: number, hp: number, dies: boolean)
	local x, y = place(side, slot)
	local tint = if not dies then "text" elseif side == "sprouts" then "bad" else "good"
	local tag = rect.new(x + 18, y - 24, 58, 24)
	local icon, figure = rect.left(rect.inset(tag, 6, 2), 16, 2)
	ui.box(tag, { fill = "#101a16f0", stroke = theme.color(tint), radius = 12 })
	ui.icon("ui/arrow_right", icon.x + 8, y - 12, 14, tint)
	if dies then
		ui.icon("ui/skull", figure.x + figure.width / 2, y - 12, 18, tint)
	else
		ui.label(tostring(hp), figure, { size = 14, font = "bold", align = "center" })
	end
end

--- Tags each fighter with the HP that it will end on.
function arena.draw_fates(known: foresight.Foresight)
	for _, fate in known.fates do
		draw_fate("sprouts", fate.slot, fate.hp, fate.dies)
	end
	for _, smog in known.smogs do
		draw_fate("smogs", smog.slot, smog.hp, smog.hp <= 0)
	end
end

local function draw_streak(side: string, slot: number, to_side: string, to_slot: number)
	local progress = tween.progress(`streak/{side}/{slot}/{to_side}/{to_slot}`, STREAK_SECONDS)
	if progress >= 1 then
		return
	end
	local from_x, from_y = place(side, slot)
	local to_x, to_y = place(to_side, to_slot)
	local points = {}
	for step = 0, 6 do
		local along = ease.linear(progress * 1.6 - step * 0.05)
		table.insert(points, ease.lerp(from_x, to_x, along))
		table.insert(points, ease.lerp(from_y, to_y, along) - SIZE * 0.4 - ease.arch(along) * 46)
	end
	local tint = theme.color(if side == "sprouts" then "accent" else "decay")
	gfx.line(points, { stroke = tint, width = 7, alpha = 1 - ease.into(progress) })
end

--- Draws what flies between the fighters.
function arena.draw_blows(sides: team.Lineups)
	for _, sprout in sides.sprouts do
		for _, smog in sides.smogs do
			draw_streak("sprouts", sprout.slot, "smogs", smog.slot)
			draw_streak("smogs", smog.slot, "sprouts", sprout.slot)
		end
	end
	fx.draw("battle")
end

hear("fighter_acted", function(act: { side: string, slot: number, attack: string })
	tween.start(key("act", act.side, act.slot))
	audio.play(content.attacks[act.attack].sound, { pan = if act.side == "sprouts" then -0.4 else 0.4 })
end)

hear("fighter_hit", function(blow: team.Blow)
	local x, y = place(blow.side, blow.slot)
	local away = if blow.by_side == "sprouts" then 1 else -1
	-- Blows that land together get a place each, by the attacker's slot.
	local lane, rank = (blow.by_slot - 1) % 3, (blow.by_slot - 1) // 3
	local lands, streak = STREAK_SECONDS / 1.6, `streak/{blow.by_side}/{blow.by_slot}/{blow.side}/{blow.slot}`
	-- The number of an attacker's second blow waits for that of its first to rise.
	local wait = if tween.since(streak) == 0 then 0.45 else 0
	tween.start(streak)
	tween.start(key("hit", blow.side, blow.slot), lands)
	fx.burst("ui.sparks", x, y - SIZE * 0.4, { space = "battle", color = "#ffe9c0", delay = lands })
	fx.float(tostring(blow.amount), x + away * (rank * 52 - 10), y - SIZE * (0.7 - lane * 0.21), {
		space = "battle",
		color = "damage",
		size = 28,
		drift = away * 24,
		rise = 30,
		delay = lands + wait,
	})
end)

hear("fighter_healed", function(blow: team.Blow)
	local x, y = place(blow.side, blow.slot)
	fx.burst("mending", x, y - SIZE * 0.3, { space = "battle" })
	fx.float(format.signed(blow.amount), x, y - SIZE * 0.7, { space = "battle", color = "good", size = 26 })
end)

hear("fighter_died", function(act: { side: string, slot: number })
	local x, y = place(act.side, act.slot)
	tween.start(key("faint", act.side, act.slot))
	fx.burst(
		if act.side == "sprouts" then "leaves" else "blight",
		x,
		y - SIZE * 0.35,
		{ space = "battle", scale = 1.4 }
	)
	audio.play("faint")
end)

return table.freeze(arena)
