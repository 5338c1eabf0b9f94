--!strict
local bots = require("@engine/bots")
local data = require("@engine/data")

local advice = require("../queries/advice")

local function think(turn: bots.Turn): number
	local seen = turn.look()
	local only = if turn.player == 2 then 2 else seen.bot_player
	for player = only or 1, only or 2 do
		local wanted = advice(seen, player, turn.generator)
		if not data.equal(wanted, seen.penguins[player].input) then
			turn.send("steer", wanted :: any)
		end
	end
	return 10
end

bots.define("careful", { doc = "Keeps to thick ice and dodges, as the option `player` or as both.", think = think })

return nil
