--!strict
--!native
-- The enemies on the path, with their health, their marks and the shapes that show a boss's abilities.
local gfx = require("@engine/gfx")
local run = require("@engine/run")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local creature = require("@lib/creature")
local settings = require("@lib/settings")
local tween = require("@lib/tween")

local board = require("../../queries/board")
local content = require("../../content")
local geometry = require("./geometry")
local look = require("../look")
local motion = require("./motion")

type Outfit = { figure: string, size: number, shadow: gfx.Sprite }

--- What all enemies of one frame share.
type Frame = {
	bars: string,
	crowded: boolean,
	now: number,
	share: number,
	traces: { [number]: motion.Trace },
	pose: creature.Pose,
}

local CELL = geometry.CELL
local HIT_SECONDS = 0.18
local BOSS_SCALE = 1.7
local OFFSPRING_SCALE = 0.7
-- Beyond this many, enemies are drawn smaller and with only what matters most: a bar once hurt, and no marks.
local CROWD = 50
local CROWD_SCALE = 0.82
-- Enemies keep to lanes this far apart, so that those on one spot can be told apart.
local LANE = CELL * 0.13
-- On the top row, a bar and its marks come down to stay on the field.
local HIGHEST_BAR = 6
local MARK: gfx.Sprite = { width = CELL * 0.28 }
local BAR_BACK: gfx.Style = { fill = "#0a0b1e" }
local BAR_FULL: gfx.Style = { fill = "#ff6a5a" }

local OUTFITS: { [string]: Outfit } = {}
for id, enemy in content.enemies do
	OUTFITS[id] = {
		figure = look.figure(id),
		size = geometry.enemy_size(enemy.stage),
		shadow = { width = CELL, height = CELL * 0.4, tint = look.attribute_color(enemy.attribute) },
	}
end

local TYPE_SCALES: { [string]: number } = {}
for id in content.enemy_types do
	TYPE_SCALES[id] = look.enemy_type(id).scale
end

local WASHES: { [string]: string? } = {}
for id in content.statuses do
	WASHES[id] = look.status(id).color
end

local enemies = {}

local function size_of(row: board.Enemy): number
	local size = OUTFITS[row.species].size
	size *= if row.type then TYPE_SCALES[row.type] else BOSS_SCALE
	for _, modifier in row.modifiers do
		size *= look.modifier(modifier).scale
	end
	return if row.offspring then size * OFFSPRING_SCALE else size
end

local function draw_boss_auras(boss: board.Boss, x: number, y: number)
	for _, ability in boss.abilities do
		local definition = content.abilities[ability.id]
		local target = definition.effects[1].target
		if definition.passive and target and target.radius then
			local tint = look.ability(ability.id).color
			gfx.circle(x, y, target.radius * CELL, { stroke = tint, width = 2, alpha = 0.6 + tween.wave(1) * 0.2 })
		end
	end
end

local function draw_boss_states(enemy: world.Entity, x: number, y: number, size: number, heading: number)
	if statuses.get(enemy, "barrier") then
		gfx.circle(x, y - size * 0.2, size * 0.58, { fill = "#6fc8ff10", fill_to = "#6fc8ff90", stroke = "#c8f0ff" })
	end
	if statuses.get(enemy, "charging") then
		local back = if heading < 0 then 1 else -1
		for line = 0, 2 do
			local from, level = x + back * size * (0.35 + line % 2 * 0.12), y - size * line * 0.18
			gfx.line({ from, level, from + back * size * 0.35, level }, { stroke = "#ffd890", width = 2, alpha = 0.8 })
		end
	end
end

local function pose_of(
	enemy: world.Entity,
	row: board.Enemy,
	size: number,
	heading: number,
	frame: Frame
): creature.Pose
	local pose, trace, flash = frame.pose, frame.traces[enemy], nil :: string?
	for _, status in statuses.list(enemy) do
		flash = WASHES[status.id] or flash
	end
	pose.size, pose.rigid, pose.phase, pose.flash = size, row.type ~= nil, enemy, flash
	pose.flip, pose.walking = heading * row.step < 0, row.step ~= 0
	pose.hit = if trace and trace.at <= frame.now then 0.45 + (frame.now - trace.at) / HIT_SECONDS else 1
	return pose
end

-- An enemy that has been hit is noted as it was drawn, so that it can be seen to fall once the world has lost it.
local function draw_figure(
	enemy: world.Entity,
	row: board.Enemy,
	x: number,
	feet: number,
	pose: creature.Pose,
	frame: Frame
)
	local trace = frame.traces[enemy]
	if trace then
		trace.size, trace.flip = pose.size, pose.flip == true
	end
	creature.draw(OUTFITS[row.species].figure, x, feet, pose)
end

