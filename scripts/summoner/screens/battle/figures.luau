--!strict
--!native
-- Units, structures and bases, drawn as the world has them now.
local afflictions = require("../../rules/afflictions")
local app = require("@engine/app")
local camera = require("./camera")
local content = require("../../content")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local field = require("../../rules/field")
local gfx = require("@engine/gfx")
local kits = require("../../cards/kits")
local layers = require("../../rules/layers")
local looks = require("../parts/looks")
local sight = require("./sight")
local space = require("@engine/space")
local state = require("../../rules/state")
local statuses = require("@engine/statuses")
local tween = require("@lib/tween")
local vision = require("../../rules/vision")
local world = require("@engine/world")

--- A unit that the viewer can see, for one frame. `top` is the y of the top of its figure.
export type Seen = { entity: number, unit: state.Unit, kit: kits.Kit, x: number, y: number, top: number, depth: number }

-- Figures shrink from the first size to the second as their number grows from FEW to MANY, so that a crowd stays clear.
local SIZE, CROWDED_SIZE, FEW, MANY = 68, 50, 16, 80
local BASE_SIZE = 190
-- From a body's centre down to its feet, and up to where a flyer's would be.
local FEET, BASE_FEET, FLIGHT = 12, 62, 26
-- The share of the attack animation that the wind-up takes, and the ticks of the rest.
local WINDUP_SHARE, FOLLOW_TICKS = 0.4, 18
local HIT_SECONDS = 0.18
local MARGIN = 110

local view = app.state("summoner.figures", { size = SIZE })

local figures = {}

--- Everything that the viewer can see, from back to front.
function figures.gather(): { Seen }
	local found: { Seen } = {}
	local lifted, tall = sight.is_lifted(), view().size * 0.9
	for entity, unit in world.query(state.Unit) do
		if lifted or vision.sees(state.LEFT, entity) then
			local kit, x, y = state.kit(unit.kit), space.position(entity)
			local depth = y + entity * 1e-6 + (if kit.flying then 1e4 else 0)
			local top = y
				+ FEET
				- tall * content.creatures[(looks.figure(kit))].scale
				- (if kit.flying then FLIGHT else 0)
			table.insert(found, { entity = entity, unit = unit, kit = kit, x = x, y = y, top = top, depth = depth })
		end
	end
	table.sort(found, function(first: Seen, second: Seen): boolean
		return first.depth < second.depth
	end)
	return found
end

--- How far above a body's centre the middle of its figure is.
function figures.lift(kit: kits.Kit): number
	return if kit.flying then FLIGHT + 12 else 12
end

--- Draws a kit's figure for a body at (x, y). It fills in the parts of `pose` that follow from the kit and the side.
function figures.pose(kit: kits.Kit, side: number, x: number, y: number, pose: creature.Pose)
	local figure, palette = looks.figure(kit)
	local is_base = kit.form == "base"
	pose.size, pose.palette, pose.swap = if is_base then BASE_SIZE else view().size, palette, looks.side_rim(side)
	pose.hue = if kit.look then kit.look.hue else nil
	creature.draw(figure, x, y + (if is_base then BASE_FEET elseif kit.flying then FEET - FLIGHT else FEET), pose)
end

--- The rectangle that a figure fills.
function figures.bounds(seen: Seen): (number, number, number, number)
	if seen.kit.form == "base" then
		return seen.x - BASE_SIZE * 0.42, seen.y + BASE_FEET - BASE_SIZE * 0.85, BASE_SIZE * 0.84, BASE_SIZE * 0.85
	end
	local top, half = seen.top, seen.kit.radius + 6
	return seen.x - half, top, half * 2, seen.y + FEET - top
end

local function attack_of(unit: state.Unit, kit: kits.Kit, now: number): number?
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
	return (field.forward(unit.side) < 0) ~= (unit.doing == "retreat")
end

--- How far it has come into being, from 0 to 1.
local function formed(unit: state.Unit, now: number): number
	return if now >= unit.active_from then 1 else (now - unit.summoned) / (unit.active_from - unit.summoned)
end

local function draw_footing(seen: Seen, now: number)
	local kit, tint = seen.kit, looks.SIDES[seen.unit.side]
	local x, y, radius, rarity = seen.x, seen.y + FEET - 2, kit.radius + 3, looks.rarity(kit.rarity)
	gfx.rect(x - radius, y - 6, radius * 2, 12, { fill = tint, radius = 6, blur = 5, alpha = 0.3 })
	local forming = formed(seen.unit, now) < 1
	if not forming and (rarity == looks.rarity(nil) or kit.token) then
		return
	end
	gfx.group({ x = x, y = y, scale = 1, scale_y = 0.45 }, function()
		local art = if forming or rarity.flourish then "fx/circle" else looks.rolled(kit)
		local color = if forming then tint else rarity.color
		gfx.sprite(art, 0, 0, { width = radius * 3.4, rotation = now / 50, tint = color, alpha = 0.7 })
	end)
