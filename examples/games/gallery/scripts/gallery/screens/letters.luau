--!strict
local gfx = require("@engine/gfx")
local text = require("@lib/text")

return function()
	gfx.text("A font of my own", 60, 50, { font = "floe", size = 48 })
	for column, id in { "chinese", "japanese", "thai" } do
		gfx.text(text(id), column * 400 - 340, 160, { size = 40, width = 330 })
	end
end
