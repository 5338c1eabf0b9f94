--!strict
-- A player for `trellis sim my-starter`. It knows only what the view tells it.
local bots = require("@engine/bots")
local game = require("@engine/game")

bots.define("catcher", {
	doc = "Catches one firefly a second.",
	think = function(turn: bots.Turn): number
		local firefly = turn.look().fireflies[1]
		turn.send("catch", { x = firefly.x, y = firefly.y })
		return game.tick_rate()
	end,
})

return nil
