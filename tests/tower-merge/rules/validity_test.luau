-- Content that would break the game is refused when it loads, with a remedy.
local test = require("@engine/test")

local function newcomer(stage)
	return {
		name = "Newmon",
		description = "New.",
		stage = stage,
		attribute = "data",
		family = "deep_savers",
		element = "water",
		damage = 50,
		attacks_per_second = 1,
		range = 3,
	}
end

local function effect(fields)
	return { ["species/koromon/effects"] = { fields } }
end

test.rejects("a path to nothing", "nomon", { ["species/agumon/paths/1/to"] = "nomon" })
test.rejects("a path that skips a stage", "exactly one stage", { ["species/agumon/paths/4/to"] = "metalgreymon" })
test.rejects("a path that goes round", "exactly one stage", { ["species/greymon/paths/2/to"] = "agumon" })
test.rejects("a path out of Mega", "only DNA", { ["species/wargreymon/paths"] = { { to = "omegamon" } } })
test.rejects("an empty window", "window is empty", { ["species/agumon/paths/2/max_dp"] = 1 })
test.rejects("a dead end", "dead end", { ["species/silphymon/paths"] = {} })
test.rejects("a species that nothing leads to", "ever have newmon", { ["species/newmon"] = newcomer("mega") })
test.rejects("an Ultra with no DNA", "ever have newmon", { ["species/newmon"] = newcomer("ultra") })

test.rejects("a window that DP has always outgrown", "ever have newmon", {
	["species/newmon"] = newcomer("mega"),
	["species/metaltyrannomon/paths"] = { { to = "newmon", max_dp = 3 }, { to = "machinedramon", min_dp = 4 } },
})

test.rejects("a window that closes with the merge that Mega needs for its Origin", "ever have ophanimon", {
	["species/angewomon/paths/2/min_dp"] = 6,
})

test.rejects("DNA whose parent cannot be had", "ever have gallantmon_cm", {
	["species/wargrowlmon/paths"] = { { to = "gallantmon" } },
})

test.rejects("an Origin that can never reach Mega", "ever have wargreymon", { ["tuning/origin_reach"] = 1 })
test.rejects("a pooled species stuck at DP 0", "at DP 0", { ["species/angemon/paths/1/min_dp"] = 1 })
test.rejects("a pooled species of another stage", "its own stage", { ["stages/rookie/pool/1"] = "greymon" })
test.rejects("a pool without an attribute", "needs a free species", { ["species/exveemon/attribute"] = "data" })
test.rejects("DNA that gives no Ultra", "stage ultra", { ["dna/omegamon/result"] = "grani" })
test.rejects(
	"one pair with two results",
	"already fuse",
	{ ["dna/chaosmon/parents"] = { "metalgarurumon", "wargreymon" } }
)
test.rejects("a gap in the tiers", "expected 5", { ["stages/ultra/tier"] = 7 })

test.rejects("a slanting path", "row or its column", { ["map/path/2/y"] = 3 })
test.rejects("a path off the map", "off the map", { ["map/width"] = 7 })
test.rejects("a second path that misses the base", "to the base", { ["maps/gates/second_path/11/y"] = 3 })
test.rejects("a starter in the sea", "cell for towers", { ["maps/isles/starter_cell/y"] = 1 })
test.rejects("a tower cell off the map", "cell is off the map", { ["maps/isles/tower_cells/1/x"] = 19 })
test.rejects("a campaign out of order", "rising order", { ["campaigns/short/waves/3"] = 2 })
test.rejects("endless waves after an early end", "end the campaign on it", { ["campaigns/full/waves"] = { 1, 2 } })
test.rejects("a starter on the path", "off the path", { ["map/starter_cell/x"] = 3 })
test.rejects(
	"a gap in the waves",
	'"wave_101"',
	{ ["waves/wave_102"] = { groups = { { enemy = "koromon", count = 1 } } } }
)
test.rejects("a health curve out of order", "rising wave", { ["pacing/health/3/wave"] = 5 })
test.rejects("an endless mix with nothing to draw", "weight above 0", { ["endless/mixes/3/stages/ultra"] = 0 })

test.rejects("an unknown trigger", '"hit"', effect({ when = "hitt", op = "purge" }))
test.rejects("a trigger that never fires there", "never fires on species", effect({ when = "pulse", op = "purge" }))
test.rejects("a boost after the damage", "only when: strike", effect({ when = "hit", op = "boost", amount = 2 }))
test.rejects("an unknown stat", 'no stat "damge"', effect({ when = "passive", op = "mul", stat = "damge", amount = 2 }))
test.rejects("healing without a limit", "heal_limit", effect({ when = "attack", op = "restore", amount = 1 }))
