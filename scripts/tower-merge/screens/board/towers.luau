--!strict
--!native
-- The towers on the field, each on a plate in its attribute's colour, with its level and DP.
local gfx = require("@engine/gfx")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local color = require("@lib/color")
local creature = require("@lib/creature")
local ease = require("@lib/ease")
local memo = require("@lib/memo")
local rig = require("@lib/anatomy/rig")
local settings = require("@lib/settings")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")

local board = require("../../queries/board")
local content = require("../../content")
local geometry = require("./geometry")
local look = require("../look")
local motion = require("./motion")
local roster = require("../roster")

--- What is drawn of a tower until the army next changes. `x` and `y` are the middle of its cell.
type Stand = {
	tower: world.Entity,
	x: number,
	y: number,
	figure: string,
	size: number,
	plate: string,
	level: string,
	dp: string?,
	ripe: boolean,
}

local CELL = geometry.CELL
-- A figure's feet are this far below the middle of its cell, and its head at most this far above the field.
local FEET, HEADROOM = CELL * 0.34, CELL / 12
local ATTACK_SECONDS = 0.28
local ARRIVAL_SECONDS = 0.35
-- In a larger army, an attacker lunges as a whole and does not move its limbs.
local MOST_JOINTED = 24
local BADGE: gfx.Sprite = { width = CELL * 0.28 }
local STATUS: gfx.Sprite = { width = CELL * 0.4 }

local function number_style(tint: string, align: "left" | "right"): gfx.TextStyle
	return { font = "bold", color = tint, outline = "#0a0b1e", align = align, loose = true }
end

local LEVEL = number_style("#ffffff", "right")
local DP = number_style("#5ff0c0", "left")

-- The art of each attribute's plate, once it has been drawn.
local plates: { [string]: string } = {}

local towers = {}

local function plate_of(attribute: string): string
	if not plates[attribute] then
		local tint = look.attribute_color(attribute)
		local palette = { ["#ff0000"] = color.darken(tint, 0.25), ["#800000"] = color.darken(tint, 0.8) }
		plates[attribute] = gfx.compose(CELL, CELL, {
			{ art = "board/plate", x = CELL / 2, y = CELL / 2, sprite = { width = CELL, palette = palette } },
			{ art = look.attribute(attribute).icon, x = CELL * 0.17, y = CELL * 0.82, sprite = BADGE },
		})
	end
	return plates[attribute]
end

local function stand_of(tower: world.Entity, ripe: boolean): Stand
	local row = world.need(tower, board.Tower)
	local species, x, y = content.species[row.species], geometry.point(row.x, row.y)
	local figure = look.figure(row.species)
	-- The top bar would hide the head of a tall figure in the first row, so that one is drawn smaller.
	local most = (y + FEET + HEADROOM) / (creature.scale(figure) * rig.GROUND / rig.CANVAS)
	return {
		tower = tower,
		x = x,
		y = y,
		figure = figure,
		size = math.min(geometry.tower_size(species.stage), most),
		plate = plate_of(species.attribute),
		level = tostring(row.level),
		dp = if row.dp > 0 then text("gain", { amount = row.dp }) else nil,
		ripe = ripe,
	}
end

local stands = memo(function(known: roster.Roster): { Stand }
	local all = {}
	for index, tower in known.by_row do
		all[index] = stand_of(tower, known.ripe[tower])
	end
	return all
end)

local function draw_figure(stand: Stand, trace: motion.Trace?, now: number, pose: creature.Pose)
	local status = statuses.list(stand.tower)[1]
	local arrived = if trace and trace.arrived then (now - trace.arrived) / ARRIVAL_SECONDS else 1
	pose.size = stand.size * (if arrived < 1 and not settings.calm() then 0.3 + 0.7 * ease.back(arrived) else 1)
	pose.phase, pose.flip = stand.tower, trace ~= nil and trace.flip
	pose.flash = if status then look.status(status.id).color else nil
	creature.draw(stand.figure, stand.x, stand.y + FEET, pose)
	gfx.mark(stand.tower, stand.x - CELL / 2, stand.y - CELL / 2, CELL, CELL)
end

local function draw_badges(stand: Stand, bob: number)
	local x, y, status = stand.x, stand.y, statuses.list(stand.tower)[1]
	gfx.text(stand.level, x + CELL * 0.44, y + CELL * 0.14, LEVEL)
	if stand.dp then
		gfx.text(stand.dp, x - CELL * 0.44, y - CELL * 0.5, DP)
	end
	if status then
		gfx.sprite(look.status(status.id).icon, x + CELL * 0.27, y - CELL * 0.3 + bob, STATUS)
	elseif stand.ripe then
		gfx.sprite("icons/up", x + CELL * 0.33, y - CELL * 0.3 + bob, BADGE)
	end
end

--- Draws the plates, which lie under any rings on their cells.
function towers.draw_plates()
	for _, stand in stands(roster.get()) do
		gfx.sprite(stand.plate, stand.x, stand.y)
	end
end

--- Draws every tower from the top row down. `lifted` is the one being dragged.
function towers.draw(lifted: world.Entity?)
	local all, traces, now = stands(roster.get()), motion.traces(), tween.now()
	local pose: creature.Pose = { time = tween.ambient() }
	for _, stand in all do
		local trace = traces[stand.tower]
		local attack = if trace then (now - trace.at) / ATTACK_SECONDS else 1
		pose.attack, pose.rigid = attack, attack >= 1 or #all > MOST_JOINTED
		pose.alpha = if stand.tower == lifted then 0.35 else nil
		draw_figure(stand, trace, now, pose)
	end
	local bob, size = tween.wave(0.9) * 1.5, geometry.text_size(CELL / 4)
	LEVEL.size, DP.size = size, size
	for _, stand in all do
		draw_badges(stand, bob)
	end
end

--- The circle of a tower's reach around a cell, if the player wants it.
function towers.draw_reach(reach: number, cell_x: number, cell_y: number)
	if settings.get("range_indicators") then
		local x, y = geometry.point(cell_x, cell_y)
		gfx.circle(x, y, reach * CELL, { fill = "#5fd0f50c", fill_to = "#5fd0f540" })
		gfx.circle(x, y, reach * CELL, { stroke = theme.color("accent"), width = 1.5 })
	end
end

return table.freeze(towers)
