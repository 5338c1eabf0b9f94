--!strict
-- What the player can see: all of the snake, and its apple.
local data = require("@engine/data")

local snake = require("../rules/snake")

local function view(): snake.State
	return data.copy(snake.state())
end

return view
