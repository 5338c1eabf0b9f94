local quotes = require("@tower-merge/queries/quotes")
local run = require("@engine/run")
local state = require("@tower-merge/rules/state")
local test = require("@engine/test")
local towers = require("@tower-merge/rules/towers")
local world = require("@engine/world")

-- Returns the DP that the merge dialog promises, and the DP that the merge gives.
local function merge(species, dp, other_species, other_dp)
	run.start({ starter = "koromon" }, 1)
	local entity, other = towers.place(species, 1, 1, { dp = dp }), towers.place(other_species, 2, 1, { dp = other_dp })
	local tower = world.need(entity, state.Tower)
	local promised = quotes.merge(tower, world.need(other, state.Tower)).dp
	test.accept("merge", { tower = entity, sacrifice = other })
	return { promised, tower.dp }
end

test.case("a merge keeps the DP of both towers", function()
	test.equal(merge("greymon", 2, "angemon", 4), { 7, 7 })
end)

test.case("twins earn the bonus in the tuning", function()
	test.equal(merge("agumon", 0, "agumon", 0), { 4, 4 })
end, { ["tuning/twin_dp"] = 3 })
