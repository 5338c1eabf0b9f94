--!strict
-- Stages, level caps and prices. Nothing here reads the world, so bots and previews can ask too.
local catalog = require("@engine/content")
local content = require("../content")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local state = require("./state")

local tuning = content.tuning

local stages: { content.Stage } = {}
for _, id in catalog.ids("stages") do
	table.insert(stages, content.stages[id])
end
table.sort(stages, function(first: content.Stage, second: content.Stage): boolean
	return first.tier < second.tier
end)

local growth = { stages = stages }

function growth.stage_of(species: string): content.Stage
	return content.stages[content.species[species].stage]
end

--- The higher of two Origins.
function growth.better_origin(first: string, second: string): string
	return if content.stages[second].tier > content.stages[first].tier then second else first
end

growth.level_cap = rules.define(
	"level_cap",
	"The highest level that can be bought for a tower.",
	function(tower: state.Growth): number
		local stage = growth.stage_of(tower.species)
		local climbed = stage.tier - content.stages[tower.origin].tier
		local from_dp, from_origin = tower.dp * stage.levels_per_dp, climbed * tuning.levels_per_origin_stage
		local cap = record.base("level_cap", stage.base_max_level, stage, "base_max_level")
		cap = record.add("level_cap", cap, from_dp, stage, "levels_per_dp", "explain.dp", tower.dp)
		return record.add("level_cap", cap, from_origin, tuning, "levels_per_origin_stage", "explain.origin")
	end
)

growth.ready_level = rules.define(
	"ready_level",
	"The level that a tower needs to digivolve or fuse.",
	function(tower: state.Growth): number
		return growth.stage_of(tower.species).base_max_level
	end
)

growth.stage_limit = rules.define(
	"stage_limit",
	"The highest stage that a tower's Origin lets it digivolve to.",
	function(tower: state.Growth): content.Stage
		local tier = content.stages[tower.origin].tier + tuning.origin_reach
		return stages[math.min(tier + 1, #stages)]
	end
)

growth.level_price = rules.define(
	"level_price",
	"The price of going from one level to a higher one.",
	function(from: number, to: number): number
		return tuning.level_price * (to * (to - 1) - from * (from - 1)) // 2
	end
)

growth.sell_value = rules.define("sell_value", "What selling a tower pays.", function(tower: state.Tower): number
	return math.floor(tower.invested * tuning.sell_share)
end)

return table.freeze(growth)