local function draw_footing(row: board.Enemy, x: number, y: number, size: number)
	for _, modifier in row.modifiers do
		local tint = look.modifier(modifier).color
		if tint then
			gfx.sprite("board/glow", x, y - size * 0.15, { width = size * 1.4, tint = tint })
		end
	end
	gfx.sprite("board/glow", x, y + CELL * 0.26, OUTFITS[row.species].shadow)
end

-- The bar keeps the health that shots in the air have taken, until they land.
local function draw_bar(enemy: world.Entity, row: board.Enemy, x: number, top: number, width: number, frame: Frame)
	local trace = frame.traces[enemy]
	local health = row.health + (if trace and trace.at > frame.now then trace.inbound else 0)
	gfx.rect(x - width / 2 - 1, top - 1, width + 2, 5, BAR_BACK)
	gfx.rect(x - width / 2, top, width * math.clamp(health / row.max_health, 0, 1), 3, BAR_FULL)
end

local function draw_marks(enemy: world.Entity, row: board.Enemy, x: number, top: number, width: number)
	if row.type and row.type ~= "standard" then
		gfx.sprite(look.enemy_type(row.type).icon, x - width / 2 - 6, top + 1, MARK)
	end
	for index, modifier in row.modifiers do
		gfx.sprite(look.modifier(modifier).icon, x + width / 2 + 6, top + index * 11 - 10, MARK)
	end
	local held = statuses.list(enemy)
	for index, status in held do
		gfx.sprite(look.status(status.id).icon, x + (index - (#held + 1) / 2) * 12, top - 8, MARK)
	end
end

local function draw_common(enemy: world.Entity, row: board.Enemy, kind: string, frame: Frame)
	local x, y, heading = motion.enemy_point(row, frame.share)
	local size, lane = size_of(row) * (if frame.crowded then CROWD_SCALE else 1), (enemy % 3 - 1) * LANE
	x, y = x + (if heading == 0 then lane else 0), y + (if heading == 0 then 0 else lane)
	local feet = y + CELL * (if content.enemy_types[kind].flying then 0.08 else 0.3)
	local top = math.max(y + CELL * 0.3 - size * 0.92, HIGHEST_BAR)
	if not frame.crowded then
		draw_footing(row, x, y, size)
	end
	draw_figure(enemy, row, x, feet, pose_of(enemy, row, size, heading, frame), frame)
	if frame.bars == "all" and (not frame.crowded or row.health < row.max_health) then
		draw_bar(enemy, row, x, top, CELL / 2, frame)
	end
	if not frame.crowded then
		draw_marks(enemy, row, x, top, CELL / 2)
	end
	gfx.mark(enemy, x - size / 2, feet - size, size, size)
end

local function draw_boss(enemy: world.Entity, row: board.Enemy, boss: board.Boss, frame: Frame)
	local x, y, heading = motion.enemy_point(row, frame.share)
	local size, feet = size_of(row), y + CELL * 0.3
	local top = math.max(feet - size * 0.92, HIGHEST_BAR)
	if statuses.get(enemy, "burrowed") then
		gfx.sprite(look.status("burrowed").icon, x, y, { width = CELL })
	else
		draw_footing(row, x, y, size)
		draw_figure(enemy, row, x, feet, pose_of(enemy, row, size, heading, frame), frame)
	end
	draw_boss_auras(boss, x, y)
	draw_boss_states(enemy, x, y, size, heading)
	if frame.bars ~= "off" then
		draw_bar(enemy, row, x, top, CELL * 1.2, frame)
	end
	draw_marks(enemy, row, x, top, CELL * 1.2)
	gfx.mark(enemy, x - size / 2, feet - size, size, size)
end

--- Draws the enemies, and the bosses over them.
function enemies.draw()
	local frame: Frame = {
		bars = settings.get("health_bars"),
		crowded = world.count(board.Enemy) > CROWD,
		now = tween.now(),
		share = run.fraction(),
		traces = motion.traces(),
		pose = { time = tween.ambient() },
	}
	for enemy, row in world.query(board.Enemy) do
		if row.type then
			draw_common(enemy, row, row.type, frame)
		end
	end
	for enemy, boss, row in world.join(board.Boss, board.Enemy) do
		draw_boss(enemy, row, boss, frame)
	end
end

--- The enemy drawn nearest to a field point, within half a cell.
function enemies.at(x: number, y: number): world.Entity?
	local nearest: world.Entity? = nil
	local least = CELL * CELL / 4
	for enemy, row in world.query(board.Enemy) do
		local enemy_x, enemy_y = motion.enemy_point(row, 1)
		local distance = (enemy_x - x) * (enemy_x - x) + (enemy_y - y) * (enemy_y - y)
		if distance < least then
			nearest, least = enemy, distance
		end
	end
	return nearest
end

return table.freeze(enemies)
