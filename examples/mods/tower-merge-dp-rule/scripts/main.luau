--!strict
-- The base rule keeps only the higher DP of the two. This adds the lower one back, and rewards twins.
local api = require("@tower-merge/api")
local content = require("@engine/content")

local tuning: { twin_dp: number } = content.kind("tuning")

api.rules.merge_dp.wrap(function(inner, tower: api.Growth, sacrifice: api.Growth): number
	local twins = if tower.species == sacrifice.species then tuning.twin_dp else 0
	return inner(tower, sacrifice) + math.min(tower.dp, sacrifice.dp) + twins
end)
