--!strict
--!native
-- Units, structures and bases, drawn as the world has them now.
local app = require("@engine/app")
local badges = require("./badges")
local battle = require("../../queries/battle")
local camera = require("./camera")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local elbows = require("./elbows")
local gfx = require("@engine/gfx")
local looks = require("../parts/looks")
local seat = require("./seat")
local sight = require("./sight")
local space = require("@engine/space")
local statuses = require("@engine/statuses")
local tween = require("@lib/tween")
local world = require("@engine/world")

--- A unit that the viewer can see, for one frame. `x` and `y` are where it is drawn, and `top` is its figure's.
export type Seen = {
	entity: number,
	unit: battle.Unit,
	kit: cards.Kit,
	x: number,
	y: number,
	top: number,
	depth: number,
	fixed: boolean,
}
--- How a kit looks. `scale` is its size on the field, which is `stature` times its figure's own. `ring` is the art under the feet of a rare one.
type Outfit = {
	figure: string,
	palette: { [string]: string }?,
	hue: number,
	scale: number,
	stature: number,
	ring: string?,
	ring_color: string,
}

-- Figures shrink from the first size to the second as their number grows from FEW to MANY, so that a crowd stays clear.
local SIZE, CROWDED_SIZE, FEW, MANY = 70, 56, 10, 50
-- A phone draws the field so small that a few figures need to be larger.
local PHONE_SIZE = 88
-- Beyond this many, a figure moves only as a whole.
local MOST_JOINTED = 60
local BASE_SIZE = 156
-- A legendary figure stands this much taller.
local LEGENDARY_SCALE = 1.12
-- All bodies are one size, so a giant keeps only this share of its extra height, and hides fewer of its neighbours.
local GIANT_SHARE = 0.55
-- From a body's centre down to its feet, and up to where a flyer's would be.
local FEET, BASE_FEET, FLIGHT = 14, 50, 30
-- The share of the attack animation that the wind-up takes, and the ticks of the rest.
local WINDUP_SHARE, FOLLOW_TICKS = 0.4, 18
local HIT_SECONDS = 0.18
local MARGIN = 110
-- No figure is nudged nearer than this to an edge of the field.
local RIM = 36
local FOOTINGS: { gfx.Style } = {}
for side, tint in looks.SIDES do
	FOOTINGS[side] = { fill = tint, radius = 6, blur = 3, alpha = 0.45 }
end
-- A flyer's footing lies in the open, where one in its side's colour would be taken for a stray HP bar.
local SHADOW: gfx.Style = { fill = "#05030c", radius = 6, blur = 6, alpha = 0.45 }

local view = app.state("summoner.figures", { size = SIZE })

-- They follow from the kits alone.
local outfits: { [cards.Kit]: Outfit } = setmetatable({}, { __mode = "k" }) :: any

local figures = {}

local function dress(kit: cards.Kit): Outfit
	local figure, palette = looks.figure(kit)
	local rarity = looks.rarity(kit.rarity)
	local plain = rarity == looks.rarity(nil) or kit.token ~= nil
	local scale = content.creatures[figure].scale
	local drawn = math.min(scale, 1 + (scale - 1) * GIANT_SHARE)
		* (if rarity.flourish and not plain then LEGENDARY_SCALE else 1)
	local outfit: Outfit = {
		figure = figure,
		palette = palette,
		hue = if kit.look then kit.look.hue else 0,
		scale = drawn,
		stature = drawn / scale,
		ring = if plain then nil elseif rarity.flourish then "fx/circle" else (looks.rolled(kit)),
		ring_color = rarity.color,
	}
	outfits[kit] = outfit
	return outfit
end

local function nudged(nudge: { x: number, y: number }?, x: number, y: number): (number, number)
	if not nudge then
		return x, y
	end
	local size = battle.match().field
	return math.clamp(x + nudge.x, math.min(x, RIM), math.max(x, size.width - RIM)),
		math.clamp(y + nudge.y, math.min(y, RIM), math.max(y, size.height - RIM))
end

