--!strict
local gfx = require("@engine/gfx")
local input = require("@engine/input")

return function()
	local x, y = input.vector("left", "right", "up", "down")
	gfx.circle(640, 320, 200, { stroke = "#8fb4ff" })
	gfx.circle(640 + x * 200, 320 + y * 200, 20 + input.amount("throttle") * 40, { fill = "#ffd27f" })
	for number, name in input.pads() do
		gfx.text(`Pad {number}: {name}`, 60, 30 * number)
	end
end
