--!strict
-- The drawing benchmarks: a crowd that stands still, so that only drawing is measured. `benches/peers/sprites` is the same in LÖVE.
local game = require("@engine/game")
local random = require("@engine/random")
local world = require("@engine/world")

--- It has only the fields that its scene draws.
export type Thing = { x: number, y: number, angle: number, size: number, color: string, words: string }

local COLORS = { "#ff8080", "#80ff80", "#8080ff", "#ffff80" }

local scene = world.resource("scene", { name = "sprites", things = {} :: { Thing } }, {})

game.define({
	start = function(setup: { count: number, scene: string })
		scene().name = setup.scene
		for index = 1, setup.count do
			local x, y = random.fraction("place") * 1248, random.fraction("place") * 688
			local thing, color = ({ x = x, y = y } :: any) :: Thing, COLORS[index % #COLORS + 1]
			if setup.scene == "styled" then
				thing.angle, thing.size = random.fraction("look") * 2 * math.pi, 0.5 + random.fraction("look")
			end
			if setup.scene ~= "sprites" then
				thing.color = color
			end
			if setup.scene == "labels" then
				thing.words = `Unit {index}`
			end
			scene().things[index] = thing
		end
	end,
	setup = function()
		return { count = 10000, scene = "sprites" }
	end,
	ticking = function()
		return false
	end,
	outcome = function(): game.Outcome?
		return nil
	end,
	view = function()
		return {}
	end,
})

return { scene = scene }
