--!strict
-- What the mod shows. Screens read the world, and change it only by sending commands.
local hud = require("@lib/hud")
local main = require("./main")
local play = require("@lib/play")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

-- The game makes room for this on the run's screen.
hud.add_slot({
	width = 190,
	height = 40,
	draw = function(area: rect.Rect)
		local label = text("my-starter.left", { count = main.wishes_left() })
		if ui.button(label, area, { id = "my-starter.wish", action = "my-starter.wish", size = 16 }) then
			play.send("my-starter.wish")
		end
	end,
})
