--!strict
-- Digivolving: which paths a tower's DP opens, and taking one.
local commands = require("@engine/commands")
local content = require("../content")
local growth = require("./growth")
local happenings = require("./happenings")
local purse = require("./purse")
local rules = require("@engine/rules")
local state = require("./state")
local text = require("@lib/text")
local towers = require("./towers")
local world = require("@engine/world")

local evolution = {}

evolution.offers = rules.define(
	"evolution_offers",
	"The species on offer at a DP: every window that holds it, or else the highest that it has outgrown.",
	function(species: string, dp: number): { string }
		local inside: { string }, outgrown: { string }, highest = {}, {}, -1
		for _, path in content.species[species].paths do
			if path.min_dp <= dp and dp <= (path.max_dp or math.huge) then
				table.insert(inside, path.to)
			elseif path.min_dp <= dp and path.min_dp > highest then
				outgrown, highest = { path.to }, path.min_dp
			elseif path.min_dp == highest then
				table.insert(outgrown, path.to)
			end
		end
		return if #inside > 0 then inside else outgrown
	end
)

evolution.fee = rules.define("digivolve_fee", "The price of digivolving a tower.", function(tower: state.Growth): number
	return growth.stage_of(tower.species).digivolve_fee or 0
end)

local function lowest_dp(species: content.Species): number
	local lowest = math.huge
	for _, path in species.paths do
		lowest = math.min(lowest, path.min_dp)
	end
	return lowest
end

evolution.refusal = rules.define(
	"digivolve_refusal",
	"Why a tower cannot digivolve, its fee apart, or nil if it can.",
	function(tower: state.Growth): string?
		local species, limit = content.species[tower.species], growth.stage_limit(tower)
		if #species.paths == 0 then
			return text("refuse.no_path", { name = species.name })
		elseif growth.stage_of(tower.species).tier >= limit.tier then
			return text("refuse.origin", { origin = content.stages[tower.origin].name, limit = limit.name })
		elseif #evolution.offers(tower.species, tower.dp) == 0 then
			return text("refuse.dp", { name = species.name, dp = lowest_dp(species) })
		elseif tower.level < growth.ready_level(tower) then
			return text("refuse.level", { name = species.name, level = growth.ready_level(tower) })
		end
		return nil
	end
)

type Choice = { tower: world.Entity, to: string }

local function choice_refusal(tower: state.Tower, to: string): string?
	local refusal = evolution.refusal(tower)
	if not refusal and not table.find(evolution.offers(tower.species, tower.dp), to) then
		return text("refuse.not_offered", { dp = tower.dp })
	end
	return refusal or purse.shortfall(evolution.fee(tower))
end

commands.define("digivolve", {
	doc = "Takes one of the evolution paths on offer. The level starts again from 1.",
	args = { tower = "integer", to = "string" },
	check = function(args: Choice): string?
		return towers.unavailable(args.tower) or choice_refusal(world.need(args.tower, state.Tower), args.to)
	end,
	apply = function(args: Choice)
		local tower = world.need(args.tower, state.Tower)
		local from = tower.species
		purse.invest(tower, evolution.fee(tower))
		towers.become(args.tower, args.to)
		happenings.tower_digivolved.emit({
			tower = args.tower,
			species = args.to,
			x = tower.x,
			y = tower.y,
			from = from,
		})
	end,
})

return table.freeze(evolution)
