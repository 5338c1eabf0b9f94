--!strict
-- The one screen: the garden, scaled to the window.
local content = require("@engine/content")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local run = require("@engine/run")
local text = require("@lib/text")

local view = require("../queries/view")

local STEPS = { up = { x = 0, y = -1 }, down = { x = 0, y = 1 }, left = { x = -1, y = 0 }, right = { x = 1, y = 0 } }

local garden = content.kind("garden")

local function draw_garden()
	local snake, spine = view(), {}
	gfx.rect(-0.5, -0.5, garden.width, garden.height, { fill = "#31572c", fill_to = "#264a25", radius = 0.3 })
	gfx.circle(snake.apple.x, snake.apple.y + 0.05, 0.36, { fill = "#ff7a5c", fill_to = "#c9302c" })
	gfx.circle(snake.apple.x + 0.14, snake.apple.y - 0.34, 0.13, { fill = "#a7d957" })
	for _, cell in snake.cells do
		table.move({ cell.x, cell.y }, 1, 2, #spine + 1, spine)
	end
	gfx.line(spine, { stroke = "#ecd06f", width = 0.75 })
	gfx.line(spine, { stroke = "#c79a3b", width = 0.2 })
	for side = -0.2, 0.2, 0.4 do
		gfx.circle(spine[1] + snake.heading.y * side, spine[2] + snake.heading.x * side, 0.09, { fill = "#1b1b1b" })
	end
end

local function frame()
	if not run.active() or (run.outcome() and input.pressed("confirm")) then
		run.start({})
	end
	for action, step in STEPS :: { [string]: any } do
		if input.pressed(action) then
			run.send("turn", step)
		end
	end
	local width, height = gfx.size()
	local scale = math.min((width - 80) / garden.width, (height - 120) / garden.height)
	gfx.clear("#132a13")
	gfx.group({ x = (width - (garden.width - 1) * scale) / 2, y = 90 + scale / 2, scale = scale }, draw_garden)
	local status = text(run.outcome() or "playing", { length = #view().cells, goal = garden.winning_length })
	gfx.text(status, width / 2, 28, { size = 28, align = "center", color = "#f1f7e3" })
end

return frame
