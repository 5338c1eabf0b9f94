--!strict
-- The bots that follow the plan: the careful one, and those that each give up one part of its play.
local bots = require("@engine/bots")
local content = require("../content")
local game = require("@engine/game")
local plan = require("./plan")
local random = require("@engine/random")
local sight = require("../queries/sight")

type View = sight.View

type Habits = {
	doc: string,
	handicap: plan.Handicap?,
	--- Changes what the plan is shown.
	blinker: ((view: View) -> ())?,
	--- Gives another order in place of one of the plan's, or none.
	amend: ((generator: random.Generator, view: View, order: plan.Order) -> plan.Order?)?,
}

-- How often the casual bot picks a card, or a hex, without thought.
local LAPSE = 0.25

local function define(name: string, habits: Habits)
	bots.define(name, {
		doc = habits.doc,
		best = name == "careful",
		think = function(turn: bots.Turn): number
			-- A look is costly, and none is needed to leave a battle.
			local fought = turn.memory.fought
			turn.memory.fought = false
			if fought and turn.send("close_battle") then
				return 1
			end
			local view: View = turn.look()
			if habits.blinker then
				habits.blinker(view)
			end
			for _, planned in plan.steps(view, turn.memory :: any, habits.handicap) do
				local order: plan.Order? = if habits.amend then habits.amend(turn.generator, view, planned) else planned
				if order then
					local accepted, reason = turn.send(order.name, order.args)
					assert(accepted, `the plan's "{order.name}" was refused: {reason}`)
					turn.memory.fought = order.name == "attack" or order.name == "defend"
				end
			end
			return content.tuning.battle.limit_sec * game.tick_rate()
		end,
	})
end

local function any_card(generator: random.Generator, view: View): plan.Order
	return { name = "choose", args = { card = random.between(generator, 1, #view.status.cards) } }
end

define(
	"careful",
	{ doc = "Raises a team against the guard, builds for it, and takes the fights that it expects to win." }
)

define(
	"blind",
	{ doc = "As careful, but places its tiles with no regard for their neighbours.", handicap = "neighbours" }
)

define("straight", { doc = "As careful, but places every tile as near the Decay Totem as it can.", handicap = "route" })

define("rigid", {
	doc = "As careful, but fields its six eldest Sprouts, the hardiest in front, against any foe.",
	handicap = "team",
})

define("gambler", {
	doc = "As careful, but takes its cards at random.",
	amend = function(generator, view, order)
		return if order.name == "choose" then any_card(generator, view) else order
	end,
})

define("pacifist", {
	doc = "As careful, but never attacks.",
	blinker = function(view)
		view.fights = if view.status.phase == "player" then {} else view.fights
	end,
})

define("casual", {
	doc = "As careful, but never posts or pins, and picks a quarter of its cards and hexes at random.",
	amend = function(generator, view, order)
		if order.name == "choose" and random.chance(generator, LAPSE) then
			return any_card(generator, view)
		elseif order.name == "place" and random.chance(generator, LAPSE) then
			local at = random.pick(generator, view.legal)
			return { name = "place", args = { q = at.q, r = at.r } }
		end
		return if order.name == "post" or order.name == "pin" then nil else order
	end,
})

return table.freeze({})
