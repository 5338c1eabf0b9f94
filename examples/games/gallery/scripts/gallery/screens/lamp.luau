--!strict
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local lamp = app.state("lamp", { lit = false })

return function()
	if input.pressed("confirm") then
		lamp().lit = not lamp().lit
	end
	local width, height = gfx.size()
	gfx.clear("#10141c")
	gfx.group({ x = width / 2, y = height / 2 }, function()
		if lamp().lit then
			gfx.circle(0, 0, 90, { fill = "#ffd27f", blur = 40, additive = true })
		end
		gfx.rect(-120, -30, 240, 60, { fill = "#2c3a52", fill_to = "#1c2536", stroke = "#8fb4ff", radius = 12 })
		gfx.text("Press Enter", 0, 0, { size = 24, font = "bold", align = "center", valign = "middle" })
	end)
end
