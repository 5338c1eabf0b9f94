--!strict
-- One tower absorbs another, for DP and the better Origin.
local commands = require("@engine/commands")
local content = require("../content")
local growth = require("./growth")
local happenings = require("./happenings")
local rules = require("@engine/rules")
local state = require("./state")
local text = require("@lib/text")
local towers = require("./towers")
local world = require("@engine/world")

local merging = {}

merging.refusal = rules.define(
	"merge_refusal",
	"Why one tower cannot absorb another, or nil if it can.",
	function(tower: state.Growth, sacrifice: state.Growth): string?
		local stage, other_stage = growth.stage_of(tower.species), growth.stage_of(sacrifice.species)
		if stage ~= other_stage then
			return text("refuse.merge_stage", { first = stage.name, second = other_stage.name })
		elseif not stage.can_merge then
			return text("refuse.merge_never", { stage = stage.name })
		end
		local first = content.attributes[content.species[tower.species].attribute]
		local second = content.attributes[content.species[sacrifice.species].attribute]
		if first ~= second and not first.wild and not second.wild then
			return text("refuse.merge_attribute", { first = first.name, second = second.name })
		end
		return nil
	end
)

local merged_dp = rules.define(
	"merge_dp",
	"The DP of a tower once it has absorbed another.",
	function(tower: state.Growth, sacrifice: state.Growth): number
		return math.max(tower.dp, sacrifice.dp) + content.tuning.dp_per_merge
	end
)

local merged_origin = rules.define(
	"merge_origin",
	"The Origin of a tower once it has absorbed another.",
	function(tower: state.Growth, sacrifice: state.Growth): string
		return growth.better_origin(tower.origin, sacrifice.origin)
	end
)

--- What a tower would be after absorbing another.
function merging.result(tower: state.Growth, sacrifice: state.Growth): state.Growth
	return {
		species = tower.species,
		level = tower.level,
		dp = merged_dp(tower, sacrifice),
		origin = merged_origin(tower, sacrifice),
	}
end

type Merge = { tower: world.Entity, sacrifice: world.Entity }

commands.define("merge", {
	doc = "A tower absorbs another of its stage and attribute. What was paid for the sacrifice is lost.",
	args = { tower = "integer", sacrifice = "integer" },
	check = function(args: Merge): string?
		if args.tower == args.sacrifice then
			return text("refuse.same_tower")
		end
		return towers.unavailable(args.tower, args.sacrifice)
			or merging.refusal(world.need(args.tower, state.Tower), world.need(args.sacrifice, state.Tower))
	end,
	apply = function(args: Merge)
		local tower, sacrifice = world.need(args.tower, state.Tower), world.need(args.sacrifice, state.Tower)
		local result = merging.result(tower, sacrifice)
		tower.dp, tower.origin = result.dp, result.origin
		towers.remove(args.sacrifice)
		happenings.towers_merged.emit({
			tower = args.tower,
			species = tower.species,
			x = tower.x,
			y = tower.y,
			dp = tower.dp,
			other = sacrifice.species,
			other_x = sacrifice.x,
			other_y = sacrifice.y,
		})
	end,
})

merging.dp, merging.origin = merged_dp, merged_origin

return table.freeze(merging)
