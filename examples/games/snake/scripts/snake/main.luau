--!strict
local game = require("@engine/game")

local snake = require("./rules/snake")
local view = require("./queries/view")

game.define({
	start = function() end,
	setup = function(): {}
		return {}
	end,
	outcome = snake.outcome,
	view = view,
})
