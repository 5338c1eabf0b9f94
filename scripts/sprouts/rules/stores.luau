--!strict
--!native
-- Resources, their caps and the bag of items.
local board = require("./board")
local content = require("../content")
local engine_content = require("@engine/content")
local happenings = require("./happenings")
local passes = require("./effects/passes")
local pieces = require("./pieces")
local random = require("@engine/random")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local state = require("./state")
local world = require("@engine/world")

export type Amounts = { [string]: number }
export type Amount = { resource: string, amount: number }

local RESOURCES = engine_content.ids("resources")
local HUNDREDTHS = 100

local stores = { RESOURCES = RESOURCES }

local cap_rule = rules.define("economy.cap", "The cap of a capped resource.", function(resource: string): number
	local cap: number = content.tuning.economy.base_cap
	for _, cell in board.life() do
		local entity = cell.entity :: world.Entity
		cap += passes.value(entity, "cap.global")
		if pieces[world.need(entity, state.Tile).id].produces[resource] then
			cap += rounding.floor(passes.value(entity, "cap.local"))
		end
	end
	return math.max(0, rounding.floor(cap))
end)

local caps = board.derived(function(): Amounts
	local built: Amounts = {}
	for _, resource in RESOURCES do
		if content.resources[resource].capped then
			built[resource] = cap_rule(resource)
		end
	end
	return built
end)

--- Nil for a resource that has none.
function stores.cap(resource: string): number?
	return if content.resources[resource].capped then caps()[resource] else nil
end

--- The stock, fractions included.
function stores.exact(resource: string): number
	return (state.stores().stock[resource] or 0) / HUNDREDTHS
end

--- The stock that can be spent.
function stores.whole(resource: string): number
	return math.floor(stores.exact(resource))
end

function stores.room(resource: string): number
	return math.max(0, (stores.cap(resource) or math.huge) - stores.exact(resource))
end

--- Changes a stock by an amount rounded down to hundredths. A gain stops at the cap, and a loss at nothing.
function stores.change(resource: string, amount: number, cause: string, cell: board.Cell?)
	local stock = state.stores().stock
	local before = stock[resource] or 0
	local asked = rounding.floor(amount * HUNDREDTHS)
	if asked == 0 then
		return
	end
	local cap = if asked > 0 then stores.cap(resource) else nil
	local after = math.clamp(before + asked, 0, if cap then math.max(before, cap * HUNDREDTHS) else math.huge)
	stock[resource] = after
	happenings.resource_changed.emit({
		resource = resource,
		amount = (after - before) / HUNDREDTHS,
		wasted = math.max(0, before + asked - after) / HUNDREDTHS,
		stock = after / HUNDREDTHS,
		cause = cause,
		q = cell and cell.q,
		r = cell and cell.r,
	})
end

--- The amounts as a list, in the order of the resources.
function stores.listed(amounts: Amounts): { Amount }
	local list = {}
	for index = 1, #RESOURCES do
		local resource = RESOURCES[index]
		if amounts[resource] then
			table.insert(list, { resource = resource, amount = amounts[resource] })
		end
	end
	return list
end

function stores.gain(amounts: Amounts, cause: string, cell: board.Cell?)
	for _, each in stores.listed(amounts) do
		stores.change(each.resource, each.amount, cause, cell)
	end
end

function stores.spend(amounts: Amounts, cause: string, cell: board.Cell?)
	for _, each in stores.listed(amounts) do
		stores.change(each.resource, -each.amount, cause, cell)
	end
end

--- What is missing to pay a cost; empty if it can be paid.
function stores.shortfall(cost: Amounts): { Amount }
	local missing = {}
	for _, each in stores.listed(cost) do
		local lack = each.amount - stores.whole(each.resource)
		if lack > 0 then
			table.insert(missing, { resource = each.resource, amount = lack })
		end
	end
	return missing
end

--- Throws away what is above a cap that has fallen.
function stores.clamp()
	for _, resource in RESOURCES do
		local cap = stores.cap(resource)
		if cap and stores.exact(resource) > cap then
			stores.change(resource, cap - stores.exact(resource), "overflow")
		end
	end
end

--- Puts items in the bag, or takes them out.
function stores.bag(item: string, count: number)
	local bag = state.stores().bag
	local left = (bag[item] or 0) + count
	bag[item] = if left > 0 then left else nil :: any
end

local roll_item = rules.define("item.roll", "Draws a random item, if there are any.", function(): string?
	local items, weights = engine_content.ids("items"), {}
	for index, id in items do
		weights[index] = content.items[id].weight
	end
	return if #items > 0 then items[random.weighted("items", weights)] else nil
end)

--- Puts a random item in the bag.
function stores.find_item(cell: board.Cell?)
	local item = roll_item()
	if item then
		stores.bag(item, 1)
		happenings.item_found.emit({ item = item, q = cell and cell.q, r = cell and cell.r })
	end
end

return table.freeze(stores)