local function sight_of(entity: number, unit: battle.Unit, nudge: { x: number, y: number }?, tall: number): Seen
	local kit, x, y = battle.kit(unit.kit), nudged(nudge, space.position(entity))
	local depth = y + entity * 1e-6 + (if kit.flying then 1e4 else 0)
	local top = y + FEET - tall * (outfits[kit] or dress(kit)).scale - (if kit.flying then FLIGHT else 0)
	local fixed = kit.form ~= "unit"
	return { entity = entity, unit = unit, kit = kit, x = x, y = y, top = top, depth = depth, fixed = fixed }
end

local function is_behind(first: Seen, second: Seen): boolean
	return first.depth < second.depth
end

--- Everything that the viewer can see, from back to front.
function figures.gather(dt: number): { Seen }
	local found: { Seen }, grounded: { elbows.Figure }, flying: { elbows.Figure } = {}, {}, {}
	local own, lifted, tall, nudges = seat.own(), sight.is_lifted(), view().size * 0.9, elbows.nudges()
	for entity, unit in world.query(battle.Unit) do
		if lifted or battle.sees(own, entity) then
			table.insert(found, sight_of(entity, unit, nudges[entity], tall))
		end
	end
	table.sort(found, is_behind)
	for _, seen in found do
		table.insert(if seen.kit.flying then flying else grounded, seen)
	end
	elbows.update(grounded, flying, dt)
	return found
end

--- How far above a body's centre the middle of its figure is.
function figures.lift(kit: cards.Kit): number
	return if kit.flying then FLIGHT + 12 else 12
end

--- Draws a kit's figure for a body at (x, y). It fills in the parts of `pose` that follow from the kit and the side.
function figures.pose(kit: cards.Kit, side: number, x: number, y: number, pose: creature.Pose)
	local outfit, is_base = outfits[kit] or dress(kit), kit.form == "base"
	pose.size, pose.swap, pose.hue =
		if is_base then BASE_SIZE else view().size * outfit.stature, looks.side_rim(side), outfit.hue
	if pose.palette ~= outfit.palette then
		pose.palette = outfit.palette
	end
	creature.draw(
		outfit.figure,
		x,
		y + (if is_base then BASE_FEET elseif kit.flying then FEET - FLIGHT else FEET),
		pose
	)
end

--- The rectangle that a figure fills.
function figures.bounds(seen: Seen): (number, number, number, number)
	if seen.kit.form == "base" then
		return seen.x - BASE_SIZE * 0.42, seen.y + BASE_FEET - BASE_SIZE * 0.85, BASE_SIZE * 0.84, BASE_SIZE * 0.85
	end
	local top, half = seen.top, seen.kit.radius + 6
	return seen.x - half, top, half * 2, seen.y + FEET - top
end

local function attack_of(unit: battle.Unit, kit: cards.Kit, now: number): number?
	if unit.lands > 0 then
		return WINDUP_SHARE * (1 - (unit.lands - now) / math.max(kit.windup, 1))
	end
	local since = now - (unit.ready - kit.period + kit.windup)
	local follows = unit.ready > now and since >= 0 and since < FOLLOW_TICKS
	return if follows then WINDUP_SHARE + (1 - WINDUP_SHARE) * since / FOLLOW_TICKS else nil
end

local function faces_left(seen: Seen): boolean
	local unit, target = seen.unit, seen.unit.target
	if target and unit.doing ~= "retreat" and space.has(target) then
		local ahead = space.position(target) - seen.x
		if math.abs(ahead) > 6 then
			return ahead < 0
		end
	end
	return (battle.forward(unit.side) < 0) ~= (unit.doing == "retreat")
end

--- How far it has come into being, from 0 to 1.
local function formed(unit: battle.Unit, now: number): number
	return if now >= unit.active_from then 1 else (now - unit.summoned) / (unit.active_from - unit.summoned)
end

local function draw_ring(art: string, x: number, y: number, sprite: gfx.Sprite)
	gfx.group({ x = x, y = y, scale = 1, scale_y = 0.45 }, function()
		gfx.sprite(art, 0, 0, sprite)
	end)
end

