--!strict
-- The towers on the field, each on a pad in its attribute's colour, with its level and DP.
local gfx = require("@engine/gfx")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local creature = require("@lib/creature")
local ease = require("@lib/ease")
local settings = require("@lib/settings")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local content = require("../../content")
local geometry = require("./geometry")
local growth = require("../../rules/growth")
local look = require("../look")
local motion = require("./motion")
local state = require("../../rules/state")

local CELL = geometry.CELL
local ATTACK_SECONDS = 0.28
local ARRIVAL_SECONDS = 0.35
local BADGE: gfx.Sprite = { width = CELL * 0.32 }
local STATUS: gfx.Sprite = { width = CELL * 0.45 }

local function number_style(tint: string, align: "left" | "right"): gfx.TextStyle
	return { size = CELL * 0.28, font = "bold", color = tint, outline = "#0a0b1e", align = align, loose = true }
end

local LEVEL = number_style("#ffffff", "right")
local DP = number_style("#5ff0c0", "left")

local towers = {}

--- Whether a tower has the level to digivolve, and a stage left that its Origin allows.
function towers.ripe(row: state.Tower): boolean
	local species = content.species[row.species]
	local stage = content.stages[species.stage]
	return #species.paths > 0 and row.level >= growth.ready_level(row) and growth.stage_limit(row).tier > stage.tier
end

--- The size at which a species stands on the field. The young are drawn larger, so that they still read.
function towers.size(stage: string): number
	return CELL * math.max(1.28 - content.stages[stage].tier * 0.075, 1)
end

local function draw_figure(tower: world.Entity, row: state.Tower, x: number, y: number, faded: boolean)
	local species, trace = content.species[row.species], motion.traces()[tower]
	local status = statuses.list(tower)[1]
	local arrived = if settings.calm() then 1 else tween.progress(`arrival/{tower}`, ARRIVAL_SECONDS)
	gfx.sprite("board/pad", x, y + CELL * 0.28, { width = CELL * 0.94, tint = look.attribute_color(species.attribute) })
	gfx.group(
		{ x = x, y = y + CELL * 0.32, scale = if arrived < 1 then 0.3 + 0.7 * ease.back(arrived) else 1 },
		function()
			creature.draw(look.figure(row.species), 0, 0, {
				size = towers.size(species.stage),
				phase = tower,
				flip = trace ~= nil and trace.flip,
				attack = if trace then (tween.now() - trace.at) / ATTACK_SECONDS else nil,
				flash = if status then look.status(status.id).color else nil,
				alpha = if faded then 0.35 else nil,
			})
		end
	)
	gfx.mark(tower, x - CELL / 2, y - CELL / 2, CELL, CELL)
end

local function draw_badges(tower: world.Entity, row: state.Tower, bob: number)
	local x, y = geometry.point(row.x, row.y)
	gfx.sprite(look.attribute(content.species[row.species].attribute).icon, x - CELL * 0.34, y + CELL * 0.33, BADGE)
	gfx.text(tostring(row.level), x + CELL * 0.48, y + CELL * 0.14, LEVEL)
	if row.dp > 0 then
		gfx.text(`+{row.dp}`, x - CELL * 0.48, y - CELL * 0.54, DP)
	end
	local status = statuses.list(tower)[1]
	if status then
		gfx.sprite(look.status(status.id).icon, x + CELL * 0.27, y - CELL * 0.3 + bob, STATUS)
	elseif towers.ripe(row) then
		gfx.sprite("icons/up", x + CELL * 0.33, y - CELL * 0.3 + bob, BADGE)
	end
end

--- Draws every tower from the top row down. `lifted` is the one being dragged.
function towers.draw(lifted: world.Entity?)
	local rows, ids = state.Tower.rows, world.ids(state.Tower)
	table.sort(ids, function(first: world.Entity, second: world.Entity): boolean
		return rows[first].y * 100 + rows[first].x < rows[second].y * 100 + rows[second].x
	end)
	for _, tower in ids do
		local x, y = geometry.point(rows[tower].x, rows[tower].y)
		draw_figure(tower, rows[tower], x, y, tower == lifted)
	end
	local bob = tween.wave(0.9) * 1.5
	for _, tower in ids do
		draw_badges(tower, rows[tower], bob)
	end
end

--- The circle of a tower's reach around a cell, if the player wants it.
function towers.draw_reach(reach: number, cell_x: number, cell_y: number)
	if settings.get("range_indicators") then
		local x, y = geometry.point(cell_x, cell_y)
		gfx.circle(x, y, reach * CELL, { fill = "#5fd0f50c", fill_to = "#5fd0f540" })
		gfx.circle(x, y, reach * CELL, { stroke = theme.color("accent"), width = 1.5 })
		gfx.label("range circle", x - CELL / 2, y - CELL / 2, CELL, CELL)
	end
end

return table.freeze(towers)
