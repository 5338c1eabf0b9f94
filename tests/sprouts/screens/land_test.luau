-- The Shroud's mist and the light on water.
local camera = require("@sprouts/screens/map/camera")
local data = require("@engine/data")
local player = require("@engine/player")
local scene = require("../scene")
local settings = require("@lib/settings")
local stage = require("./stage")
local test = require("@engine/test")

test.patch(scene.patch())

local function colors_across(q, r)
	local left, top = camera.origin()
	local x, y = camera.point(q, r)
	local colors = {}
	for across = -20, 20, 4 do
		table.insert(colors, { player.pixel(left + x + across, top + y + 12) })
	end
	return colors
end

for _, calm in { false, true } do
	test.case(`mist and water {if calm then "stand still under reduced motion" else "move"}`, function()
		stage.open(function()
			for r = -4, 3 do
				scene.terrain("stream", -2, r)
			end
		end)
		settings.set("reduced_motion", calm)
		player.wait(0.2)
		local mist, water = colors_across(4, -2), colors_across(-2, 1)
		player.frames(4, 0.5)
		test.equal({ data.equal(colors_across(4, -2), mist), data.equal(colors_across(-2, 1), water) }, { calm, calm })
	end)
end
