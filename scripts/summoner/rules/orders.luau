--!strict
-- Playing a card or a signature. The player, the AI and a ghost all give their orders here.
local content = require("../content")
local field = require("./field")
local happenings = require("./happenings")
local kits = require("./cards/kits")
local mana = require("./mana")
local rules = require("@engine/rules")
local spells = require("./spells")
local state = require("./state")
local text = require("@lib/text")
local units = require("./units")
local vision = require("./vision")

local orders = {}

--- The key of the kit in a slot of a side's hand, if there is one; with no slot, of its signature.
function orders.kit_key(side: number, slot: number?): string?
	local index = if slot then state.side(side).hand[slot] or 0 else nil
	return if index == 0 then nil else state.kit_key(side, index or "signature")
end

orders.place_refusal = rules.define(
	"orders.place_refusal",
	"Why a side may not play a kit at a point, or nil.",
	function(side: number, kit: kits.Kit, x: number, y: number): string?
		if not kit.aimed then
			return nil
		elseif not field.contains(x, y, 0) then
			return text("refusal.outside")
		elseif kit.form ~= "spell" and not field.in_half(side, x) then
			return text("refusal.half")
		elseif not vision.sees_point(side, x, y) then
			return text("refusal.fog")
		end
		return nil
	end
)

local function signature_refusal(side: number): string?
	local owner = state.side(side)
	if owner.signature_used then
		return text("refusal.signature_used")
	elseif owner.exhausted then
		return text("refusal.exhausted")
	end
	return if mana.charge(side) < 1 then text("refusal.charging") else nil
end

orders.slot_refusal = rules.define(
	"orders.slot_refusal",
	"Why a side may not play the card in a slot (or, with none, its signature) anywhere now, or nil.",
	function(side: number, slot: number?): string?
		local key = orders.kit_key(side, slot)
		if state.match().result then
			return text("refusal.over")
		elseif not key then
			return text("refusal.empty_slot")
		elseif not slot then
			return signature_refusal(side)
		end
		local kit = state.kit(key)
		if mana.of(side) < kit.mana then
			return text("refusal.mana", { cost = kit.mana })
		elseif kit.form ~= "spell" and units.room(side) < kit.count then
			return text("refusal.cap", { most = content.tuning.unit_cap })
		end
		return nil
	end
)

--- Why a side may not give an order, or nil.
function orders.refusal(side: number, order: state.Order): string?
	return orders.slot_refusal(side, order.slot)
		or orders.place_refusal(side, state.kit(orders.kit_key(side, order.slot) :: string), order.x, order.y)
end

orders.give = rules.define(
	"orders.give",
	"Carries out an order that was not refused.",
	function(side: number, order: state.Order)
		local owner, key = state.side(side), orders.kit_key(side, order.slot) :: string
		local kit, x, y = state.kit(key), order.x, order.y
		local hold = order.hold == true and kit.form == "unit"
		if order.slot then
			owner.mana -= kit.mana * content.tuning.points_per_mana
			table.insert(owner.played, owner.hand[order.slot])
			owner.hand[order.slot] = table.remove(owner.pile) or 0
		else
			owner.signature_used = true
		end
		if not kit.aimed then
			x, y = field.base(side)
		end
		happenings.played.emit({ side = side, kit = key, x = x, y = y, slot = order.slot, hold = hold })
		if kit.form == "unit" and not hold then
			units.march(side)
		end
		if kit.form == "spell" then
			spells.cast(side, key, x, y)
		else
			units.deploy(side, key, x, y, hold)
		end
	end
)

--- How many cards a side has in its hand and pile.
function orders.cards_left(side: number): number
	local owner = state.side(side)
	local count = #owner.pile
	for _, index in owner.hand do
		count += if index > 0 then 1 else 0
	end
	return count
end

return table.freeze(orders)
