--!strict
--!native
-- How a creature and each of its parts move.
local ease = require("../ease")

export type Layer = {
	art: string,
	x: number,
	y: number,
	pivot_x: number,
	pivot_y: number,
	scale: number,
	rotation: number,
	flip: boolean,
	motion: string?,
	palette: { [string]: string }?,
	alpha: number,
}

--- The moment that a figure is drawn at. `swing` is the attack's: back to -0.4, then forward to 1.
export type Moment = { time: number, swing: number, walking: boolean }

local CANVAS = 128
local GROUND = 120

--- Parts are drawn on a square of side `CANVAS`, with their feet at `GROUND`.
local rig = { CANVAS = CANVAS, GROUND = GROUND }

-- A part's turn in radians, its rise in canvas units, and the factors of its width and height.
local function motion(role: string?, moment: Moment, index: number): (number, number, number, number)
	local time = moment.time
	if role == "wing" then
		return math.sin(time * 7) * 0.2 + moment.swing * 0.3, 0, 1, 1
	elseif role == "tail" then
		return math.sin(time * 3.1) * 0.13 + moment.swing * 0.25, 0, 1, 1
	elseif role == "arm" then
		return math.sin(time * (if moment.walking then 9 else 2.2)) * 0.08 + moment.swing * 0.9, 0, 1, 1
	elseif role == "leg" and moment.walking then
		return math.sin(time * 9 + index * math.pi) * 0.3, 0, 1, 1
	elseif role == "bob" then
		return 0, math.sin(time * 2.4) * 2.2, 1, 1
	elseif role == "sway" then
		return math.sin(time * 1.9) * 0.09 - moment.swing * 0.2, 0, 1, 1
	elseif role == "spin" then
		return time * 1.2, 0, 1, 1
	elseif role == "pulse" then
		local swell = 1 + math.sin(time * 3.4) * 0.06 + math.abs(moment.swing) * 0.15
		return 0, 0, swell, swell
	end
	return 0, 0, 1, if role == "blink" and time % 3.7 > 3.56 then 0.15 else 1
end

--- The whole figure's rise in canvas units, its stretch and its lean in radians.
function rig.gait(name: string, time: number, walking: boolean): (number, number, number)
	if name == "hover" then
		return 4 + math.sin(time * 2.1) * 3.5, 0, if walking then 0.08 else 0
	elseif name == "still" then
		return 0, 0, 0
	elseif walking then
		return math.abs(math.sin(time * 9)) * (if name == "hop" then 9 else 3), 0, 0.03 + math.sin(time * 9) * 0.035
	elseif name == "hop" then
		return math.max(math.sin(time * 4), 0) * 5, math.sin(time * 4) * 0.04, 0
	end
	return 0, math.sin(time * 2.4) * 0.022, if name == "sway" then math.sin(time * 1.6) * 0.045 else 0
end

--- The swing at some progress through an attack.
function rig.swing(attack: number): number
	if attack <= 0 or attack >= 1 then
		return 0
	end
	return if attack < 0.25 then -0.4 * ease.arch(attack * 4) else ease.arch(math.sqrt((attack - 0.25) / 0.75))
end

--- Where a part's centre lies, from the figure's feet, and its turn and size. The pivot stays in place.
function rig.place(layer: Layer, index: number, moment: Moment): (number, number, number, number, number)
	local turn, rise, wide, tall = 0, 0, 1, 1
	if layer.motion then
		turn, rise, wide, tall = motion(layer.motion, moment, index)
	end
	local pivot_x = if layer.flip then CANVAS - layer.pivot_x else layer.pivot_x
	local x, y = pivot_x + layer.x - CANVAS / 2, layer.pivot_y + layer.y - GROUND - rise
	local rotation = math.rad(layer.rotation) + (if layer.flip then -turn else turn)
	local across, down = layer.scale * wide, layer.scale * tall
	local arm_x, arm_y = (CANVAS / 2 - pivot_x) * across, (CANVAS / 2 - layer.pivot_y) * down
	if rotation ~= 0 then
		local cosine, sine = math.cos(rotation), math.sin(rotation)
		arm_x, arm_y = arm_x * cosine - arm_y * sine, arm_x * sine + arm_y * cosine
	end
	return x + arm_x, y + arm_y, rotation, CANVAS * across, CANVAS * down
end

return table.freeze(rig)
