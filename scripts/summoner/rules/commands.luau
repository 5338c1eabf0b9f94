--!strict
-- What the player can do in a battle. The player is always the left side.
local commands = require("@engine/commands")
local ending = require("./ending")
local orders = require("./orders")
local state = require("./state")
local text = require("@lib/text")

type Aim = { x: number?, y: number? }

local LEFT = state.LEFT

commands.define("play", {
	doc = "Plays the card in a slot of the hand at a point. With `hold`, its units wait; without, they call on all that do.",
	args = { slot = "integer", x = "integer", y = "integer", hold = "boolean?" },
	check = function(order: state.Order): string?
		return orders.refusal(LEFT, order)
	end,
	apply = function(order: state.Order)
		orders.give(LEFT, order)
	end,
})

--- An aimed signature that is given no point is refused as outside the field.
local function signature_order(aim: Aim): state.Order
	return { x = aim.x or -1, y = aim.y or -1 }
end

commands.define("signature", {
	doc = "Uses the hero's signature, at a point if it is an aimed one.",
	args = { x = "integer?", y = "integer?" },
	check = function(aim: Aim): string?
		return orders.refusal(LEFT, signature_order(aim))
	end,
	apply = function(aim: Aim)
		orders.give(LEFT, signature_order(aim))
	end,
})

commands.define("concede", {
	doc = "Gives the match up. It is a loss that pays nothing.",
	check = function(): string?
		return if state.match().result then text("refusal.over") else nil
	end,
	apply = function()
		ending.finish({ winner = state.RIGHT, reason = "conceded" })
	end,
})

return nil
