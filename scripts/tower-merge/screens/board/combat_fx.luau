--!strict
-- What the player sees and hears of the fight: shots, numbers, deaths and boss abilities.
local audio = require("@engine/audio")
local notify = require("@lib/notify")
local world = require("@engine/world")

local ease = require("@lib/ease")
local format = require("@lib/format")
local fx = require("@lib/fx")
local play = require("@lib/play")
local settings = require("@lib/settings")
local text = require("@lib/text")
local tween = require("@lib/tween")

local board = require("../../queries/board")
local content = require("../../content")
local fallen = require("./fallen")
local geometry = require("./geometry")
local heard = require("../../queries/heard")
local look = require("../look")
local motion = require("./motion")
local projectiles = require("./projectiles")

type Spot = { x: number, y: number }

local CELL = geometry.CELL
-- An enemy shows one number at most this often, for all the damage since its last.
local NUMBER_SECONDS = 0.3
-- In a crowd, numbers wait for one another as well.
local CROWD = 12
local CROWD_SECONDS = 0.04
-- An attribute advantage is called out at most this often, however many towers have one.
local PRAISE_SECONDS = 4
local LINE_HEIGHT = 17

-- `lines` starts it that many lines higher, clear of a number on the same spot.
local function float(words: string, at: Spot, style: fx.FloatStyle, lines: number?)
	local x, y = geometry.point(at.x, at.y)
	style.space, style.size, style.rise = "field", geometry.text_size(style.size or 14), style.rise or 22
	fx.float(words, x, y - CELL * 0.45 - (lines or 0) * geometry.text_size(LINE_HEIGHT), style)
end

local function burst(emitter: string, at: Spot, tint: string, scale: number?, delay: number?)
	local x, y = geometry.point(at.x, at.y)
	fx.burst(emitter, x, y, { space = "field", color = tint, scale = scale, delay = delay })
end

local function shake(strength: number)
	if strength > 0 and settings.get("screen_shake") then
		fx.shake(strength)
	end
end

-- The seconds until the last shot at an enemy lands.
local function flight_left(trace: motion.Trace?): number
	return if trace then math.max(trace.at - tween.now(), 0) else 0
end

