--!strict
-- A picture of every screen.
local player = require("@engine/player")

local tour = require("./screens/tour")

tour(player.shot)
