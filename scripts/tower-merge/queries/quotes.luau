--!strict
-- What an order would cost and what it would give, before it is sent.
local content = require("../content")
local evolution = require("../rules/evolution")
local fusion = require("../rules/fusion")
local growth = require("../rules/growth")
local merging = require("../rules/merging")
local purse = require("../rules/purse")
local spawning = require("../rules/spawning")
local state = require("../rules/state")
local stats = require("../rules/stats")

--- `dps` is at level 1, and `ready_dps` at the level at which the new species could digivolve in turn.
export type Offer = {
	to: string,
	min_dp: number,
	max_dp: number?,
	offered: boolean,
	dps: number,
	ready_dps: number,
	level_cap: number,
}

export type Evolution = { fee: number, refusal: string?, dps: number, offers: { Offer } }

--- `dps_before` and `dps_after` are the survivor's, and `dps_lost` is the sacrifice's. `opened` has the next forms that
--- come on offer, and `closed` every later form that goes out of reach for good.
export type Merge = {
	refusal: string?,
	dp: number,
	origin: string,
	level_cap: number,
	stage_limit: string,
	dps_before: number,
	dps_after: number,
	dps_lost: number,
	opened: { string },
	closed: { string },
	loses_air: boolean,
}

export type Fusion = fusion.Preview

local quotes = {
	stages_on_sale = spawning.on_sale,
	attributes = spawning.attributes,
	spawn_price = spawning.price,
	spawn_pool = spawning.pool,
	level_price = growth.level_price,
	sell_value = growth.sell_value,
	digivolve_fee = evolution.fee,
	digivolve_refusal = evolution.refusal,
	merge_refusal = merging.refusal,
	merge_result = merging.result,
	fusion_result = fusion.result,
	fusion = fusion.preview,
	shortfall = purse.shortfall,
}

--- How many levels a sum buys for a tower, up to its cap.
function quotes.affordable_levels(tower: state.Growth, digibytes: number): number
	local cap = growth.level_cap(tower)
	local level = tower.level
	while level < cap and growth.level_price(tower.level, level + 1) <= digibytes do
		level += 1
	end
	return level - tower.level
end

local function offer(tower: state.Growth, path: content.Path, offered: boolean): Offer
	local result = { species = path.to, level = 1, dp = tower.dp, origin = tower.origin }
	local dps = stats.bare(result).dps
	result.level = growth.ready_level(result)
	return {
		to = path.to,
		min_dp = path.min_dp,
		max_dp = path.max_dp,
		offered = offered,
		dps = dps,
		ready_dps = stats.bare(result).dps,
		level_cap = growth.level_cap(result),
	}
end

--- Every path of a tower, offered or not.
function quotes.evolution(tower: state.Growth): Evolution
	local offered, offers = evolution.offers(tower.species, tower.dp), {}
	for _, path in content.species[tower.species].paths do
		table.insert(offers, offer(tower, path, table.find(offered, path.to) ~= nil))
	end
	local fee = evolution.fee(tower)
	local refusal = evolution.refusal(tower) or purse.shortfall(fee)
	return { fee = fee, refusal = refusal, dps = stats.bare(tower).dps, offers = offers }
end

-- Adds the forms that a species could still become, were it given any more DP.
local function add_futures(found: { string }, species: string, dp: number): { string }
	local turning_points = { dp }
	for _, path in content.species[species].paths do
		table.insert(turning_points, math.max(path.min_dp, dp))
	end
	for _, raised in turning_points do
		for _, to in evolution.offers(species, raised) do
			if not table.find(found, to) then
				table.insert(found, to)
			end
			add_futures(found, to, raised)
		end
	end
	return found
end

local function without(list: { string }, others: { string }): { string }
	local left = {}
	for _, id in list do
		if not table.find(others, id) then
			table.insert(left, id)
		end
	end
	return left
end

--- What a tower would gain by absorbing another, and what the player would lose.
function quotes.merge(tower: state.Growth, sacrifice: state.Growth): Merge
	local result = merging.result(tower, sacrifice)
	return {
		refusal = merging.refusal(tower, sacrifice),
		dp = result.dp,
		origin = result.origin,
		level_cap = growth.level_cap(result),
		stage_limit = growth.stage_limit(result).id,
		dps_before = stats.bare(tower).dps,
		dps_after = stats.bare(result).dps,
		dps_lost = stats.bare(sacrifice).dps,
		opened = without(evolution.offers(result.species, result.dp), evolution.offers(tower.species, tower.dp)),
		closed = without(add_futures({}, tower.species, tower.dp), add_futures({}, result.species, result.dp)),
		loses_air = stats.hits_flying(sacrifice.species) and not stats.hits_flying(result.species),
	}
end

return table.freeze(quotes)