local function draw_footing(seen: Seen, now: number)
	local outfit, side, forming = outfits[seen.kit], seen.unit.side, formed(seen.unit, now) < 1
	local x, y, radius = seen.x, seen.y + FEET - 2, seen.kit.radius + 3
	local ring = if forming then "fx/circle" else outfit.ring
	gfx.rect(x - radius, y - 6, radius * 2, 12, if seen.kit.flying then SHADOW else FOOTINGS[seat.place(side)])
	if ring then
		local tint = if forming then looks.side(side) else outfit.ring_color
		draw_ring(ring, x, y, { width = radius * 3.4, rotation = now / 50, tint = tint, alpha = 0.7 })
	end
end

local function strike_pose(seen: Seen, now: number, pose: creature.Pose)
	local unit, kit, doing = seen.unit, seen.kit, seen.unit.doing
	local hit = if kit.form == "base" then 1 else tween.progress("hit/" .. seen.entity, HIT_SECONDS)
	pose.phase, pose.flip, pose.still = seen.entity, faces_left(seen), unit.frozen
	pose.walking = unit.pace > 0 and not unit.frozen and (doing == "advance" or doing == "chase" or doing == "retreat")
	pose.attack, pose.hit, pose.alpha, pose.flash = attack_of(unit, kit, now) or 1, hit, nil, nil
	for _, status in statuses.list(seen.entity) do
		local look = content.status_looks[status.id]
		pose.flash = look and look.wash or pose.flash
	end
end

-- One `pose` serves a whole crowd.
local function draw_figure(seen: Seen, now: number, pose: creature.Pose)
	local unit, kit = seen.unit, seen.kit
	strike_pose(seen, now, pose)
	if now < unit.active_from then
		pose.alpha, pose.flash = 0.25 + 0.65 * formed(unit, now), `{looks.side(unit.side)}90`
	elseif battle.is_hidden(unit) then
		pose.alpha = 0.5
	elseif unit.dash_until >= now then
		local behind = if pose.flip then 22 else -22
		figures.pose(
			kit,
			unit.side,
			seen.x + behind,
			seen.y,
			{ flip = pose.flip, rigid = true, alpha = 0.3, flash = "#ffc447" }
		)
	end
	if kit.form == "base" and unit.hp == 0 then
		creature.draw("ruin", seen.x, seen.y + BASE_FEET, { size = BASE_SIZE })
	else
		figures.pose(kit, unit.side, seen.x, seen.y, pose)
	end
end

-- They are drawn with their figure, so whoever stands in front hides both, and no bar lies over another unit.
local function draw_badges(seen: Seen, now: number)
	local kit = seen.kit
	badges.bars(seen.entity, seen.unit, kit, seen.x, seen.y + FEET - 3 - (if kit.flying then FLIGHT else 0))
	badges.icons(seen.entity, seen.unit, kit, seen.x, seen.top + 2)
	if kit.emblem then
		local angle, y = now / 25 + seen.entity, seen.y - figures.lift(kit)
		local emblem: gfx.Sprite = { width = 19, tint = outfits[kit].ring_color }
		gfx.sprite(kit.emblem, seen.x + math.cos(angle) * 27, y + math.sin(angle) * 9, emblem)
	end
end

--- Draws, in the field's coordinates, those that are in the window.
function figures.draw(all: { Seen })
	local now, left, right = battle.match().now, camera.span()
	local shown: { Seen }, is_mirrored = {}, seat.is_mirrored()
	view().size = tween.toward(
		"figures.size",
		ease.lerp(compact.pick(PHONE_SIZE, SIZE), CROWDED_SIZE, ease.linear((#all - FEW) / (MANY - FEW))),
		1
	)
	for _, seen in all do
		if seen.kit.form == "base" then
			table.insert(shown, seen)
		elseif seat.x(seen.x) > left - MARGIN and seat.x(seen.x) < right + MARGIN then
			table.insert(shown, seen)
			draw_footing(seen, now)
		end
	end
	local pose: creature.Pose = { rigid = #shown > MOST_JOINTED, time = tween.ambient() }
	for _, seen in shown do
		draw_figure(seen, now, pose)
		gfx.mark(seen.entity, figures.bounds(seen))
		if seen.kit.form ~= "base" and is_mirrored then
			seat.mirror(seen.x, function()
				draw_badges(seen, now)
			end)
		elseif seen.kit.form ~= "base" then
			draw_badges(seen, now)
		end
	end
end

return table.freeze(figures)
