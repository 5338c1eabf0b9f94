--!strict
-- The one screen. It reads the run through queries, and changes it only by sending commands.
local content = require("@engine/content")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local run = require("@engine/run")
local text = require("@lib/text")

local view = require("../queries/view")

local species: { [string]: { name: string, color: string } } = content.kind("species")

local function frame()
	local x, y = input.pointer()
	if not run.active() or (run.outcome() and input.pressed("click")) then
		run.start({})
	elseif input.pressed("click") then
		run.send("catch", { x = x, y = y })
	end

	local now, width, height = view(), gfx.size()
	gfx.rect(0, 0, width, height, { fill = "#0d1330", fill_to = "#1d3b33" })
	for _, firefly in now.fireflies do
		gfx.sprite("firefly", firefly.x, firefly.y, { tint = species[firefly.species].color })
	end
	local status = text(run.outcome() or "status", { count = #now.fireflies, seconds = math.ceil(now.seconds_left) })
	gfx.text(status, width / 2, 40, { size = 28, align = "center", color = "#eef4d8" })
	local last = species[now.last_catch]
	if last then
		gfx.text(text("last", { name = last.name }), width / 2, 80, { size = 18, align = "center", color = last.color })
	end
end

return frame
