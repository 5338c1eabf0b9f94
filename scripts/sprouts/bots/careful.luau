--!strict
-- The bots that follow the plan.
local bots = require("@engine/bots")
local content = require("../content")
local game = require("@engine/game")
local plan = require("./plan")
local sight = require("../queries/sight")

local function follow(turn: bots.Turn, view: sight.View): number
	for _, order in plan.steps(view) do
		local accepted, reason = turn.send(order.name, order.args)
		if not accepted then
			error(`the plan's "{order.name}" was refused: {reason}`)
		end
	end
	return content.tuning.battle.limit_sec * game.tick_rate()
end

bots.define("careful", {
	doc = "Builds an economy, levels its team and takes only the fights that it expects to win.",
	best = true,
	think = function(turn: bots.Turn): number
		return follow(turn, turn.look())
	end,
})

bots.define("pacifist", {
	doc = "Plays as the careful bot does, but never attacks.",
	think = function(turn: bots.Turn): number
		local view: sight.View = turn.look()
		if view.status.phase == "player" then
			view.fights = {}
		end
		return follow(turn, view)
	end,
})

return table.freeze({})
