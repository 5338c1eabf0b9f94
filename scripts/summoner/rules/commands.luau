--!strict
-- What a player can do in a battle. Player 1 has the left side, and online player 2 has the right. Each gives points as
-- they see the field, with their own base on the left.
local commands = require("@engine/commands")
local ending = require("./ending")
local field = require("./field")
local orders = require("./orders")
local state = require("./state")
local text = require("@lib/text")

type Args = { player: number?, slot: number?, x: number?, y: number?, hold: boolean? }

local function side_of(args: Args): number
	return args.player or state.LEFT
end

local function sender_refusal(args: Args): string?
	local side = side_of(args)
	local is_seated = side == state.LEFT or (side == state.RIGHT and state.match().mode == "online")
	return if is_seated then nil else text("refusal.not_your_side")
end

--- An aimed signature that is given no point is refused as outside the field.
local function order_of(args: Args): state.Order
	return { slot = args.slot, x = field.as_seen_by(side_of(args), args.x or -1), y = args.y or -1, hold = args.hold }
end

local function order_refusal(args: Args): string?
	return sender_refusal(args) or orders.refusal(side_of(args), order_of(args))
end

local function give_order(args: Args)
	orders.give(side_of(args), order_of(args))
end

commands.define("play", {
	doc = "Plays the card in a slot of the hand at a point. With `hold`, its units wait; without, they call on all that do.",
	args = { slot = "integer", x = "integer", y = "integer", hold = "boolean?", player = "integer?" },
	check = order_refusal,
	apply = give_order,
})

commands.define("signature", {
	doc = "Uses the hero's signature, at a point if it is an aimed one.",
	args = { x = "integer?", y = "integer?", player = "integer?" },
	check = order_refusal,
	apply = give_order,
})

commands.define("concede", {
	doc = "Gives the match up. It is a loss that pays nothing.",
	args = { player = "integer?" },
	check = function(args: Args): string?
		return sender_refusal(args) or (if state.match().result then text("refusal.over") else nil)
	end,
	apply = function(args: Args)
		ending.finish({ winner = state.enemy_of(side_of(args)), reason = "conceded" })
	end,
})

return nil
