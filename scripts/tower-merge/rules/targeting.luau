--!strict
--!native
-- Which of the enemies in reach a tower attacks.
local crowd = require("./crowd")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

local ON_FOOT: space.Filter = { layers = crowd.GROUND }
local EVERYONE: space.Filter = { layers = crowd.GROUND + crowd.AIR }

local function rare_score(priority: string, walker: crowd.Walker, tower: state.Tower): number
	if priority == "fastest" then
		return math.abs(walker.enemy.step)
	elseif priority == "flying" then
		return if walker.traits.flying then 1 else 0
	elseif priority == "last" then
		return walker.lane.length - walker.enemy.distance
	elseif priority == "closest" then
		local dx, dy = walker.x - tower.x, walker.y - tower.y
		return -(dx * dx + dy * dy)
	end
	return 0
end

-- The highest score is attacked. "first" needs none, because ties go to the enemy nearest the base. The usual priorities
-- are apart from the rest so that they are inlined.
local function score(priority: string, walker: crowd.Walker, enemy: state.Enemy, tower: state.Tower): number
	return if priority == "first"
		then 0
		elseif priority == "strongest" then enemy.health
		elseif priority == "weakest" then -enemy.health
		else rare_score(priority, walker, tower)
end

local targeting = {}

--- The `space` filter for the enemies that a tower can hurt.
function targeting.filter(hits_flying: boolean): space.Filter
	return if hits_flying then EVERYONE else ON_FOOT
end

targeting.pick = rules.define(
	"pick_target",
	"The enemy that a tower attacks, out of those in reach (oldest first), or nil.",
	function(priority: string, tower: state.Tower, candidates: { world.Entity }): world.Entity?
		local walkers = crowd.get().by_entity
		local best: world.Entity?, best_score, nearest = nil, -math.huge, math.huge
		for _, entity in candidates do
			local walker = walkers[entity]
			local enemy = walker.enemy
			local own, left = score(priority, walker, enemy, tower), walker.lane.length - enemy.distance
			local better = own > best_score or (own == best_score and left < nearest)
			if better and walker.targetable and enemy.health > 0 then
				best, best_score, nearest = entity, own, left
			end
		end
		return best
	end
)

return table.freeze(targeting)
