--!strict
-- DNA digivolution: two named species become one Ultra.
local catalog = require("@engine/content")
local commands = require("@engine/commands")
local content = require("../content")
local growth = require("./growth")
local happenings = require("./happenings")
local purse = require("./purse")
local rules = require("@engine/rules")
local state = require("./state")
local stats = require("./stats")
local text = require("@lib/text")
local towers = require("./towers")
local world = require("@engine/world")

export type Preview = {
	refusal: string?,
	species: string,
	fee: number,
	dp: number,
	origin: string,
	level_cap: number,
	--- Of both parents together.
	dps_before: number,
	dps_after: number,
}

local recipes: { content.Dna } = {}
for _, id in catalog.ids("dna") do
	table.insert(recipes, content.dna[id])
end

local fusion = { recipes = recipes }

fusion.result = rules.define(
	"dna_result",
	"What two towers would fuse into, or nil if they are no DNA pair.",
	function(tower: state.Growth, partner: state.Growth): state.Growth?
		for _, recipe in recipes do
			local side = table.find(recipe.parents, tower.species)
			if side and recipe.parents[3 - side] == partner.species then
				local origin = growth.better_origin(tower.origin, partner.origin)
				return { species = recipe.result, level = 1, dp = math.max(tower.dp, partner.dp), origin = origin }
			end
		end
		return nil
	end
)

local fee = rules.define("dna_fee", "The price of fusing into a species.", function(_result: string): number
	return content.tuning.dna_fee
end)

local unready = rules.define(
	"dna_refusal",
	"Why a tower is not yet fit to be a DNA parent, or nil if it is.",
	function(parent: state.Growth): string?
		local level = growth.ready_level(parent)
		if parent.level < level then
			return text("refuse.level", { name = content.species[parent.species].name, level = level })
		end
		return nil
	end
)

--- Nil unless the two are a DNA pair.
function fusion.preview(tower: state.Growth, partner: state.Growth): Preview?
	local result = fusion.result(tower, partner)
	if not result then
		return nil
	end
	return {
		refusal = unready(tower) or unready(partner) or purse.shortfall(fee(result.species)),
		species = result.species,
		fee = fee(result.species),
		dp = result.dp,
		origin = result.origin,
		level_cap = growth.level_cap(result),
		dps_before = stats.bare(tower).dps + stats.bare(partner).dps,
		dps_after = stats.bare(result).dps,
	}
end

type Fuse = { tower: world.Entity, partner: world.Entity }

local function preview_of(args: Fuse): Preview?
	return fusion.preview(world.need(args.tower, state.Tower), world.need(args.partner, state.Tower))
end

commands.define("fuse", {
	doc = "Fuses a DNA pair. The result takes the place of `tower`.",
	args = { tower = "integer", partner = "integer" },
	check = function(args: Fuse): string?
		local refusal = towers.unavailable(args.tower, args.partner)
		if refusal or args.tower == args.partner then
			return refusal or text("refuse.same_tower")
		end
		local preview = preview_of(args)
		return if preview then preview.refusal else text("refuse.no_dna")
	end,
	apply = function(args: Fuse)
		local tower, partner = world.need(args.tower, state.Tower), world.need(args.partner, state.Tower)
		local preview = assert(preview_of(args), "these towers are no DNA pair")
		local from = tower.species
		purse.invest(tower, preview.fee)
		tower.invested += partner.invested
		tower.kills += partner.kills
		tower.damage += partner.damage
		tower.dp, tower.origin = preview.dp, preview.origin
		towers.become(args.tower, preview.species)
		towers.remove(args.partner)
		happenings.towers_fused.emit({
			tower = args.tower,
			species = tower.species,
			x = tower.x,
			y = tower.y,
			from = from,
			other = partner.species,
			other_x = partner.x,
			other_y = partner.y,
		})
	end,
})

fusion.fee, fusion.unready = fee, unready

return table.freeze(fusion)
