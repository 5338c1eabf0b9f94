--!strict
--!native
-- Finds a good formation for a fight by trying changes against the forecast.
local data = require("@engine/data")
local facts = require("../queries/facts")
local forecast = require("./forecast")
local sight = require("../queries/sight")

type Recruit = forecast.Recruit
type Side = forecast.Side

export type Order = { name: string, args: { [string]: any }? }

--- A search under way. `try` makes a side the best so far, if it does better.
export type Search = { side: Side, try: (side: Side) -> () }

local SLOTS = #facts.SLOTS
-- The toughest go where most blows land.
local FILL_ORDER = { 2, 1, 3, 5, 4, 6 }

local tactics = {}

function tactics.side_of(smogs: { sight.Smog }): Side
	local side: Side = {}
	for _, smog in smogs do
		side[smog.slot] = { kind = smog.kind, level = smog.level, hp = smog.hp }
	end
	return side
end

--- Sorts by a score, highest first, and then by age.
function tactics.ranked(members: { sight.Member }, score: (member: sight.Member) -> number): { sight.Member }
	local sorted, scores = table.clone(members), {}
	for _, member in members do
		scores[member] = score(member)
	end
	table.sort(sorted, function(first: sight.Member, second: sight.Member): boolean
		local gap = scores[first] - scores[second]
		return if gap == 0 then first.entity < second.entity else gap > 0
	end)
	return sorted
end

--- The formation that suits no foe in particular: the hardiest kinds in front.
function tactics.stock_formation(recruits: { Recruit }): Side
	local sorted, side = table.move(recruits, 1, SLOTS, 1, {}), {}
	table.sort(sorted, function(first: Recruit, second: Recruit): boolean
		local gap = facts.unit(first.kind).base_stats.hp - facts.unit(second.kind).base_stats.hp
		return if gap == 0 then (first.entity or 0) < (second.entity or 0) else gap > 0
	end)
	for index, recruit in sorted do
		side[FILL_ORDER[index]] = recruit
	end
	return side
end

--- How many of each item the player has, carried or not.
function tactics.owned_items(view: sight.View): sight.Counts
	local owned = table.clone(view.bag)
	for _, member in view.roster do
		if member.item then
			owned[member.item] = (owned[member.item] or 0) + 1
		end
	end
	return owned
end

local function carriers(side: Side, item: string): { number }
	local slots = {}
	for slot = 1, SLOTS do
		if side[slot] and side[slot].item == item then
			table.insert(slots, slot)
		end
	end
	return slots
end

local function equip(side: Side, slot: number, item: string?)
	side[slot] = table.clone(side[slot])
	side[slot].item = item
end

--- Tries each item on each Sprout. With none to spare, it is swapped with one that another Sprout carries.
function tactics.hand_out_items(search: Search, owned: sight.Counts)
	local items = data.keys(owned)
	for _, slot in FILL_ORDER do
		for _, item in if search.side[slot] then items else {} do
			local recruit = search.side[slot]
			if recruit.item ~= item and forecast.is_of_use(item, recruit.kind) then
				local side, others = table.clone(search.side), carriers(search.side, item)
				if #others >= owned[item] then
					equip(side, others[#others], recruit.item)
				end
				equip(side, slot, item)
				search.try(side)
			end
		end
	end
end

local function are_alike(first: Recruit?, second: Recruit?): boolean
	if not first or not second then
		return first == second
	end
	return first.kind == second.kind and first.hp == second.hp and first.item == second.item
end

--- Tries every swap of two slots.
function tactics.shuffle_slots(search: Search)
	for first = 1, SLOTS - 1 do
		for second = first + 1, SLOTS do
			local side = search.side
			if not are_alike(side[first], side[second]) then
				side = table.clone(side)
				side[first], side[second] = side[second], side[first]
				search.try(side)
			end
		end
	end
end

--- Tries each reserve in each slot, with the item of the Sprout that it replaces.
function tactics.substitute(search: Search, bench: { Recruit })
	for _, reserve in bench do
		local before = search.side
		for slot = 1, SLOTS do
			if
				not (
					before[slot]
					and before[slot].kind == reserve.kind
					and (before[slot].hp or math.huge) >= (reserve.hp or math.huge)
				)
			then
				local side = table.clone(before)
				side[slot] = table.clone(reserve)
				side[slot].item = before[slot] and before[slot].item
				search.try(side)
			end
		end
	end
end

--- The commands that turn the present formation into the planned one.
function tactics.muster(view: sight.View, side: Side): { Order }
	local slots: { [number]: number } = {}
	for slot, recruit in side do
		slots[recruit.entity :: number] = slot
	end
	local orders: { Order }, later: { Order } = {}, {}
	for _, member in view.roster do
		local slot: number? = slots[member.entity]
		local item = if slot then side[slot].item else nil
		if member.item and member.item ~= item then
			table.insert(orders, { name = "unequip", args = { sprout = member.entity } })
		end
		if member.slot and member.slot ~= slot then
			table.insert(orders, { name = "recall", args = { sprout = member.entity } })
		end
		if slot and member.slot ~= slot then
			table.insert(later, { name = "assign", args = { sprout = member.entity, slot = slot } })
		end
		if item and member.item ~= item then
			table.insert(later, { name = "equip", args = { sprout = member.entity, item = item } })
		end
	end
	return table.move(later, 1, #later, #orders + 1, orders)
end

return table.freeze(tactics)
