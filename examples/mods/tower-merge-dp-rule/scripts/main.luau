--!strict
-- The base rule keeps only the higher DP of the two. This adds the lower one back, and rewards twins.
local content = require("@engine/content")
local rules = require("@engine/rules")
local state = require("@tower-merge/rules/state")

local tuning: { twin_dp: number } = content.kind("tuning")

rules.wrap("merge_dp", function(inner, tower: state.Growth, sacrifice: state.Growth): number
	local twins = if tower.species == sacrifice.species then tuning.twin_dp else 0
	return inner(tower, sacrifice) + math.min(tower.dp, sacrifice.dp) + twins
end)
