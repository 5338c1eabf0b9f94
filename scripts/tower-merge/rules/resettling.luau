--!strict
-- Puts right the towers whose cells are gone, after an edit or a mod has changed the map under a run.
local commands = require("@engine/commands")
local field = require("./field")
local grid = require("@engine/grid")
local state = require("./state")
local text = require("@lib/text")
local towers = require("./towers")
local world = require("@engine/world")

local resettling = {}

--- The towers that stand where none may, oldest first.
function resettling.stranded(): { world.Entity }
	local found = {}
	for entity, tower in world.query(state.Tower) do
		if not field.is_cell(tower.x, tower.y) then
			table.insert(found, entity)
		end
	end
	return found
end

local function nearest_free_cell(tower: state.Tower): grid.Point?
	local nearest: grid.Point?, least = nil, math.huge
	for _, cell in field.layout().cells do
		local dx, dy = cell.x - tower.x, cell.y - tower.y
		if dx * dx + dy * dy < least and not field.tower_at(cell.x, cell.y) then
			nearest, least = cell, dx * dx + dy * dy
		end
	end
	return nearest
end

commands.define("resettle", {
	doc = "Moves each tower whose cell is gone to the nearest free one. With none free, it refunds the tower in full.",
	check = function(): string?
		return towers.unavailable() or (if #resettling.stranded() == 0 then text("refuse.none_stranded") else nil)
	end,
	apply = function()
		for _, entity in resettling.stranded() do
			local tower = world.need(entity, state.Tower)
			local cell = nearest_free_cell(tower)
			if cell then
				towers.move(entity, cell.x, cell.y)
			else
				towers.sell(entity, tower.invested)
			end
		end
	end,
})

return table.freeze(resettling)
