--!strict
--!native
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
local look = require("../look")
local motion = require("./motion")
local roster = require("../roster")
local state = require("../../rules/state")

type Outfit = { figure: string, size: number, pad: gfx.Sprite, badge: string }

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

local OUTFITS: { [string]: Outfit } = {}
for id, species in content.species do
	OUTFITS[id] = {
		figure = look.figure(id),
		size = geometry.figure_size(species.stage),
		pad = { width = CELL * 0.94, tint = look.attribute_color(species.attribute) },
		badge = look.attribute(species.attribute).icon,
	}
end

local towers = {}

local function draw_figure(tower: world.Entity, row: state.Tower, trace: motion.Trace?, now: number, faded: boolean)
	local outfit, status = OUTFITS[row.species], statuses.list(tower)[1]
	local x, y = (row.x - 0.5) * CELL, (row.y - 0.5) * CELL
	local arrived = if trace and trace.arrived then (now - trace.arrived) / ARRIVAL_SECONDS else 1
	gfx.sprite("board/pad", x, y + CELL * 0.28, outfit.pad)
	creature.draw(outfit.figure, x, y + CELL * 0.32, {
		size = if arrived < 1 and not settings.calm()
			then outfit.size * (0.3 + 0.7 * ease.back(arrived))
			else outfit.size,
		rigid = true,
		phase = tower,
		flip = trace ~= nil and trace.flip,
		attack = if trace then (now - trace.at) / ATTACK_SECONDS else nil,
		flash = if status then look.status(status.id).color else nil,
		alpha = if faded then 0.35 else nil,
	})
	gfx.mark(tower, x - CELL / 2, y - CELL / 2, CELL, CELL)
end

local function draw_badges(tower: world.Entity, row: state.Tower, ripe: boolean, bob: number)
	local x, y = (row.x - 0.5) * CELL, (row.y - 0.5) * CELL
	gfx.sprite(OUTFITS[row.species].badge, x - CELL * 0.34, y + CELL * 0.33, BADGE)
	gfx.text(tostring(row.level), x + CELL * 0.48, y + CELL * 0.14, LEVEL)
	if row.dp > 0 then
		gfx.text("+" .. row.dp, x - CELL * 0.48, y - CELL * 0.54, DP)
	end
	local status = statuses.list(tower)[1]
	if status then
		gfx.sprite(look.status(status.id).icon, x + CELL * 0.27, y - CELL * 0.3 + bob, STATUS)
	elseif ripe then
		gfx.sprite("icons/up", x + CELL * 0.33, y - CELL * 0.3 + bob, BADGE)
	end
end

--- Draws every tower from the top row down. `lifted` is the one being dragged.
function towers.draw(lifted: world.Entity?)
	local rows, known, traces, now = state.Tower.rows, roster.get(), motion.traces(), tween.now()
	for _, tower in known.by_row do
		draw_figure(tower, rows[tower], traces[tower], now, tower == lifted)
	end
	local bob = tween.wave(0.9) * 1.5
	for _, tower in known.by_row do
		draw_badges(tower, rows[tower], known.ripe[tower], bob)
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