end

local function draw_figure(seen: Seen, now: number)
	local unit, kit, doing = seen.unit, seen.kit, seen.unit.doing
	local pose: creature.Pose = {
		phase = seen.entity,
		flip = faces_left(seen),
		still = unit.frozen,
		walking = unit.pace > 0 and not unit.frozen and (doing == "advance" or doing == "chase" or doing == "retreat"),
		attack = attack_of(unit, kit, now),
		hit = if kit.form == "base" then nil else tween.progress(`hit/{seen.entity}`, HIT_SECONDS),
	}
	for _, status in statuses.list(seen.entity) do
		local look = content.status_looks[status.id]
		pose.flash = look and look.wash or pose.flash
	end
	if now < unit.active_from then
		pose.alpha, pose.flash = 0.25 + 0.65 * formed(unit, now), `{looks.SIDES[unit.side]}90`
	elseif bit32.btest(unit.layers, layers.HIDDEN) then
		pose.alpha = 0.5
	elseif unit.dash_until >= now then
		local behind = if pose.flip then 22 else -22
		figures.pose(kit, unit.side, seen.x + behind, seen.y, { flip = pose.flip, alpha = 0.3, flash = "#ffc447" })
	end
	if kit.form == "base" and unit.hp == 0 then
		creature.draw("ruin", seen.x, seen.y + BASE_FEET, { size = BASE_SIZE })
	else
		figures.pose(kit, unit.side, seen.x, seen.y, pose)
	end
end

local function icons_of(seen: Seen): { string }
	local icons, unit = {}, seen.unit
	for _, status in statuses.list(seen.entity) do
		local look = content.status_looks[status.id]
		if look then
			table.insert(icons, look.icon)
		end
	end
	if bit32.btest(unit.layers, layers.HIDDEN) then
		table.insert(icons, "icons/stealth")
	elseif seen.kit.taunt > 0 and not unit.silenced then
		table.insert(icons, "icons/taunt")
	end
	if unit.doing == "retreat" or (unit.doing == "hold" and seen.kit.form == "unit") then
		table.insert(icons, `icons/{unit.doing}`)
	end
	return icons
end

-- A unit that is unhurt has no bar, which keeps a crowd clear.
local function draw_badges(seen: Seen, now: number)
	local unit, kit, y = seen.unit, seen.kit, seen.top - 5
	local width, shield = math.clamp(18 + unit.max_hp / 9, 24, 48), afflictions.shield(seen.entity)
	local x = seen.x - width / 2
	if unit.hp < unit.max_hp or shield > 0 or kit.lifetime > 0 then
		local unit_width = width / math.max(unit.max_hp, unit.hp + shield)
		gfx.rect(x - 1, y - 1, width + 2, if kit.lifetime > 0 then 9 else 6, { fill = "#0a0718", radius = 2 })
		gfx.rect(x, y, unit.hp * unit_width, 4, { fill = looks.SIDES[unit.side] })
		if shield > 0 then
			gfx.rect(x + unit.hp * unit_width, y, shield * unit_width, 4, { fill = "#ffe9a8" })
		end
		if kit.lifetime > 0 then
			gfx.rect(
				x,
				y + 5,
				width * math.clamp(1 - (now - unit.active_from) / kit.lifetime, 0, 1),
				2,
				{ fill = "#b3aad4" }
			)
		end
	end
	local icons = icons_of(seen)
	for index, icon in icons do
		gfx.sprite(icon, seen.x + (index - (#icons + 1) / 2) * 14, y - 9, { width = 15 })
	end
end

--- Draws, in the field's coordinates, those that are in the window.
function figures.draw(all: { Seen })
	local now, left, right = state.match().now, camera.span()
	local summons = {}
	view().size =
		tween.toward("figures.size", ease.lerp(SIZE, CROWDED_SIZE, ease.linear((#all - FEW) / (MANY - FEW))), 1)
	for _, seen in all do
		if seen.kit.form == "base" then
			draw_figure(seen, now)
			gfx.mark(seen.entity, figures.bounds(seen))
		elseif seen.x > left - MARGIN and seen.x < right + MARGIN then
			table.insert(summons, seen)
			draw_footing(seen, now)
		end
	end
	for _, seen in summons do
		draw_figure(seen, now)
		gfx.mark(seen.entity, figures.bounds(seen))
	end
	for _, seen in summons do
		draw_badges(seen, now)
	end
end

return table.freeze(figures)
