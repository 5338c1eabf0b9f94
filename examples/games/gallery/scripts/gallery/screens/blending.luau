--!strict
local gfx = require("@engine/gfx")

local function pair(x: number)
	gfx.circle(x - 40, 320, 80, { fill = "#ff6040" })
	gfx.circle(x + 40, 320, 80, { fill = "#40a0ff" })
end

return function()
	gfx.rect(0, 200, 1280, 240, { fill = "#808080" })
	gfx.group({ alpha = 0.5 }, function()
		pair(160) -- The first circle shows through the second.
	end)
	gfx.group({ alpha = 0.5, flatten = true }, function()
		pair(480) -- They fade as one picture.
	end)
	gfx.circle(800, 320, 80, { fill = "#ff6040", blend = "multiply" })
	gfx.circle(1120, 320, 80, { fill = "#ff6040", blend = "screen" })
end
