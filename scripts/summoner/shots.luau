--!strict
-- A picture of every screen.
local player = require("@engine/player")
local tour = require("./tour/walk")

tour(player.shot)

return nil
