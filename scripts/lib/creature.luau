--!strict
--!native
-- Draws the entries of the content kind `creatures`: layers of recoloured parts, each moving in its role.
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local color = require("./color")
local ease = require("./ease")
local settings = require("./settings")
local tween = require("./tween")

export type Pose = {
	--- The width of the parts' canvas on screen; 96 by default.
	size: number?,
	--- Faces left.
	flip: boolean?,
	--- Any number, such as an entity, that keeps a crowd from moving in step.
	phase: number?,
	--- Progress through an attack and through taking a hit, from 0 to 1, as `tween.progress` gives it.
	attack: number?,
	hit: number?,
	walking: boolean?,
	--- Stops the idle motion, for a portrait.
	still: boolean?,
	--- Moves only as a whole, except while it attacks. It is then one picture, which suits a crowd of small figures.
	rigid: boolean?,
	--- Puts a soft shadow under its feet.
	shadow: boolean?,
	--- Colours in place of the creature's own, by the palette's field names. Keep the table in a constant.
	palette: { [string]: string }?,
	--- Turns the hue of `main`, `shade` and `light`, in steps of 5 degrees.
	hue: number?,
	--- Further exact colours to replace in every part. Keep the table in a constant: the result is cached by it.
	swap: { [string]: string }?,
	rotation: number?,
	tint: string?,
	--- Paints over it, as strongly as this colour's alpha: a silhouette.
	flash: string?,
	alpha: number?,
}

type Palette = { [string]: string }

type Layer = {
	art: string,
	x: number,
	y: number,
	pivot_x: number,
	pivot_y: number,
	scale: number,
	rotation: number,
	flip: boolean,
	motion: string?,
	palette: Palette?,
	alpha: number,
}

type Creature = { palette: Palette, layers: { Layer }, scale: number, gait: string }

-- The moment that a figure is drawn at. `swing` is the attack's: back to -0.4, then forward to 1.
type Moment = { time: number, swing: number, walking: boolean }

type Whole = { art: string, anchor_x: number, anchor_y: number }

local CANVAS = 128
local GROUND = 120

local creatures: { [string]: Creature } = content.kind("creatures")

local function swaps_of(palette: Palette): Palette
	local main = palette.main
	local accent = palette.accent or color.lighten(color.shift_hue(main, 40), 0.25)
	return {
		["#ff0000"] = main,
		["#800000"] = palette.shade or color.darken(main, 0.3),
		["#ff8080"] = palette.light or color.lighten(main, 0.4),
		["#00ff00"] = accent,
		["#008000"] = palette.accent_shade or color.darken(accent, 0.3),
		["#80ff80"] = palette.accent_light or color.lighten(accent, 0.45),
		["#0000ff"] = palette.detail or color.lighten(accent, 0.6),
		["#000080"] = palette.line or color.darken(main, 0.75),
	}
end

local NO_SWAP: Palette = {}

local function weak_table(): any
	return setmetatable({}, { __mode = "k" })
end

-- Results by palette, further swaps and hue. They follow from the keys alone, so a reload loses nothing.
local known: { [Palette]: { [Palette]: { [number]: Palette } } } = weak_table()

local function swaps_for(palette: Palette, pose: Pose): Palette
	local extra, hue = pose.swap or NO_SWAP, math.round((pose.hue or 0) / 5) * 5
	local by_extra = known[palette] or weak_table()
	local by_hue = by_extra[extra] or {}
	if not by_hue[hue] then
		local swaps = swaps_of(palette)
		for _, key in { "#ff0000", "#800000", "#ff8080" } do
			swaps[key] = color.shift_hue(swaps[key], hue)
		end
		for from, to in extra do
			swaps[from] = to
		end
		by_hue[hue], by_extra[extra], known[palette] = table.freeze(swaps), by_hue, by_extra
	end
	return by_hue[hue]
end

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

-- The whole figure's rise in canvas units, its stretch and its lean in radians.
local function gait(name: string, moment: Moment): (number, number, number)
	local time = moment.time
	if name == "hover" then
		return 4 + math.sin(time * 2.1) * 3.5, 0, if moment.walking then 0.08 else 0
	elseif name == "still" then
		return 0, 0, 0
	elseif moment.walking then
		return math.abs(math.sin(time * 9)) * (if name == "hop" then 9 else 3), 0, 0.03 + math.sin(time * 9) * 0.035
	elseif name == "hop" then
		return math.max(math.sin(time * 4), 0) * 5, math.sin(time * 4) * 0.04, 0
	end
	return 0, math.sin(time * 2.4) * 0.022, if name == "sway" then math.sin(time * 1.6) * 0.045 else 0
end

local function swing_of(attack: number): number
	return if attack < 0.25 then -0.4 * ease.arch(attack * 4) else ease.arch(math.sqrt((attack - 0.25) / 0.75))
end

-- Where a part's centre lies, from the figure's feet, and its turn and size. The pivot stays in place.
local function place(layer: Layer, index: number, moment: Moment): (number, number, number, number, number)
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

