--!strict
-- Everything on the field, from the ground up.
local gfx = require("@engine/gfx")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local ease = require("@lib/ease")
local format = require("@lib/format")
local fx = require("@lib/fx")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local text = require("@lib/text")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local board = require("../../queries/board")
local carrying = require("./carrying")
local content = require("../../content")
local describe = require("../../queries/describe")
local enemies = require("./enemies")
local fallen = require("./fallen")
local geometry = require("./geometry")
local gestures = require("./gestures")
local ground = require("./ground")
local pointers = require("../tutorial/pointers")
local projectiles = require("./projectiles")
local session = require("../session")
local towers = require("./towers")

require("./combat_fx")
require("./tower_fx")

type Cell = { x: number, y: number }

local CELL = geometry.CELL
local MIST_CLOUDS = 14

local scene = {}

playfield.define({
	shape = "squares",
	step = CELL,
	point = function(x: number, y: number): (number, number)
		return geometry.point(x, y)
	end,
	pointed = function(): (number?, number?)
		local cell = geometry.cell_at(gestures.point())
		return cell and cell.x, cell and cell.y
	end,
})

local function draw_selection(hovered: Cell?)
	local tower, row = session.selection()
	if tower and row then
		towers.draw_reach(board.stats(tower).reach, row.x, row.y)
		ui.box(geometry.square(row.x, row.y), { fill = "#ffffff40", stroke = "#ffffff", width = 2, radius = 5 })
	end
	if hovered and (board.is_cell(hovered.x, hovered.y) or not ui.pointing()) then
		ui.box(geometry.square(hovered.x, hovered.y), { stroke = theme.color("focus"), width = 2, radius = 5 })
		if board.is_cell(hovered.x, hovered.y) and not board.tower_at(hovered.x, hovered.y) then
			local x, y = geometry.point(hovered.x, hovered.y)
			ui.icon("ui/plus", x, y, CELL / 2, "focus")
		end
	end
end

local function draw_mist()
	local first = world.ids(board.Tower)[1]
	local thickness = tween.switch("mist", first ~= nil and statuses.get(first, "fogged") ~= nil, 3)
	local width, height = geometry.size()
	for cloud = 1, if thickness > 0 then MIST_CLOUDS else 0 do
		local x = (cloud / (MIST_CLOUDS + 1) + tween.wave(9, cloud / 3) * 0.04) * width
		local y = ease.noise(7, cloud) * height
		gfx.sprite(
			"board/glow",
			x,
			y,
			{ width = CELL * 7, height = CELL * 4, tint = "#584c80", alpha = thickness * 0.45 }
		)
	end
end

local function explain_enemy(enemy: world.Entity, anchor: rect.Rect)
	local row = world.need(enemy, board.Enemy)
	local species = content.enemies[row.species]
	local lines = {
		text("field.enemy", {
			attribute = content.attributes[species.attribute].name,
			health = format.count(math.ceil(row.health)),
			full = format.count(math.ceil(row.max_health)),
			armor = math.round(board.armor(enemy) * 100),
		}),
	}
	if row.type then
		table.insert(
			lines,
			text("meaning", { name = content.enemy_types[row.type].name, meaning = describe.enemy_type(row.type) })
		)
	end
	for _, modifier in row.modifiers do
		table.insert(
			lines,
			text("meaning", { name = content.modifiers[modifier].name, meaning = describe.modifier(modifier) })
		)
	end
	for _, status in statuses.list(enemy) do
		table.insert(lines, content.statuses[status.id].name)
	end
	ui.tooltip(anchor, table.concat(lines, "\n"), species.name)
end

local function explain(cell: Cell)
	local square, tower = geometry.square(cell.x, cell.y), board.tower_at(cell.x, cell.y)
	local x, y = gfx.to_local(gestures.point())
	local enemy = if tower then nil else enemies.at(x, y)
	if enemy then
		explain_enemy(enemy, square)
	elseif tower and tower ~= session.view().selected then
		local row = world.need(tower, board.Tower)
		local species = content.species[row.species]
		local values = { stage = content.stages[species.stage].name, level = row.level, dp = row.dp }
		ui.tooltip(square, text("field.tower", values), species.name)
	end
end

--- Draws the field in its area. `hovered` is the cell that the player is pointing at.
function scene.draw(area: rect.Rect, hovered: Cell?)
	local cargo = if ui.live() then carrying.cargo() else nil
	local shake_x, shake_y = fx.shake_offset()
	local scale, clip = geometry.layout().scale, rect.inset(area, -CELL / 6, -CELL)
	gfx.group({ x = area.x + shake_x, y = area.y + shake_y, scale = scale, clip = clip }, function()
		ground.draw()
		playfield.draw("under")
		towers.draw_plates()
		pointers.draw_under()
		if cargo then
			carrying.draw_cells(cargo, hovered)
		else
			draw_selection(hovered)
		end
		towers.draw(if cargo then cargo.tower else nil)
		carrying.ring_partners(cargo)
		fallen.draw()
		enemies.draw()
		projectiles.draw()
		draw_mist()
		playfield.draw("over")
		pointers.draw_over()
		if hovered and not cargo then
			explain(hovered)
		end
	end)
end

--- Draws the particles and numbers, which may spill over a desktop's panels.
function scene.draw_effects(area: rect.Rect)
	local scale, clip = geometry.layout().scale, rect.inset(area, -CELL / 6, -CELL / 2)
	gfx.group({ x = area.x, y = area.y, scale = scale, clip = clip }, function()
		fx.draw("field")
	end)
end

--- Draws what is being carried, in the window's units.
function scene.draw_cargo()
	local cargo = if ui.live() then carrying.cargo() else nil
	if cargo and not gestures.is_lifted() then
		carrying.draw(cargo, gestures.point())
	end
end

return table.freeze(scene)
