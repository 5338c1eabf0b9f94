--!strict
-- The snake turns, moves, eats and crashes.
local commands = require("@engine/commands")
local content = require("@engine/content")
local data = require("@engine/data")
local game = require("@engine/game")
local grid = require("@engine/grid")
local random = require("@engine/random")
local text = require("@lib/text")
local world = require("@engine/world")

--- `cells` runs from the head to the tail.
export type State = { cells: { grid.Point }, heading: grid.Point, apple: grid.Point, crashed: boolean }

local garden: { width: number, height: number, winning_length: number } = content.kind("garden")

local START: State = {
	cells = { { x = 3, y = 4 }, { x = 2, y = 4 }, { x = 1, y = 4 } },
	heading = { x = 1, y = 0 },
	apple = { x = 7, y = 4 },
	crashed = false,
}
-- The last argument says that none of this state is an id of content.
local snake = world.resource("snake", START, {})

local function is_free(cell: grid.Point): boolean
	for _, own in snake().cells do
		if data.equal(own, cell) then
			return false
		end
	end
	return cell.x >= 0 and cell.y >= 0 and cell.x < garden.width and cell.y < garden.height
end

local function ahead(step: grid.Point): grid.Point
	return { x = snake().cells[1].x + step.x, y = snake().cells[1].y + step.y }
end

commands.define("turn", {
	doc = "Points the snake one step along x or y.",
	args = { x = "integer", y = "integer" },
	check = function(step: grid.Point): string?
		local legal = math.abs(step.x) + math.abs(step.y) == 1 and not data.equal(ahead(step), snake().cells[2])
		return if legal then nil else text("backwards")
	end,
	apply = function(step: grid.Point)
		snake().heading = step
	end,
})

game.system("slither", function()
	local own = snake()
	local head = ahead(own.heading)
	own.crashed = not is_free(head)
	if own.crashed then
		return
	end
	table.insert(own.cells, 1, head)
	if not data.equal(head, own.apple) then
		table.remove(own.cells)
	end
	while not is_free(own.apple) do
		own.apple.x = random.between("apples", 0, garden.width - 1)
		own.apple.y = random.between("apples", 0, garden.height - 1)
	end
end)

local function outcome(): game.Outcome?
	return if snake().crashed then "loss" elseif #snake().cells >= garden.winning_length then "win" else nil
end

return table.freeze({ state = snake, outcome = outcome })
