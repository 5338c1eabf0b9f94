--!strict
-- Shots, bolts and blasts. Damage has already landed when they are drawn, so they are quick.
local app = require("@engine/app")
local gfx = require("@engine/gfx")

local ease = require("@lib/ease")
local tween = require("@lib/tween")

local geometry = require("./geometry")

--- In field points. Without `art` it is lightning. It ends in a flash of `radius`.
export type Shot = {
	from_x: number,
	from_y: number,
	x: number,
	y: number,
	art: string?,
	color: string,
	size: number,
	radius: number,
	at: number,
}

local MOST_SHOTS = 48
local FLIGHT_SECONDS = 0.13
local FLASH_SECONDS = 0.2
local BOLT_BENDS = 5

local view = app.state("tower_merge.projectiles", { shots = {} :: { Shot } })

local projectiles = { FLIGHT_SECONDS = FLIGHT_SECONDS }

--- Adds a shot, unless the air is already full.
function projectiles.add(shot: Shot)
	if #view().shots < MOST_SHOTS then
		table.insert(view().shots, shot)
	end
end

function projectiles.clear()
	table.clear(view().shots)
end

local function draw_bolt(shot: Shot, alpha: number)
	local points = {}
	for bend = 0, BOLT_BENDS do
		local stray = if bend % BOLT_BENDS == 0 then 0 else geometry.CELL * 0.4
		local seed = shot.at * 1000 // 1
		table.insert(points, ease.lerp(shot.from_x, shot.x, bend / BOLT_BENDS) + (ease.noise(seed, bend) - 0.5) * stray)
		table.insert(
			points,
			ease.lerp(shot.from_y, shot.y, bend / BOLT_BENDS) + (ease.noise(seed, bend + 9) - 0.5) * stray
		)
	end
	gfx.line(points, { stroke = shot.color, width = shot.size / 10, alpha = alpha })
end

local function draw(shot: Shot, age: number)
	local flown = age / FLIGHT_SECONDS
	if not shot.art then
		draw_bolt(shot, 1 - age / (FLIGHT_SECONDS + FLASH_SECONDS))
	elseif flown < 1 then
		local x, y = ease.lerp(shot.from_x, shot.x, flown), ease.lerp(shot.from_y, shot.y, flown)
		local rotation = math.atan2(shot.y - shot.from_y, shot.x - shot.from_x)
		gfx.sprite(shot.art, x, y, { width = shot.size, rotation = rotation })
	end
	if flown >= 1 then
		local spread = (age - FLIGHT_SECONDS) / FLASH_SECONDS
		local radius = shot.radius * (0.4 + 0.6 * ease.out(spread))
		gfx.circle(
			shot.x,
			shot.y,
			radius,
			{ fill = `{shot.color}00`, fill_to = shot.color, alpha = (1 - spread) * 0.35 }
		)
	end
end

function projectiles.draw()
	local now, kept = tween.now(), {}
	for _, shot in view().shots do
		local age = now - shot.at
		if age < FLIGHT_SECONDS + FLASH_SECONDS then
			table.insert(kept, shot)
			if age >= 0 then
				draw(shot, age)
			end
		end
	end
	view().shots = kept
end

return table.freeze(projectiles)
