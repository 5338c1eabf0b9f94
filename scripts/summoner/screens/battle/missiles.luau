--!strict
-- Shots, spells on their way, and the ground that spells have marked or left burning.
local battle = require("../../queries/battle")
local cards = require("../../queries/cards")
local ease = require("@lib/ease")
local figures = require("./figures")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local projectiles = require("@engine/projectiles")
local seat = require("./seat")
local sight = require("./sight")
local world = require("@engine/world")

-- A meteor is seen for this long before it lands.
local FALL_TICKS = 26
local BOLT_ARCH = 70

local missiles = {}

local function draw_mark(side: number, x: number, y: number, radius: number, progress: number)
	local tint = looks.side(side)
	gfx.sprite("fx/circle", x, y, { width = radius * 2, rotation = progress * 2, tint = tint, alpha = 0.8 })
	gfx.circle(x, y, radius * progress, { fill = "#ff7a3850" })
	gfx.arc(x, y, radius, 0, progress * 2 * math.pi, { stroke = tint, width = 4 })
end

local function draw_zone(entity: number, strike: battle.Strike, radius: number, now: number)
	local element = looks.element(battle.kit(strike.kit).element)
	gfx.circle(strike.x, strike.y, radius, { fill = element.color, blur = 12, alpha = 0.2 })
	local side = radius * 2.6
	local light = looks.light(element, side * 1.6, side * 1.6)
	gfx.sprite(
		"fx/glow",
		strike.x,
		strike.y,
		{ width = side, tint = element.color, shader = "element", params = light }
	)
	gfx.circle(strike.x, strike.y, radius, { stroke = looks.side(strike.side), width = 2, alpha = 0.6 })
	for index = 1, radius // 5 do
		local life = (now / 45 + ease.noise(entity, index)) % 1
		local angle, away = index * 2.4, radius * 0.85 * math.sqrt(index / (radius // 5))
		local x, y = strike.x + math.sin(angle) * away, strike.y + math.cos(angle) * away - life * 16
		gfx.sprite(element.icon, x, y, { width = 22, alpha = ease.arch(life) * 0.85, additive = true })
	end
end

--- What lies under the units.
function missiles.draw_ground()
	local now = battle.match().now
	for _, spell in world.query(battle.Spell) do
		if spell.marked then
			local progress = (now - spell.cast) / math.max(spell.lands - spell.cast, 1)
			draw_mark(spell.side, spell.x, spell.y, cards.reach(battle.kit(spell.kit)), progress)
		end
	end
	for entity, strike in world.query(battle.Strike) do
		if strike.side == seat.own() or sight.shows_point(strike.x, strike.y) then
			local radius = cards.reach(battle.kit(strike.kit), strike.fires)
			if strike.zone and radius > 0 then
				draw_zone(entity, strike, radius, now)
			elseif radius > 0 then
				draw_mark(strike.side, strike.x, strike.y, radius, ease.linear(1 - (strike.due - now) / 60))
			end
		end
	end
end

local function draw_comet(kit: cards.Kit, x: number, y: number, angle: number, size: number)
	local element = looks.element(kit.element)
	gfx.group({ x = x, y = y, rotation = angle }, function()
		for step = 6, 0, -1 do
			local glow: gfx.Sprite = { width = size * (1.6 - step * 0.17), tint = element.color, additive = true }
			gfx.sprite("fx/glow", -step * size * 0.28, 0, glow)
		end
		gfx.sprite(element.icon, -size * 0.15, 0, { width = size, rotation = -math.pi / 2 })
	end)
end

local function draw_fall(key: string, x: number, y: number, ticks_left: number)
	if ticks_left < FALL_TICKS then
		local height = ticks_left / FALL_TICKS * 420
		draw_comet(battle.kit(key), x - height * 0.4, y - height, math.atan2(1, 0.4), 72)
	end
end

local function draw_bolt(spell: battle.Spell, from_x: number, from_y: number, now: number)
	local kit, progress = battle.kit(spell.kit), (now - spell.cast) / math.max(spell.lands - spell.cast, 1)
	for _, strike in kit.strikes do
		local to_y = spell.y + strike.across
		local x, y = ease.lerp(from_x, spell.x, progress), ease.lerp(from_y, to_y, progress)
		if strike.fires == "land" and (spell.side == seat.own() or sight.shows_point(x, y)) then
			local angle = math.atan2(to_y - from_y - BOLT_ARCH * 4 * (1 - 2 * progress), spell.x - from_x)
			draw_comet(kit, x, y - BOLT_ARCH * ease.arch(progress), angle, 38)
		end
	end
end

local function draw_shots()
	local lifted = sight.is_lifted()
	for _, shot, payload in world.join(projectiles.Shot, battle.Payload) do
		if payload.kit and (lifted or payload.side == seat.own() or battle.sees_point(seat.own(), shot.x, shot.y)) then
			local element, target = looks.element(battle.kit(payload.kit).element), world.get(shot.target, battle.Unit)
			local y = shot.y - (if target then figures.lift(battle.kit(target.kit)) else 0)
			gfx.sprite(
				"fx/glow",
				shot.x,
				y,
				{ width = 26, tint = looks.side(payload.side), alpha = 0.55, additive = true }
			)
			gfx.sprite(
				element.shot,
				shot.x,
				y,
				{ width = 18, tint = element.color, rotation = math.atan2(shot.dy, shot.dx) }
			)
		end
	end
end

--- What flies over the units.
function missiles.draw_air()
	local now = battle.match().now
	draw_shots()
	for _, spell in world.query(battle.Spell) do
		if spell.from_x and spell.from_y then
			draw_bolt(spell, spell.from_x, spell.from_y, now)
		elseif spell.marked and battle.kit(spell.kit).variant then
			draw_fall(spell.kit, spell.x, spell.y, spell.lands - now)
		end
	end
	for _, strike in world.query(battle.Strike) do
		if not strike.zone and battle.kit(strike.kit).element == "fire" and sight.shows_point(strike.x, strike.y) then
			draw_fall(strike.kit, strike.x, strike.y, strike.due - now)
		end
	end
end

return table.freeze(missiles)
