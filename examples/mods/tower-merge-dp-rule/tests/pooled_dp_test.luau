local api = require("@tower-merge/api")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

-- Returns the DP that the merge dialog promises, and the DP that the merge gives.
local function merge(species, dp, other_species, other_dp)
	run.start({ starter = "koromon" }, 1)
	local entity = api.place_tower(species, 4, 4, { dp = dp })
	local other = api.place_tower(other_species, 6, 4, { dp = other_dp })
	local tower = world.need(entity, api.Tower)
	local promised = api.merge_result(tower, world.need(other, api.Tower)).dp
	test.accept("merge", { tower = entity, sacrifice = other })
	return { promised, tower.dp }
end

test.case("a merge keeps the DP of both towers", function()
	test.equal(merge("greymon", 2, "angemon", 4), { 7, 7 })
end)

test.case("twins earn the bonus in the tuning", function()
	test.equal(merge("agumon", 0, "agumon", 0), { 4, 4 })
end, { ["tuning/twin_dp"] = 3 })
