--!strict
-- The bots that follow the plan.
local bots = require("@engine/bots")
local content = require("../content")
local game = require("@engine/game")
local plan = require("./plan")
local random = require("@engine/random")
local sight = require("../queries/sight")

-- How often the casual bot picks a card, or a hex, without thought.
local LAPSE = 0.25

local function follow(turn: bots.Turn, orders: { plan.Order }): number
	for _, order in orders do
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
		return follow(turn, plan.steps(turn.look()))
	end,
})

bots.define("pacifist", {
	doc = "Plays as the careful bot does, but never attacks.",
	think = function(turn: bots.Turn): number
		local view: sight.View = turn.look()
		if view.status.phase == "player" then
			view.fights = {}
		end
		return follow(turn, plan.steps(view))
	end,
})

local function casually(generator: random.Generator, view: sight.View, order: plan.Order): plan.Order?
	if order.name == "choose" and random.chance(generator, LAPSE) then
		return { name = "choose", args = { card = random.between(generator, 1, #view.status.cards) } }
	elseif order.name == "place" and random.chance(generator, LAPSE) then
		local at = random.pick(generator, view.legal)
		return { name = "place", args = { q = at.q, r = at.r } }
	end
	return if order.name == "post" or order.name == "pin" then nil else order
end

bots.define("casual", {
	doc = "Plays as the careful bot does, but never posts or pins, and picks a quarter of its cards and hexes at random.",
	think = function(turn: bots.Turn): number
		local view: sight.View = turn.look()
		local orders: { plan.Order } = {}
		for _, order in plan.steps(view) do
			orders[#orders + 1] = casually(turn.generator, view, order) :: plan.Order
		end
		return follow(turn, orders)
	end,
})

return table.freeze({})
