--!strict
-- `api.stores`: resources and the bag of items.
local demand = require("./demand")
local happenings = require("../rules/happenings")
local production = require("../rules/production")
local refusals = require("../rules/commands/refusals")
local state = require("../rules/state")
local stock = require("../rules/stores")

local stores = {}

function stores.amount(resource: string): number
	return stock.exact(demand.id("resources", resource))
end

function stores.cap(resource: string): number?
	return stock.cap(demand.id("resources", resource))
end

function stores.rate(resource: string): number
	return production.rates()[demand.id("resources", resource)] or 0
end

function stores.bag(): state.Counts
	return table.clone(state.stores().bag)
end

function stores.refuse_cost(cost: state.Counts): string?
	for resource in cost do
		demand.id("resources", resource)
	end
	return refusals.cost(cost)
end

function stores.change(resource: string, amount: number, cause: string)
	stock.change(demand.id("resources", resource), demand.number(amount), cause)
end

function stores.add_item(item: string)
	stock.bag(demand.id("items", item), 1)
	happenings.item_found.emit({ item = item })
end

return table.freeze(stores)
