--!strict
-- Refuses a roster with a dangling path, a dead end, or a species that no player could ever have.
local catalog = require("@engine/content")
local content = require("../../content")
local evolution = require("../evolution")
local fusion = require("../fusion")
local growth = require("../growth")
local spawning = require("../spawning")

type Reporter = catalog.Reporter

--- For each species that can be had, the least DP that a tower of it can have, by Origin.
type Reached = { [string]: { [string]: number }? }

local function check_tiers(report: Reporter): boolean
	for index, stage in growth.stages do
		if stage.tier ~= index - 1 then
			report.error(stage, "tier", `tiers must count up from 0 with no gap or repeat: expected {index - 1} here`)
			return false
		end
	end
	return true
end

local function check_paths(species: content.Species, report: Reporter)
	local stage = growth.stage_of(species.id)
	if stage.digivolve_fee and #species.paths == 0 then
		report.error(species, "name", `{species.id} is a dead end: give it a path, as every {stage.name} needs one`)
	elseif not stage.digivolve_fee and #species.paths > 0 then
		report.error(species, "paths", `only DNA leads on from {stage.name}: remove the paths of {species.id}`)
	end
	for _, path in species.paths do
		local next_stage = growth.stage_of(path.to)
		if next_stage.tier ~= stage.tier + 1 then
			local leap = `{species.id} is {stage.name} and {path.to} is {next_stage.name}`
			report.error(path, "to", `a path must climb exactly one stage, but {leap}`)
		end
		if path.max_dp and path.max_dp < path.min_dp then
			report.error(path, "max_dp", `this window is empty: raise max_dp to at least {path.min_dp}`)
		end
	end
end

local function climbs_without_dp(species: string, limit: number): boolean
	local tier = growth.stage_of(species).tier
	if tier >= limit or not growth.stage_of(species).digivolve_fee then
		return true
	end
	for _, to in evolution.offers(species, 0) do
		if growth.stage_of(to).tier > tier and climbs_without_dp(to, limit) then
			return true
		end
	end
	return false
end

local function check_pool(stage: content.Stage, report: Reporter)
	for index, id in stage.pool do
		local limit = growth.stage_limit({ species = id, level = 1, dp = 0, origin = stage.id })
		if content.species[id].stage ~= stage.id then
			report.error(stage.pool, index, `{id} is not {stage.name}: move it to the pool of its own stage`)
		elseif not climbs_without_dp(id, limit.tier) then
			report.error(stage.pool, index, `{id} cannot reach {limit.name} at DP 0: give its line paths from DP 0`)
		end
	end
	for _, attribute in spawning.attributes do
		if stage.spawn_price and #spawning.pool(stage.id, attribute) == 0 then
			report.error(stage, "pool", `{stage.name} is on sale, so its pool needs a {attribute} species`)
		end
	end
end

local function check_recipes(report: Reporter)
	local top, seen = growth.stages[#growth.stages], {} :: { [string]: string }
	for _, recipe in fusion.recipes do
		local first, second = recipe.parents[1], recipe.parents[2]
		local key = if first < second then `{first} {second}` else `{second} {first}`
		if content.species[recipe.result].stage ~= top.id then
			report.error(recipe, "result", `DNA must give a species of the stage {top.id}, and {recipe.result} is not`)
		elseif seen[key] then
			report.error(recipe, "parents", `these parents already fuse in "{seen[key]}": choose another pair`)
		end
		seen[key] = recipe.id
	end
end

local function reach(reached: Reached, species: string, dp: number, origin: string)
	local least, stage = reached[species] or {}, growth.stage_of(species)
	if (least[origin] or math.huge) <= dp then
		return
	end
	reached[species], least[origin] = least, dp
	-- A merge can give a tower the Origin of any stage on sale that is not above its own, but it also adds DP.
	for _, other in if stage.can_merge then spawning.on_sale else {} :: { string } do
		if content.stages[other].tier <= stage.tier then
			reach(reached, species, dp + content.tuning.dp_per_merge, growth.better_origin(origin, other))
		end
	end
	if growth.stage_limit({ species = species, level = 1, dp = dp, origin = origin }).tier <= stage.tier then
		return
	end
	-- DP never falls, and the offers change only where a window opens or closes.
	local turning_points = { dp }
	if stage.can_merge then
		for _, path in content.species[species].paths do
			table.insert(turning_points, math.max(path.min_dp, dp))
			table.insert(turning_points, math.max((path.max_dp or 0) + 1, dp))
		end
	end
	for _, raised in turning_points do
		for _, to in evolution.offers(species, raised) do
			reach(reached, to, raised, origin)
		end
	end
end

local function reachable(): Reached
	local reached: Reached = {}
	for _, stage in spawning.on_sale do
		for _, id in content.stages[stage].pool do
			reach(reached, id, 0, stage)
		end
	end
	for _, id in content.tuning.starters do
		reach(reached, id, 0, content.species[id].stage)
	end
	repeat
		local grew = false
		for _, recipe in fusion.recipes do
			if reached[recipe.parents[1]] and reached[recipe.parents[2]] and not reached[recipe.result] then
				reached[recipe.result], grew = {}, true
			end
		end
	until not grew
	return reached
end

return function(report: Reporter)
	if not check_tiers(report) then
		return
	end
	for _, stage in growth.stages do
		check_pool(stage, report)
	end
	check_recipes(report)
	local reached = reachable()
	for _, id in catalog.ids("species") do
		local species = content.species[id]
		check_paths(species, report)
		if not reached[id] then
			local remedy = "add it to a spawn pool, or lead to it by DNA or a path whose window can be met"
			report.error(species, "name", `no player can ever have {id}: {remedy}`)
		end
	end
end
