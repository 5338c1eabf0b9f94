--!strict
-- Pictures of the launcher.
local player = require("@engine/player")

player.wait(0.5)
player.shot("games")
player.press("right", "enter")
player.wait(0.5)
player.shot("mods")