-- One table serves every part, as a crowd has thousands.
local function draw_layers(figure: Creature, moment: Moment, pose: Pose, flash: string?)
	local flipped, palette = pose.flip == true, swaps_for(pose.palette or figure.palette, pose)
	local facing = if flipped then -1 else 1
	local part: gfx.Sprite = { tint = pose.tint, flash = flash, palette = palette, width = 0, height = 0, rotation = 0 }
	for index, layer in figure.layers do
		local x, y, rotation, width, height = place(layer, index, moment)
		part.width, part.height, part.rotation = width, height, rotation * facing
		part.flip = if layer.flip ~= flipped then true else nil
		part.alpha = if layer.alpha < 1 then layer.alpha else nil
		part.palette = if layer.palette then swaps_for(layer.palette, pose) else palette
		gfx.sprite(layer.art, x * facing, y, part)
	end
end

local REST: Moment = { time = 0, swing = 0, walking = false }

-- The figure at rest as one piece of art. The anchor is its feet.
local function compose(figure: Creature, palette: Palette, pose: Pose): Whole
	local parts: { gfx.Part } = {}
	local left, top, right, bottom = 0, 0, 0, 0
	for index, layer in figure.layers do
		local x: number, y: number, rotation: number, width: number, height: number = place(layer, index, REST)
		local reach = width / 2 * (math.abs(math.cos(rotation)) + math.abs(math.sin(rotation)))
		left = math.min(left, x - reach)
		top = math.min(top, y - reach)
		right = math.max(right, x + reach)
		bottom = math.max(bottom, y + reach)
		local sprite: gfx.Sprite = { width = width, height = height, rotation = rotation, flip = layer.flip }
		sprite.alpha, sprite.palette = layer.alpha, if layer.palette then swaps_for(layer.palette, pose) else palette
		parts[index] = { art = layer.art, x = x, y = y, sprite = sprite }
	end
	for _, part in parts do
		part.x, part.y = part.x - left, part.y - top
	end
	local width, height = right - left, bottom - top
	return { art = gfx.compose(width, height, parts), anchor_x = -left / width, anchor_y = -top / height }
end

-- By the figure's swaps, which stand for its palette, further swaps and hue, and then by the figure.
local wholes: { [Palette]: { [Creature]: Whole } } = weak_table()

local function draw_whole(figure: Creature, pose: Pose, flash: string?)
	local palette = swaps_for(pose.palette or figure.palette, pose)
	local by_figure: { [Creature]: Whole } = wholes[palette] or {}
	local whole: Whole = by_figure[figure] or compose(figure, palette, pose)
	by_figure[figure], wholes[palette] = whole, by_figure
	gfx.sprite(whole.art, 0, 0, {
		anchor_x = whole.anchor_x,
		anchor_y = whole.anchor_y,
		flip = pose.flip,
		tint = pose.tint,
		flash = flash,
	})
end

local creature = {}

--- Draws a creature with its feet at (x, y).
function creature.draw(id: string, x: number, y: number, given: Pose?)
	local figure = creatures[id] or error(`there is no creature "{id}": add it to creatures.ron`, 2)
	local pose: Pose = given or {}
	local scale, facing = (pose.size or 96) / CANVAS * figure.scale, if pose.flip then -1 else 1
	local moment: Moment = {
		time = if pose.still or settings.calm() then 0 else tween.now() + (pose.phase or 0) * 1.37,
		swing = swing_of(ease.linear(pose.attack or 1)),
		walking = pose.walking == true,
	}
	local hurt = if pose.hit and pose.hit > 0 then 1 - ease.out(pose.hit) else 0
	local rise, stretch, lean = gait(figure.gait, moment)
	if pose.shadow then
		local shade: gfx.Style = { fill = "#00000050", radius = 7 * scale, blur = 6 * scale, alpha = pose.alpha }
		gfx.rect(x - 32 * scale, y - 7 * scale, 64 * scale, 14 * scale, shade)
	end
	local flash = if hurt > 0.02 then color.alpha("#ffffff", math.round(hurt * 16) / 18) else pose.flash
	gfx.group({
		x = x + (moment.swing * 16 - hurt * 8) * scale * facing,
		y = y - rise * scale,
		scale = scale * (1 - stretch + hurt * 0.08),
		scale_y = scale * (1 + stretch - hurt * 0.08),
		rotation = (lean + moment.swing * 0.12 - hurt * 0.1) * facing + (pose.rotation or 0),
		alpha = pose.alpha,
	}, function()
		if math.abs(moment.swing) < 0.001 and (pose.rigid or (pose.still and not pose.walking)) then
			draw_whole(figure, pose, flash)
		else
			draw_layers(figure, moment, pose, flash)
		end
	end)
end

--- Draws a creature as large as fits a rectangle, whatever its own scale.
function creature.portrait(id: string, area: { x: number, y: number, width: number, height: number }, given: Pose?)
	local pose: Pose = if given then table.clone(given) else {}
	local side = math.min(area.width, area.height)
	pose.size = side / math.max(if creatures[id] then creatures[id].scale else 1, 1)
	creature.draw(id, area.x + area.width / 2, area.y + (area.height - side) / 2 + side * GROUND / CANVAS, pose)
end

return table.freeze(creature)
