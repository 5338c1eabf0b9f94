-- Opens a screen that a test draws.
local player = require("@engine/player")
local screens = require("@lib/screens")

local bench = {}

--- Shows `draw` as the only screen, and waits until it has arrived.
function bench.show(draw, screen)
	local definition = screen or {}
	definition.draw = draw
	screens.define("bench", definition)
	player.frames(1)
	screens.reset("bench")
	player.wait(0.4)
end

--- The nth row of a column of widgets.
function bench.row(index)
	return { x = 100, y = 40 + index * 60, width = 500, height = 48 }
end

return bench
