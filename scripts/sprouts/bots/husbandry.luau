--!strict
-- How the careful bot spends: levels, Soul Seeds, trades, Totem tiers, Core Tiles and posts.
local appraisal = require("./appraisal")
local content = require("../content")
local facts = require("../queries/facts")
local hex = require("@engine/hex")
local sight = require("../queries/sight")
local tactics = require("./tactics")
local team = require("../queries/team")

type Order = tactics.Order
type View = sight.View

-- Levels are wasted on Sprouts further down the bench than this.
local RESERVES = 4
local CORE_SIZE = 5
local CORE_REVIEW_TURNS = 4
-- A stock this near its cap is about to be wasted.
local BRIMMING = 0.8

local husbandry = {}

local function affords(stock: facts.Amounts, cost: { facts.Amount }): boolean
	for _, each in cost do
		if stock[each.resource] < each.amount then
			return false
		end
	end
	return true
end

local function brimming(view: View, resource: string): boolean
	local cap = view.caps[resource]
	return cap ~= nil and view.stock[resource] + (view.rates[resource] or 0) >= cap * BRIMMING
end

-- The team, lowest level first, and then the reserves.
local function pupils(view: View): ({ team.Member }, { team.Member })
	local best = tactics.ranked(view.roster, function(member)
		return member.max_hp * member.attack * member.level
	end)
	local function youth(member: team.Member): number
		return -member.level
	end
	local size = #facts.SLOTS
	return tactics.ranked(table.move(best, 1, size, 1, {}), youth), table.move(best, size + 1, size + RESERVES, 1, {})
end

local function recipe_order(at: { q: number, r: number }, recipe: string): Order
	return { name = "convert", args = { q = at.q, r = at.r, recipe = recipe } }
end

-- A trade that gives `wanted` for a stock that `spare` approves of.
local function trade_for(view: View, wanted: string, spare: (resource: string) -> boolean): Order?
	for index = #view.tiles, 1, -1 do
		local tile = view.tiles[index]
		for _, id in facts.pieces[tile.id].recipes do
			local recipe = content.recipes[id]
			local gain = recipe.gives[wanted]
			local open = recipe.unlimited or tile.recipes_used[id] ~= view.status.turn
			if gain and open and view.stock[wanted] + gain + 1 <= (view.caps[wanted] or math.huge) then
				local cost = facts.listed(recipe.cost)
				if #cost == 1 and affords(view.stock, cost) and spare(cost[1].resource) then
					return recipe_order(tile, id)
				end
			end
		end
	end
	return nil
end

local function trade_towards(view: View, member: team.Member): Order?
	for _, each in member.level_cost or {} do
		local order = view.stock[each.resource] < each.amount
			and trade_for(view, each.resource, function(resource: string): boolean
				return brimming(view, resource)
			end)
		if order then
			return order
		end
	end
	return nil
end

local function spend_essence(view: View): Order?
	local tier = content.tuning.tiers[view.status.tier + 1]
	for _, id in content.tuning.economy.totem_recipes do
		if tier and content.recipes[id].raises_tier then
			return if affords(view.stock, facts.listed(tier.cost)) then recipe_order(view.home, id) else nil
		end
	end
	return trade_for(view, "soul_seed", function(resource: string): boolean
		return resource == "life"
	end)
end

local function level_for(view: View, members: { team.Member }, highest: number): Order?
	for _, member in members do
		if member.level_cost and member.level <= highest and affords(view.stock, member.level_cost) then
			return { name = "level_up", args = { sprout = member.entity } }
		end
	end
	return nil
end

--- The next thing worth buying, if any.
function husbandry.purchase(view: View): Order?
	local chosen, reserves = pupils(view)
	local youngest = chosen[1]
	if not youngest then
		return nil
	elseif view.stock.soul_seed > 0 and youngest.level_cost then
		return { name = "use_seed", args = { sprout = youngest.entity } }
	end
	local order = level_for(view, chosen, youngest.level * 2 + 1) or level_for(view, reserves, youngest.level // 2)
	if order or view.status.phase ~= "player" then
		return order
	end
	return spend_essence(view) or trade_towards(view, youngest) or level_for(view, chosen, math.huge)
end

--- Pins the tiles that would be worth most on the board as it stands.
function husbandry.pins(view: View, survey: appraisal.Survey): { Order }
	local orders: { Order } = {}
	if view.status.turn % CORE_REVIEW_TURNS ~= 1 or #view.legal == 0 then
		return orders
	end
	local worth: { [string]: number }, pool = {}, table.clone(view.pool)
	for index, tile in pool do
		worth[tile] = -index / 1000
		for each = 1, #view.legal, math.ceil(#view.legal / 12) do
			local site = appraisal.site(survey, view.legal[each].q, view.legal[each].r)
			worth[tile] = math.max(worth[tile], appraisal.placement(survey, tile, site) - index / 1000)
		end
	end
	table.sort(pool, function(first: string, second: string): boolean
		return worth[first] > worth[second]
	end)
	for rank = #pool, 1, -1 do
		local pinned = rank <= math.min(CORE_SIZE, content.tuning.commune.core_limit)
		if pinned ~= (table.find(view.core, pool[rank]) ~= nil) then
			table.insert(orders, { name = "pin", args = { tile = pool[rank], pinned = pinned } })
		end
	end
	return orders
end

local function best_posts(view: View, survey: appraisal.Survey): { sight.Tile }
	local worth: { [sight.Tile]: number }, posts = {}, {}
	for index, tile in view.tiles do
		worth[tile] = appraisal.post(survey, tile) - index / 10000
		if worth[tile] > 0 and facts.pieces[tile.id].holds_post then
			table.insert(posts, tile)
		end
	end
	table.sort(posts, function(first: sight.Tile, second: sight.Tile): boolean
		return worth[first] > worth[second]
	end)
	return posts
end

--- Sends Sprouts to the richest tiles. When an attack is due, the eldest stays in the formation to meet it.
function husbandry.posts(view: View, survey: appraisal.Survey): { Order }
	local orders: { Order }, workers = {}, table.clone(view.roster)
	for _, tile in view.tiles do
		if tile.warning == 1 and #workers == #view.roster and #workers > 0 then
			local sentry = table.remove(workers, 1) :: team.Member
			if not sentry.slot then
				table.insert(orders, { name = "assign", args = { sprout = sentry.entity, slot = 1 } })
			end
		end
	end
	local vacant: { [number]: boolean } = {}
	local posts = table.move(best_posts(view, survey), 1, #workers, 1, {})
	for _, tile in posts do
		vacant[hex.key(tile.q, tile.r)] = true
	end
	local free = {}
	for _, member in workers do
		local key = member.post and hex.key(member.post.q, member.post.r)
		if key and vacant[key] then
			vacant[key] = false
		else
			table.insert(free, member.entity)
		end
	end
	for _, tile in posts do
		if vacant[hex.key(tile.q, tile.r)] then
			table.insert(orders, { name = "post", args = { sprout = table.remove(free), q = tile.q, r = tile.r } })
		end
	end
	return orders
end

return table.freeze(husbandry)
