--!strict
local gfx = require("@engine/gfx")

return function(time: number)
	gfx.sprite("grid", 240, 160, { frame = { index = 2, columns = 4, rows = 1 }, width = 128 })
	gfx.sprite("grid", 640, 160, { region = { x = 4, y = 0, width = 16, height = 8 }, width = 256 })
	gfx.sprite("grid", 1040, 160, { width = 256, flip = true, flip_y = true })
	gfx.sprite("sign", 400, 440, { width = 480, palette = { ["#ff0000"] = "#2f6f8f" } })
	gfx.sprite("sign", 920, 440, { width = 480, shader = "sway", params = { time = time, glow = "#ffd27f" } })
end
