--!strict
--!native
-- Which of the enemies in reach a tower attacks.
local damage = require("./damage")
local enemies = require("./enemies")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity
type Score = (entity: Entity, enemy: state.Enemy, tower: state.Tower) -> number

local ON_FOOT: space.Filter = table.freeze({ layers = enemies.GROUND })
local EVERYONE: space.Filter = table.freeze({ layers = enemies.GROUND + enemies.AIR })

-- The highest score is attacked. `first` needs none, because ties go to the enemy furthest along.
local SCORES: { [string]: Score? } = {
	last = function(_: Entity, enemy: state.Enemy): number
		return -enemy.distance
	end,
	strongest = function(_: Entity, enemy: state.Enemy): number
		return enemy.health
	end,
	weakest = function(_: Entity, enemy: state.Enemy): number
		return -enemy.health
	end,
	fastest = function(_: Entity, enemy: state.Enemy): number
		return math.abs(enemy.step)
	end,
	closest = function(entity: Entity, _: state.Enemy, tower: state.Tower): number
		local x, y = space.position(entity)
		return -((x - tower.x) * (x - tower.x) + (y - tower.y) * (y - tower.y))
	end,
	flying = function(entity: Entity): number
		return if enemies.traits(entity).flying then 1 else 0
	end,
}

local targeting = {}

--- The `space` filter for the enemies that a tower can hurt.
function targeting.filter(hits_flying: boolean): space.Filter
	return if hits_flying then EVERYONE else ON_FOOT
end

targeting.pick = rules.define(
	"pick_target",
	"The enemy that a tower attacks, out of those in reach (oldest first), or nil.",
	function(priority: string, tower: state.Tower, candidates: { Entity }): Entity?
		local score_of, rows = SCORES[priority], state.Enemy.rows
		local best: Entity?, best_score, furthest = nil, -math.huge, 0
		for _, entity in candidates do
			local enemy = rows[entity]
			local score = if score_of then score_of(entity, enemy, tower) else 0
			local better = score > best_score or (score == best_score and enemy.distance > furthest)
			if better and damage.exposed(entity, enemy) then
				best, best_score, furthest = entity, score, enemy.distance
			end
		end
		return best
	end
)

return table.freeze(targeting)
