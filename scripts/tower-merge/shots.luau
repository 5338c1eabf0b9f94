--!strict
-- Pictures of every screen, and a sheet of all species.
local player = require("@engine/player")

local screens = require("@lib/screens")

local hands = require("./screens/tour/hands")
local scenes = require("./screens/tour/scenes")

require("./screens/tour/sheet")

for index, scene in scenes do
	hands.start_afresh()
	scene.reach()
	player.shot(string.format("%02d_%s", index, scene.name))
	player.button(false)
end

hands.start_afresh()
screens.push("sheet")
player.resize(2560, 1440)
player.frames(1)
player.shot("all_species")
