--!strict
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")

local camera = app.state("camera", { zoom = 1 })

return function()
	camera().zoom = math.clamp(camera().zoom * input.pinch(), 0.5, 4)
	gfx.sprite("sign", 640, 320, { width = 240 * camera().zoom })
	for _, finger in input.fingers() do
		gfx.circle(finger.x, finger.y, 40, { stroke = "#ffffff", width = 3 })
	end
	gfx.text(if input.long_press() then "A signpost" else `Zoom {camera().zoom * 100 // 1}%`, 60, 50)
	gfx.text("Pinch, or rest a finger.", 60, 80)
end
