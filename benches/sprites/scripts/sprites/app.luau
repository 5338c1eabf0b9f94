--!strict
--!native
-- One call for each thing, written as the shipped games write theirs. Their modules that draw crowds are native too.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local main = require("./main")

local scenes: { [string]: (things: { main.Thing }) -> () } = {}

function scenes.sprites(things)
	for _, thing in things do
		gfx.sprite("square", thing.x, thing.y)
	end
end

function scenes.styled(things)
	for _, thing in things do
		gfx.sprite("square", thing.x, thing.y, { tint = thing.color, rotation = thing.angle, width = 32 * thing.size })
	end
end

function scenes.rectangles(things)
	for _, thing in things do
		gfx.rect(thing.x, thing.y, 32, 32, { fill = thing.color })
	end
end

function scenes.labels(things)
	for _, thing in things do
		gfx.text(thing.words, thing.x, thing.y, { size = 16, color = thing.color })
	end
end

app.define(function()
	scenes[main.scene().name](main.scene().things)
end)
