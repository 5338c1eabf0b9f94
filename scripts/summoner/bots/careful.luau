--!strict
-- The best bot, and the same bot with one bad habit. They plan as the thinking opponent does, and react sooner.
local bots = require("@engine/bots")
local content = require("../content")
local view = require("../queries/view")

local THINK_TICKS = 30

--- A bot has the habits of its own name.
local function define(name: string, doc: string)
	bots.define(name, {
		doc = doc,
		best = name == "careful",
		think = function(turn: bots.Turn): number
			local order = view.plan(turn.look(), content.habits[name])
			if order and order.slot then
				turn.send("play", { slot = order.slot, x = order.x, y = order.y, hold = order.hold })
			elseif order then
				turn.send("signature", { x = order.x, y = order.y })
			end
			return THINK_TICKS
		end,
	})
end

define("careful", "Gathers its army, joins the fights that it can win, and waits for spells to pay.")
define("hasty", "Aims and places as careful does, but plays each card the moment that it can pay.")
define("homebody", "Plays as careful does, but summons everything on its own base.")

return nil
