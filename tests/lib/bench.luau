-- Opens a screen that a test draws.
local compact = require("@lib/compact")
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

--- Makes the window a phone's, as it is for a game that has compact layouts.
function bench.phone()
	player.resize(844, 390)
	compact.follow_window()
	player.frames(2)
end

--- The nth row of a column of widgets.
function bench.row(index)
	return { x = 100, y = 40 + index * 60, width = 500, height = 48 }
end

return bench
