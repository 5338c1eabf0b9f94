--!strict
-- The gallery only draws, so its rules are the least that make a game.
local game = require("@engine/game")

local function nothing(): {}
	return {}
end

game.define({
	start = function() end,
	setup = nothing,
	outcome = function(): game.Outcome?
		return "draw"
	end,
	view = nothing,
})
