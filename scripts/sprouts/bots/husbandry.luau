--!strict
--!native
-- How the careful bot spends: levels, Soul Seeds, trades, Totem tiers, Core Tiles and posts.
local appraisal = require("./appraisal")
local content = require("../content")
local facts = require("../queries/facts")
local hex = require("@engine/hex")
local outlook = require("./outlook")
local prices = require("./prices")
local sight = require("../queries/sight")
local tactics = require("./tactics")

type Order = tactics.Order
type View = sight.View

type Listed = { facts.Amount }
--- `cost` is that of its next level, if it has one.
type Pupil = { entity: number, kind: string, level: number, credit: number, cost: Listed? }
type Offer = { tile: sight.Tile, recipe: content.Recipe, cost: Listed, gives: Listed, spent: boolean }

--- A round of purchases, with the stock and the levels as its orders will leave them.
type Round = { view: View, stock: facts.Amounts, offers: { Offer }, orders: { Order } }

local CORE_SIZE = 5
local SITES_TRIED = 14
-- No Sprout is raised further than this above the lowest of the team, unless the stock would be wasted.
local LEAD = 2
-- A Sprout of the team with less of its HP than this rests at the Totem, if it heals faster there.
local WOUNDED = 0.8
local FAST_REGEN = 0.12

local husbandry = {}

local function set_level(pupil: Pupil, level: number)
	local is_grown = level >= content.sprouts[pupil.kind].level_cap
	pupil.level, pupil.cost = level, if is_grown then nil else facts.listed(facts.level_cost(pupil.kind, level))
end

local function affords(round: Round, cost: Listed): boolean
	for index = 1, #cost do
		if round.stock[cost[index].resource] < cost[index].amount then
			return false
		end
	end
	return true
end

local function pay(round: Round, cost: Listed)
	for index = 1, #cost do
		round.stock[cost[index].resource] -= cost[index].amount
	end
end

local function buy(round: Round, cost: Listed, name: string, args: { [string]: any })
	pay(round, cost)
	table.insert(round.orders, { name = name, args = args })
end

-- How much of a stock the next harvest would push over its cap.
local function excess(round: Round, resource: string): number
	return round.stock[resource] + (round.view.rates[resource] or 0) - (round.view.caps[resource] or math.huge)
end

-- The arguments of an earlier order of the same trade, which one more can join. That moves it ahead of the trades in
-- between, so none of those may give what it costs, or make the room for what it gives.
local function joinable(round: Round, offer: Offer): { [string]: any }?
	for index = #round.orders, 1, -1 do
		local order = round.orders[index]
		local args = order.args :: { [string]: any }
		if order.name ~= "convert" then
			return nil
		elseif args.recipe == offer.recipe.id and args.q == offer.tile.q and args.r == offer.tile.r then
			return if args.times < facts.MOST_TIMES then args else nil
		end
		local between = content.recipes[args.recipe]
		for _, resource in facts.RESOURCES do
			local is_undone = (offer.recipe.cost[resource] and between.gives[resource])
				or (offer.recipe.gives[resource] and between.cost[resource])
			if is_undone then
				return nil
			end
		end
	end
	return nil
end

local function trade(round: Round, offer: Offer): boolean
	if offer.spent or not affords(round, offer.cost) then
		return false
	end
	for _, gain in offer.gives do
		if round.stock[gain.resource] + gain.amount + 1 > (round.view.caps[gain.resource] or math.huge) then
			return false
		end
	end
	local earlier = joinable(round, offer)
	if earlier then
		pay(round, offer.cost)
		earlier.times += 1
	else
		buy(round, offer.cost, "convert", { q = offer.tile.q, r = offer.tile.r, recipe = offer.recipe.id, times = 1 })
	end
	for _, gain in offer.gives do
		round.stock[gain.resource] += gain.amount
	end
	offer.spent = not offer.recipe.unlimited
	return true
end

