--!strict
local app = require("@engine/app")
local gfx = require("@engine/gfx")

app.define(function()
	gfx.bodies({ anchor_x = 0, anchor_y = 0 })
end)
