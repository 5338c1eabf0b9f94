--!strict
--!native
-- Draws the entries of the content kind `creatures`: layers of recoloured parts, each moving in its role.
-- The picture `art/creatures/ID` takes the place of a creature's layers, and needs no entry.
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local color = require("./color")
local ease = require("./ease")
local palettes = require("./anatomy/palettes")
local rig = require("./anatomy/rig")
local theme = require("./theme")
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
	--- Moves only as a whole. It is then one picture, which suits a crowd of small figures.
	rigid: boolean?,
	--- Stands still as a silhouette, for one that the player has not met.
	hidden: boolean?,
	--- The clock that it moves by: `tween.ambient()`, which a crowd can ask for once.
	time: number?,
	--- Puts a soft shadow under its feet.
	shadow: boolean?,
	--- Colours in place of the creature's own, by the palette's field names. Keep the table in a constant.
	palette: { [string]: string }?,
	--- Turns the hue of `main`, `shade` and `light`, in steps of 5 degrees.
	hue: number?,
	--- Further exact colours to replace in every part. Keep the table in a constant: the result is cached by it.
	swap: { [string]: string }?,
	rotation: number?,
	--- Paints over it, as strongly as this colour's alpha.
	flash: string?,
	alpha: number?,
}

type Palette = palettes.Palette
type Creature = { palette: Palette, layers: { rig.Layer }, scale: number, gait: string }
--- A figure at rest as one piece of art, in canvas units. The anchor is its feet.
type Whole = { art: string, width: number, height: number, anchor_x: number, anchor_y: number }

local CANVAS, GROUND = rig.CANVAS, rig.GROUND
local REST: rig.Moment = { time = 0, swing = 0, walking = false }
local PLAIN: Pose = {}
-- In a smaller portrait, moving limbs would hardly show.
local JOINTED_SIDE = 72
-- How a picture with no entry moves.
local UNLISTED: Creature = { palette = {}, layers = {}, scale = 1, gait = "breathe" }

local creatures: { [string]: Creature } = content.kind("creatures")

local pictures: { [string]: Whole | false } = {}

-- A picture stands on its lower edge, and its longer side is as long as a figure's canvas is high.
local function picture_of(id: string): Whole | false
	if pictures[id] == nil then
		local art = `creatures/{id}`
		pictures[id] = false
		if gfx.has_art(art) then
			local width, height = gfx.art_size(art)
			local fit = GROUND / math.max(width, height)
			pictures[id] = { art = art, width = width * fit, height = height * fit, anchor_x = 0.5, anchor_y = 1 }
		end
	end
	return pictures[id]
end

-- One table serves every part, as a crowd has thousands.
local function draw_layers(figure: Creature, moment: rig.Moment, pose: Pose, flash: string?)
	local flipped, palette = pose.flip == true, palettes.swaps(pose.palette or figure.palette, pose.swap, pose.hue)
	local facing = if flipped then -1 else 1
	local part: gfx.Sprite = { flash = flash, palette = palette, width = 0, height = 0, rotation = 0 }
	for index, layer in figure.layers do
		local x, y, rotation, width, height = rig.place(layer, index, moment)
		part.width, part.height, part.rotation = width, height, rotation * facing
		part.flip = if layer.flip ~= flipped then true else nil
		part.alpha = if layer.alpha < 1 then layer.alpha else nil
		part.palette = if layer.palette then palettes.swaps(layer.palette, pose.swap, pose.hue) else palette
		gfx.sprite(layer.art, x * facing, y, part)
	end
end

local function compose(figure: Creature, palette: Palette, pose: Pose): Whole
	local parts: { gfx.Part } = {}
	local left, top, right, bottom = 0, 0, 0, 0
	for index, layer in figure.layers do
		local x: number, y: number, rotation: number, width: number, height: number = rig.place(layer, index, REST)
		local reach = width / 2 * (math.abs(math.cos(rotation)) + math.abs(math.sin(rotation)))
		left = math.min(left, x - reach)
		top = math.min(top, y - reach)
		right = math.max(right, x + reach)
		bottom = math.max(bottom, y + reach)
		local sprite: gfx.Sprite = { width = width, height = height, rotation = rotation, flip = layer.flip }
		sprite.alpha, sprite.palette =
			layer.alpha, if layer.palette then palettes.swaps(layer.palette, pose.swap, pose.hue) else palette
		parts[index] = { art = layer.art, x = x, y = y, sprite = sprite }
	end
	for _, part in parts do
		part.x, part.y = part.x - left, part.y - top
	end
	local width, height = right - left, bottom - top
	local art = gfx.compose(width, height, parts)
	return { art = art, width = width, height = height, anchor_x = -left / width, anchor_y = -top / height }
end

-- By the figure's swaps, or the figure itself in its own colours, and then by the figure.
local wholes: { [Palette | Creature]: { [Creature]: Whole } } = setmetatable({}, { __mode = "k" }) :: any

