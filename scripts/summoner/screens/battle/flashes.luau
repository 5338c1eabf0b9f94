--!strict
-- What is gone from the world but still shows for a moment: shock waves, lightning and fading bodies.
local app = require("@engine/app")
local battle = require("../../queries/battle")
local ease = require("@lib/ease")
local figures = require("./figures")
local gfx = require("@engine/gfx")
local tween = require("@lib/tween")

type Wave = { kind: "wave", at: number, x: number, y: number, radius: number, color: string, strength: number }
type Fork = { kind: "fork", at: number, points: { number }, color: string }
type Body = { kind: "body", at: number, x: number, y: number, kit: string, side: number }
type Emblem = { kind: "emblem", at: number, x: number, y: number, art: string, color: string }
type Flash = Wave | Fork | Body | Emblem

local SECONDS: { [string]: number } = { wave = 0.55, fork = 0.4, body = 0.4, emblem = 1 }
local MOST = 140

local kept = app.state("summoner.flashes", { list = {} :: { Flash } })

local flashes = {}

local function add(flash: Flash)
	if #kept().list < MOST then
		table.insert(kept().list, flash)
	end
end

function flashes.clear()
	table.clear(kept().list)
end

--- A ring that swells to a radius. `strength` runs from 0 to 1.
function flashes.wave(x: number, y: number, radius: number, color: string, strength: number)
	add({ kind = "wave", at = tween.now(), x = x, y = y, radius = radius, color = color, strength = strength })
end

--- Lightning from the sky through each point in turn.
function flashes.fork(stops: { { x: number, y: number } }, color: string)
	local x, y = stops[1].x - 50, stops[1].y - 380
	local points = { x, y }
	for _, stop in stops do
		for step = 1, 6 do
			local stray = if step == 6 then 0 else 44
			table.insert(points, ease.lerp(x, stop.x, step / 6) + (ease.noise(stop.x, step) - 0.5) * stray)
			table.insert(points, ease.lerp(y, stop.y - 14, step / 6) + (ease.noise(stop.y, step) - 0.5) * stray)
		end
		x, y = stop.x, stop.y - 14
	end
	add({ kind = "fork", at = tween.now(), points = points, color = color })
end

function flashes.body(kit: string, side: number, x: number, y: number)
	add({ kind = "body", at = tween.now(), x = x, y = y, kit = kit, side = side })
end

--- A ring of a legendary card's emblem, which flies outward.
function flashes.emblem(x: number, y: number, art: string, color: string)
	add({ kind = "emblem", at = tween.now(), x = x, y = y, art = art, color = color })
end

local function draw_flash(flash: Flash, life: number)
	if flash.kind == "wave" then
		local radius, alpha = flash.radius * (0.35 + 0.65 * ease.out(life * 1.6)), (1 - life) * flash.strength
		gfx.circle(flash.x, flash.y, radius, { fill = flash.color, alpha = alpha * 0.4, blur = 8, additive = true })
		gfx.circle(flash.x, flash.y, radius, { stroke = flash.color, width = 2 + 4 * alpha, alpha = alpha })
	elseif flash.kind == "fork" then
		gfx.line(flash.points, { stroke = flash.color, width = 9, alpha = (1 - life) * 0.6 })
		gfx.line(flash.points, { stroke = "#ffffff", width = 3, alpha = 1 - ease.into(life) })
	elseif flash.kind == "emblem" then
		local sprite: gfx.Sprite, away =
			{ width = 40, tint = flash.color, alpha = 1 - ease.into(life) }, ease.out(life) * 130
		for step = 1, 8 do
			local angle = step * math.pi / 4 + life
			gfx.sprite(flash.art, flash.x + math.cos(angle) * away, flash.y + math.sin(angle) * away * 0.6, sprite)
		end
	else
		local flip = flash.side == battle.RIGHT
		local lean = ease.out(life) * (if flip then 0.7 else -0.7)
		local pose = { flip = flip, still = true, alpha = 1 - life, rotation = lean, flash = "#ffffff70" }
		figures.pose(battle.kit(flash.kit), flash.side, flash.x, flash.y, pose :: any)
	end
end

function flashes.draw()
	local alive = {}
	for _, flash in kept().list do
		local life = (tween.now() - flash.at) / SECONDS[flash.kind]
		if life < 1 then
			table.insert(alive, flash)
			draw_flash(flash, life)
		end
	end
	kept().list = alive
end

return table.freeze(flashes)
