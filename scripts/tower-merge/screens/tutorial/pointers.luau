--!strict
-- What a hint points at on the field.
local gfx = require("@engine/gfx")
local grid = require("@engine/grid")
local memo = require("@lib/memo")
local world = require("@engine/world")

local rect = require("@lib/rect")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local coach = require("./coach")
local content = require("../../content")
local forms = require("../../queries/forms")
local geometry = require("../board/geometry")
local ground = require("../board/ground")
local motion = require("../board/motion")
local triggers = require("./triggers")

-- A cell counts as a bend when this many of its neighbours are path.
local BEND_NEIGHBOURS = 5

local bends = memo(function(layout: board.Layout): { grid.Point }
	local found = {}
	for _, cell in layout.cells do
		if board.coverage(layout.path, cell.x, cell.y, 1.5) >= BEND_NEIGHBOURS then
			table.insert(found, cell)
		end
	end
	return found
end)

local pointers = {}

local function slows(row: board.Tower): boolean
	for _, effect in content.species[row.species].effects do
		if effect.op == "status" and (effect.status == "slow" or effect.status == "freeze") then
			return true
		end
	end
	return false
end

local function ring(x: number, y: number)
	local tint = theme.color("spotlight")
	local style: gfx.Style =
		{ fill = `{tint}40`, stroke = tint, width = 2, radius = 5, alpha = 0.7 + tween.wave(1.1) * 0.3 }
	ui.box(rect.inset(geometry.square(x, y), 1), style)
end

--- The rings and the lit path, which lie under the towers.
function pointers.draw_under()
	if coach.points_at("path") then
		ground.trace(theme.color("spotlight"), 0.5 + tween.wave(1.1) * 0.25)
	end
	for _, cell in if coach.points_at("empty_cells") then bends(board.layout()) else {} do
		if not board.tower_at(cell.x, cell.y) then
			ring(cell.x, cell.y)
		end
	end
	local merges, air = coach.points_at("merge_pairs"), coach.points_at("air_towers")
	local slowing = coach.points_at("slowing_towers")
	if not (merges or air or slowing) then
		return
	end
	for _, row in world.query(board.Tower) do
		if
			(merges and triggers.has_partner(row))
			or (air and forms.hits_flying(row.species))
			or (slowing and slows(row))
		then
			ring(row.x, row.y)
		end
	end
end

local function point_of(subject: world.Entity): (number?, number?)
	local tower, enemy = world.get(subject, board.Tower), world.get(subject, board.Enemy)
	if tower then
		return geometry.point(tower.x, tower.y)
	elseif enemy then
		local x, y = motion.enemy_point(enemy)
		return x, y - geometry.CELL * 0.2
	end
	return nil, nil
end

--- The arrow over the hint's tower or enemy.
function pointers.draw_over()
	local showing = coach.showing()
	if showing and showing.subject and coach.points_at("subject") then
		local x, y = point_of(showing.subject)
		if x and y then
			-- On the top row it points up from below.
			local below = y < geometry.CELL
			local level = y + (if below then geometry.CELL else -geometry.CELL)
			local arrow: gfx.Sprite = { width = geometry.CELL * 0.8, rotation = if below then math.pi else 0 }
			gfx.sprite("icons/arrow", x, level + tween.wave(0.8) * 4, arrow)
			gfx.label("hint arrow", x - 4, level - 4, 8, 8)
		end
	end
end

return table.freeze(pointers)