local function show_damage(trace: motion.Trace, at: Spot)
	if trace.damage > 0 and settings.get("damage_numbers") then
		local drift = (ease.noise(tween.now() * 1000 // 1, 1) - 0.5) * CELL * 0.7
		local words = if trace.damage < 1 then format.figure(trace.damage) else format.count(trace.damage)
		float(words, at, { color = trace.tint, drift = drift, seconds = 0.65, delay = flight_left(trace) })
	end
	trace.damage, trace.tint, trace.numbered = 0, nil, tween.now()
end

local function add_damage(enemy: number, at: Spot, damage: number, tint: string?, flight: number)
	local trace = motion.trace(enemy)
	trace.inbound = (if flight_left(trace) > 0 then trace.inbound else 0) + damage
	trace.at = tween.now() + math.max(flight, flight_left(trace))
	trace.damage += damage
	trace.tint = tint or trace.tint
	local crowded = world.count(board.Enemy) > CROWD and tween.since("damage_number") < CROWD_SECONDS
	if tween.now() - trace.numbered >= NUMBER_SECONDS and not crowded then
		tween.start("damage_number")
		show_damage(trace, at)
	end
end

local function tint_of(hit: heard.Hit): string?
	if hit.boost > 1 then
		return "#ff7a6a"
	end
	return if hit.multiplier > 1 then "#ffd84a" elseif hit.multiplier < 1 then "#a8aec4" else nil
end

local function launch(attack: heard.Attacked, from: Spot, to: Spot, bolt: boolean, delay: number)
	local shot, tier = look.shot(attack.species), content.stages[content.species[attack.species].stage].tier
	local from_x, from_y = geometry.point(from.x, from.y)
	local x, y = geometry.point(to.x, to.y)
	projectiles.add({
		from_x = from_x,
		from_y = from_y,
		x = x,
		y = y,
		art = if bolt then nil else shot.art,
		color = shot.color,
		size = CELL * (0.5 + tier * 0.08),
		radius = CELL * (if attack.shape == "area" then (attack.size or 1) / 2 else 0.28),
		at = tween.now() + delay,
	})
end

local function praise(hit: heard.Hit)
	if hit.multiplier > 1 and settings.get("damage_numbers") and tween.since("praise") > PRAISE_SECONDS then
		tween.start("praise")
		local style: fx.FloatStyle = { color = "money", size = 13, seconds = 1, delay = projectiles.FLIGHT_SECONDS }
		float(text("field.effective"), hit, style, 1)
	end
end

play.hear("attacked", function(attack: heard.Attacked)
	local hits = attack.hits
	if #hits == 0 then
		return
	end
	local across = geometry.point(attack.x, attack.y)
	motion.touch(attack.tower).flip = geometry.point(hits[1].x, hits[1].y) < across
	audio.play(look.shot(attack.species).sound, { pan = (across / geometry.size() - 0.5) * 0.8 })
	launch(attack, attack, hits[1], false, 0)
	praise(hits[1])
	for index, hit in hits do
		add_damage(hit.enemy, hit, hit.damage, tint_of(hit), projectiles.FLIGHT_SECONDS)
		if index > 1 and attack.shape == "multi_hit" then
			launch(attack, attack, hit, false, index * 0.04)
		elseif index > 1 and attack.shape ~= "area" then
			launch(attack, hits[index - 1], hit, attack.shape == "chain", projectiles.FLIGHT_SECONDS / 2)
		end
	end
end)

play.hear("enemy_wounded", function(wound: heard.EnemyWounded)
	add_damage(wound.enemy, wound, wound.damage, "#ffa860", 0)
end)

play.hear("enemy_executed", function(at: Spot)
	local x, y = geometry.point(at.x, at.y)
	fx.burst("doom", x, y, { space = "field" })
end)

play.hear("enemy_purged", function(at: Spot)
	burst("impact", at, "#ffffff", 2)
end)

play.hear("enemy_killed", function(death: heard.EnemyKilled)
	local trace, species = motion.traces()[death.enemy], content.enemies[death.species]
	local delay, x, y = flight_left(trace), geometry.point(death.x, death.y)
	if trace then
		show_damage(trace, death)
	end
	fallen.add({
		id = death.enemy,
		figure = look.figure(species.id),
		x = x,
		y = y,
		size = trace and trace.size or geometry.enemy_size(species.stage),
		flip = trace ~= nil and trace.flip,
		at = tween.now() + delay,
		sound = if death.boss then "boss_slain" else "slain",
	})
	motion.forget(death.enemy)
	burst("pixels", death, look.attribute_color(species.attribute), if death.boss then 3 else 1, delay)
	if death.boss then
		local reward = text("gain", { amount = format.count(death.reward) })
		burst("shockwave", death, "#ffffff", 0.4, delay)
		float(reward, death, { color = "money", icon = "icons/byte", size = 20, seconds = 1.6, delay = delay })
		shake(7)
	end
end)

play.hear("boss_returned", function(boss: heard.BossReturned)
	burst("rift", boss, "#9a4ae8", 1.5)
	notify.toast(text("field.returned", { name = content.enemies[boss.species].name }), "warning")
	audio.play("boss")
end)

play.hear("enemy_leaked", function(leak: heard.EnemyLeaked)
	motion.forget(leak.enemy)
	tween.start("base_struck")
	burst("ripple", leak, "life")
	float(
		text("loss", { amount = leak.lives }),
		leak,
		{ color = "bad", icon = "icons/heart", size = 18, drift = -CELL / 2 }
	)
	audio.play("leak")
	shake(3 + leak.lives)
end)

play.hear("life_gained", function(gain: heard.LifeGained)
	local path = board.layout().map.path
	local base = path[#path]
	local at: Spot = { x = gain.x or base.x, y = gain.y or base.y }
	burst("motes", at, "good")
	float(text("gain", { amount = gain.lives }), at, { color = "good", icon = "icons/heart", size = 16 })
	audio.play("heal")
end)

play.hear("enemy_entered", function(entry: heard.EnemyEntered)
	if entry.boss then
		burst("rift", entry, "#9a4ae8", 1.5)
		audio.play("boss")
		shake(6)
	end
end)

play.hear("ability_used", function(use: heard.AbilityUsed)
	local shown = look.ability(use.ability)
	burst(shown.emitter, use, shown.color)
	float(content.abilities[use.ability].name, use, { color = shown.color, size = 17, rise = 30, seconds = 1.4 })
	audio.play(shown.sound)
	shake(shown.shake)
end)

play.hear("status_applied", function(applied: heard.StatusApplied)
	local boss = if applied.status == "corrupted" then world.ids(board.Boss)[1] else nil
	if boss then
		local from_x, from_y = motion.enemy_point(world.need(boss, board.Enemy))
		local x, y = geometry.point(applied.x, applied.y)
		local tint, at = look.ability("corrupt").color, tween.now()
		projectiles.add({
			from_x = from_x,
			from_y = from_y,
			x = x,
			y = y,
			color = tint,
			size = 50,
			radius = CELL,
			at = at,
		})
	end
end)

return nil
