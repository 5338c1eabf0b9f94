--!strict
-- The rules' entry point: how a run starts and ends, and what a bot sees of it.
local game = require("@engine/game")

local night = require("./rules/night")
local view = require("./queries/view")

require("./rules/net")
require("./api")
require("./bots/catcher")

game.define({
	start = night.start,
	setup = function(): {}
		return {}
	end,
	outcome = night.outcome,
	view = view,
})