local function offers_of(view: View): { Offer }
	local offers = {}
	for _, shop in if view.status.phase == "player" then view.workshops else {} do
		for _, id in facts.pieces[shop.tile.id].recipes do
			local recipe = content.recipes[id]
			local spent = not recipe.unlimited and shop.recipes_used[id] == view.status.turn
			table.insert(offers, {
				tile = shop.tile,
				recipe = recipe,
				cost = facts.listed(recipe.cost),
				gives = facts.listed(recipe.gives),
				spent = spent,
			})
		end
	end
	return offers
end

local function spend_essence(round: Round)
	local tier = content.tuning.tiers[round.view.status.tier + 1]
	for _, offer in round.offers do
		if offer.recipe.raises_tier and tier and affords(round, facts.listed(tier.cost)) then
			buy(
				round,
				facts.listed(tier.cost),
				"convert",
				{ q = offer.tile.q, r = offer.tile.r, recipe = offer.recipe.id }
			)
		elseif not tier and offer.recipe.cost.life and offer.recipe.gives.soul_seed then
			local traded = true
			while traded do
				traded = trade(round, offer)
			end
		end
	end
end

local function gain_of(known: prices.Prices, recipe: content.Recipe): number
	local gain = recipe.items * prices.item(known, known.items + 1)
	for _, resource in facts.RESOURCES do
		local change = (recipe.gives[resource] or 0) - (recipe.cost[resource] or 0)
		gain += if change == 0 then 0 else change * (known.resources[resource] or 0)
	end
	return gain
end

local function make_bargains(round: Round, known: prices.Prices)
	for _, offer in round.offers do
		if not offer.recipe.unlimited and gain_of(known, offer.recipe) > 1 then
			trade(round, offer)
		end
	end
end

local function sort_by_level(pupils: { Pupil })
	table.sort(pupils, function(first: Pupil, second: Pupil): boolean
		return if first.level == second.level then first.entity < second.entity else first.level < second.level
	end)
end

-- A Soul Seed goes to the lowest Sprout, which is often the one whose resources are scarce.
local function feed_seeds(round: Round, pupils: { Pupil })
	local tuning = content.tuning.sprouts
	while round.stock.soul_seed > 0 and pupils[1].cost do
		local pupil = pupils[1]
		buy(round, { { resource = "soul_seed", amount = 1 } }, "use_seed", { sprout = pupil.entity })
		pupil.credit += tuning.seed_credit
		while pupil.cost and pupil.credit >= tuning.level_price * pupil.level do
			pupil.credit -= tuning.level_price * pupil.level
			set_level(pupil, pupil.level + 1)
		end
		sort_by_level(pupils)
	end
end

local function would_waste(round: Round, cost: Listed): boolean
	for index = 1, #cost do
		if excess(round, cost[index].resource) > 0 then
			return true
		end
	end
	return false
end

local function buy_level(round: Round, pupils: { Pupil }, highest: number): boolean
	for _, pupil in pupils do
		local cost = pupil.cost
		if cost and affords(round, cost) and (pupil.level <= highest or would_waste(round, cost)) then
			buy(round, cost, "level_up", { sprout = pupil.entity })
			set_level(pupil, pupil.level + 1)
			sort_by_level(pupils)
			return true
		end
	end
	return false
end

local function is_all_excess(round: Round, cost: Listed): boolean
	for index = 1, #cost do
		if excess(round, cost[index].resource) < cost[index].amount / 2 then
			return false
		end
	end
	return #cost > 0
end

-- Makes the best trade that costs only what would be wasted.
local function trade_excess(round: Round, known: prices.Prices): boolean
	local best: Offer? = nil
	local highest = 0
	for _, offer in round.offers do
		local gain = 0
		for index = 1, if not offer.spent and is_all_excess(round, offer.cost) then #offer.gives else 0 do
			local resource, amount = offer.gives[index].resource, offer.gives[index].amount
			gain += if excess(round, resource) + amount < 0 then amount * (known.resources[resource] or 0) else 0
		end
		if gain > highest and affords(round, offer.cost) then
			best, highest = offer, gain
		end
	end
	return best ~= nil and trade(round, best)
end

