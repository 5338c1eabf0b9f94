--!strict
local arcade = require("@lib/arcade")

local play = require("./screens/play")

arcade.start({ name = "floe", draw = play, least_size = { width = 320, height = 180 }, online = "online" })
