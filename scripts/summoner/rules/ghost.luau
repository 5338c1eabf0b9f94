--!strict
-- A ghost repeats the orders of another player's replay, each on its tick or as soon after as it is legal.
local field = require("./field")
local orders = require("./orders")
local rules = require("@engine/rules")
local state = require("./state")
local vision = require("./vision")

local ghost = {}

ghost.adjust = rules.define(
	"ghost.adjust",
	"The order that a ghost gives for a recorded one: a spell aimed into fog slides toward the ghost's base.",
	function(side: number, recorded: state.Order): state.Order
		local order, key = table.clone(recorded), orders.kit_key(side, recorded.slot)
		if key and state.kit(key).form == "spell" then
			while field.contains(order.x, order.y, 0) and not vision.sees_point(side, order.x, order.y) do
				order.x -= field.forward(side)
			end
		end
		return order
	end
)

--- Whether waiting can never make an order legal.
local function is_hopeless(side: number, order: state.Order): boolean
	local owner, key = state.side(side), orders.kit_key(side, order.slot)
	return not key
		or (not order.slot and (owner.signature_used or owner.exhausted))
		or orders.place_refusal(side, state.kit(key), order.x, order.y) ~= nil
end

--- Gives the orders that are due. When none is left, the AI takes the side over.
function ghost.think(side: number)
	local owner, now = state.side(side), state.match().now
	local haunting = owner.ghost
	if not haunting then
		return
	end
	while #haunting.orders > 0 do
		if (haunting.orders[1].tick or 0) > now then
			return
		end
		local order = ghost.adjust(side, haunting.orders[1])
		if not orders.refusal(side, order) then
			orders.give(side, order)
		elseif not is_hopeless(side, order) then
			return
		end
		table.remove(haunting.orders, 1)
	end
	owner.ghost, owner.ai, owner.next_think = nil, haunting.then_ai, now + 1
end

return table.freeze(ghost)