local function pupils_of(view: View, ahead: outlook.Outlook): ({ Pupil }, { Pupil })
	local in_team: { [number]: boolean }, chosen, reserves = {}, {}, {}
	for _, recruit in ahead.side do
		in_team[recruit.entity :: number] = true
	end
	for _, member in view.roster do
		local pupil: Pupil =
			{ entity = member.entity, kind = member.kind, level = member.level, credit = member.credit }
		set_level(pupil, member.level)
		table.insert(if in_team[member.entity] then chosen else reserves, pupil)
	end
	sort_by_level(chosen)
	return chosen, reserves
end

--- Everything that is worth buying now.
function husbandry.purchases(view: View, ahead: outlook.Outlook, known: prices.Prices): { Order }
	local round: Round = { view = view, stock = table.clone(view.stock), offers = offers_of(view), orders = {} }
	local chosen, reserves = pupils_of(view, ahead)
	if #chosen == 0 then
		return {}
	end
	spend_essence(round)
	make_bargains(round, known)
	repeat
		feed_seeds(round, chosen)
	until not (
			buy_level(round, chosen, chosen[1].level + LEAD)
			or trade_excess(round, known)
			or buy_level(round, reserves, 0)
		)
	return round.orders
end

--- Pins the tiles that would be worth most on the board as it stands.
function husbandry.pins(view: View, survey: appraisal.Survey): { Order }
	local orders: { Order } = {}
	local worth: { [string]: number }, pool = {}, table.clone(view.pool)
	local sites = {}
	for each = 1, #view.legal, math.max(1, math.ceil(#view.legal / SITES_TRIED)) do
		table.insert(sites, appraisal.site(survey, hex.key(view.legal[each].q, view.legal[each].r)))
	end
	for index, tile in pool do
		local best = 0
		for _, site in sites do
			best = math.max(best, appraisal.placement(survey, tile, site))
		end
		worth[tile] = best + appraisal.card(survey, tile) - index / 1000
	end
	table.sort(pool, function(first: string, second: string): boolean
		return worth[first] > worth[second]
	end)
	local size, others = math.min(CORE_SIZE, content.tuning.commune.core_limit), 0
	for _, tile in view.core do
		others += if worth[tile] then 0 else 1
	end
	for rank = #pool, 1, -1 do
		local pinned = rank <= size - others
		if pinned ~= (table.find(view.core, pool[rank]) ~= nil) then
			table.insert(orders, { name = "pin", args = { tile = pool[rank], pinned = pinned } })
		end
	end
	return orders
end

local function best_posts(view: View, survey: appraisal.Survey): { sight.Tile }
	local worth: { [number]: number }, posts = {}, {}
	for index, tile in view.tiles do
		worth[tile.key] = appraisal.post(survey, tile) - index / 10000
		if worth[tile.key] > 0 and facts.pieces[tile.id].holds_post then
			table.insert(posts, tile)
		end
	end
	table.sort(posts, function(first: sight.Tile, second: sight.Tile): boolean
		return worth[first.key] > worth[second.key]
	end)
	return posts
end

--- Sends Sprouts to the richest tiles.
function husbandry.posts(view: View, survey: appraisal.Survey): { Order }
	local orders: { Order }, workers: { sight.Member } = {}, {}
	for _, member in view.roster do
		if view.home_regen < FAST_REGEN or member.hp >= member.max_hp * WOUNDED then
			table.insert(workers, member)
		elseif member.post then
			table.insert(orders, { name = "recall", args = { sprout = member.entity } })
		end
	end
	local vacant: { [number]: boolean } = {}
	local posts = table.move(best_posts(view, survey), 1, #workers, 1, {})
	for _, tile in posts do
		vacant[tile.key] = true
	end
	local free = {}
	for _, member in workers do
		if member.post and vacant[member.post] then
			vacant[member.post] = false
		else
			table.insert(free, member.entity)
		end
	end
	for _, tile in posts do
		if vacant[tile.key] then
			table.insert(orders, { name = "post", args = { sprout = table.remove(free), q = tile.q, r = tile.r } })
		end
	end
	return orders
end

return table.freeze(husbandry)
