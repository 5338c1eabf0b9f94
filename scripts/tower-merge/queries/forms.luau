--!strict
-- What a tower of some species, level, DP and Origin is worth, and where it can go. The tower need not exist.
local catalog = require("@engine/content")
local content = require("../content")
local damage = require("../rules/damage")
local evolution = require("../rules/evolution")
local fusion = require("../rules/fusion")
local growth = require("../rules/growth")
local state = require("../rules/state")
local stats = require("../rules/stats")

export type Growth = state.Growth
export type Stats = stats.Stats
export type Parent = { from: string, min_dp: number, max_dp: number? }

local forms = {
	stages = growth.stages,
	recipes = fusion.recipes,
	stage_of = growth.stage_of,
	stage_limit = growth.stage_limit,
	level_cap = growth.level_cap,
	ready_level = growth.ready_level,
	offers = evolution.offers,
	stats = stats.bare,
	levelled_damage = stats.levelled_damage,
	levelled_speed = stats.levelled_speed,
	dp_bonus = stats.dp_bonus,
	volley = stats.volley,
	hits_flying = stats.hits_flying,
	attribute_multiplier = damage.attribute_multiplier,
}

--- The paths that lead to a species.
function forms.parents(species: string): { Parent }
	local parents = {}
	for _, id in catalog.ids("species") do
		for _, path in content.species[id].paths do
			if path.to == species then
				table.insert(parents, { from = id, min_dp = path.min_dp, max_dp = path.max_dp })
			end
		end
	end
	return parents
end

--- The pairs that a species is a parent or the result of.
function forms.pairs_of(species: string): { content.Dna }
	local found = {}
	for _, recipe in fusion.recipes do
		if recipe.result == species or table.find(recipe.parents, species) then
			table.insert(found, recipe)
		end
	end
	return found
end

return table.freeze(forms)