local function whole_of(figure: Creature, pose: Pose): Whole
	local key: Palette | Creature = if pose.palette
			or pose.swap
			or pose.hue
		then palettes.swaps(pose.palette or figure.palette, pose.swap, pose.hue)
		else figure
	local known = wholes[key]
	if known and known[figure] then
		return known[figure]
	end
	local whole = compose(figure, palettes.swaps(pose.palette or figure.palette, pose.swap, pose.hue), pose)
	wholes[key] = known or {}
	wholes[key][figure] = whole
	return whole
end

local function flash_of(pose: Pose, hurt: number): string?
	if pose.hidden then
		return theme.color("silhouette")
	end
	return if hurt > 0.02 then color.alpha("#ffffff", math.round(hurt * 16) / 18) else pose.flash
end

local function draw_shadow(x: number, y: number, scale: number, alpha: number?)
	local shade: gfx.Style = { fill = "#00000050", radius = 7 * scale, blur = 6 * scale, alpha = alpha }
	gfx.rect(x - 32 * scale, y - 7 * scale, 64 * scale, 14 * scale, shade)
end

local function draw_jointed(figure: Creature, body: gfx.Group, moment: rig.Moment, pose: Pose, flash: string?)
	gfx.group(body, function()
		draw_layers(figure, moment, pose, flash)
	end)
end

-- Two tables serve every whole figure. Each keeps all its fields, since setting one to nil is slow.
local bare: gfx.Sprite = {}
local colored: gfx.Sprite = {}

local function sprite_for(pose: Pose, flash: string?): gfx.Sprite
	if not (flash or pose.alpha) then
		return bare
	end
	colored.flash, colored.alpha = flash or "#00000000", pose.alpha or 1
	return colored
end

local creature = {}

--- Whether it is drawn from a picture, which may fill all of its canvas.
function creature.has_picture(id: string): boolean
	return picture_of(id) ~= false
end

--- The factor by which a creature is drawn larger than the size that a pose asks for.
function creature.scale(id: string): number
	return (creatures[id] or UNLISTED).scale
end

--- Draws a creature with its feet at (x, y). It keeps nothing of `given`, so a crowd can reuse one table.
function creature.draw(id: string, x: number, y: number, given: Pose?)
	local picture = picture_of(id)
	local figure = creatures[id]
		or (picture and UNLISTED)
		or error(`there is no creature "{id}": add it to creatures.ron`, 2)
	local pose: Pose = given or PLAIN
	local scale, facing = (pose.size or 96) / CANVAS * figure.scale, if pose.flip then -1 else 1
	local still, walking, clock = pose.still or pose.hidden, pose.walking == true, pose.time or tween.ambient()
	local time = if still or clock == 0 then 0 else clock + (pose.phase or 0) * 1.37
	local swing = if pose.attack then rig.swing(pose.attack) else 0
	local hurt = if pose.hit and pose.hit > 0 and pose.hit < 1 then 1 - ease.out(pose.hit) else 0
	local rise, stretch, lean = rig.gait(figure.gait, time, walking)
	if pose.shadow then
		draw_shadow(x, y, scale, pose.alpha)
	end
	local feet_x, feet_y = x + (swing * 16 - hurt * 8) * scale * facing, y - rise * scale
	local across, down = scale * (1 - stretch + hurt * 0.08), scale * (1 + stretch - hurt * 0.08)
	local rotation = (lean + swing * 0.12 - hurt * 0.1) * facing + (pose.rotation or 0)
	if picture then
		-- Stretching or leaning would make its pixels crawl, so it bobs instead.
		across, down, rotation = scale, scale, pose.rotation or 0
		feet_y -= math.max(stretch, 0) * CANVAS * scale
	end
	if picture or pose.rigid or (still and not walking and swing == 0) then
		local whole, sprite = picture or whole_of(figure, pose), sprite_for(pose, flash_of(pose, hurt))
		sprite.width, sprite.height, sprite.rotation = whole.width * across, whole.height * down, rotation
		sprite.anchor_x, sprite.anchor_y, sprite.flip = whole.anchor_x, whole.anchor_y, facing < 0
		gfx.sprite(whole.art, feet_x, feet_y, sprite)
	else
		local body: gfx.Group =
			{ x = feet_x, y = feet_y, scale = across, scale_y = down, rotation = rotation, alpha = pose.alpha }
		draw_jointed(figure, body, { time = time, swing = swing, walking = walking }, pose, flash_of(pose, hurt))
	end
end

--- Draws a creature as large as fits a rectangle, whatever its own scale.
function creature.portrait(id: string, area: { x: number, y: number, width: number, height: number }, given: Pose?)
	local pose: Pose = if given then table.clone(given) else {}
	local side = math.min(area.width, area.height)
	pose.rigid = pose.rigid or side < JOINTED_SIDE
	pose.size = side / math.max(creature.scale(id), 1)
	creature.draw(id, area.x + area.width / 2, area.y + (area.height - side) / 2 + side * GROUND / CANVAS, pose)
end

return table.freeze(creature)
