--!strict
local data = require("@engine/data")
local game = require("@engine/game")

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
	outcome = function(): game.Outcome?
		return if state.get().winner == 1 then "win" elseif state.get().winner == 2 then "loss" else nil
	end,
	view = function(): state.State
		return data.copy(state.get())
	end,
	-- Online the players bring nothing, and a bot plays only its own penguin.
	online = {
		entry = function(): {}
			return {}
		end,
		check = function(): string?
			return nil
		end,
		setup = function(): { bot_player: number? }
			return { bot_player = 1 }
		end,
		concede = "concede",
	},
})
