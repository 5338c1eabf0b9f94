--!strict
local data = require("@engine/data")
local game = require("@engine/game")
local versus = require("@lib/versus")

local match = require("./rules/match")
local state = require("./rules/state")
require("./bots/careful")

game.define({
	start = match.start,
	options = function(): { [string]: { string } }
		return { player = { "both", "1", "2" } }
	end,
	setup = function(options: { [string]: string }): { bot_player: number? }
		return { bot_player = tonumber(options.player) }
	end,
	outcome = versus.outcome(state.get),
	view = function(): state.State
		return data.copy(state.get())
	end,
	-- Online the players bring nothing, and a bot plays only its own penguin.
	online = versus.online(state.get, { bot_player = 1 }),
})
