--!strict
-- The parts of `game.define` that are the same in any match for two, to which the players bring nothing.
local commands = require("@engine/commands")
local game = require("@engine/game")

local text = require("./text")

--- The game's own resource, whose `winner` is nil until it is 1 or 2.
export type Match = () -> { winner: number? }

local versus = {}

--- The game's `outcome`.
function versus.outcome(match: Match): () -> game.Outcome?
	return function(): game.Outcome?
		return if match().winner == 1 then "win" elseif match().winner == 2 then "loss" else nil
	end
end

--- The game's `online`, where every run has the set-up given. It also declares the command `concede`.
function versus.online(match: Match, setup: unknown): game.Online
	commands.define("concede", {
		doc = "Gives the match to the other player.",
		args = { player = "integer" },
		check = function(args: { player: number }): string?
			local is_legal = (args.player == 1 or args.player == 2) and not match().winner
			return if is_legal then nil else text("ui.online.concede.refused")
		end,
		apply = function(args: { player: number })
			match().winner = 3 - args.player
		end,
	})
	return {
		entry = function(): {}
			return {}
		end,
		check = function(): string?
			return nil
		end,
		setup = function(): unknown
			return setup
		end,
		concede = "concede",
	}
end

return table.freeze(versus)
