--!strict
-- The screen. It reads the world, and changes it only by sending commands.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local main = require("./main")
local run = require("@engine/run")
local text = require("@lib/text")

app.define(function()
	local x, y = input.pointer()
	if not run.active() or (run.outcome() and input.pressed("click")) then
		run.start({})
	elseif input.pressed("click") then
		run.send("catch", { x = x, y = y })
	end

	local width, height = gfx.size()
	gfx.rect(0, 0, width, height, { fill = "#0d1330", fill_to = "#1d3b33" })
	local fireflies = main.fireflies()
	for _, firefly in fireflies do
		gfx.sprite("firefly", firefly.x, firefly.y)
	end
	local status = text(run.outcome() or "status", { count = #fireflies, seconds = math.ceil(main.seconds_left()) })
	gfx.text(status, width / 2, 40, { size = 28, align = "center", color = "#eef4d8" })
end)
