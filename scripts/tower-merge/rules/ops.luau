--!strict
--!native
-- The game's words for the effects system: its triggers, conditions, scopes and ops.
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local effects = require("@engine/effects")
local enemies = require("./enemies")
local happenings = require("./happenings")
local healing = require("./healing")
local marching = require("./marching")
local pacing = require("./pacing")
local random = require("@engine/random")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

type Entity = world.Entity
type Cast = effects.Cast

effects.trigger("passive", "Holds for as long as the tower stands.")
effects.trigger("attack", "The tower attacked.")
effects.trigger("strike", "A hit is about to land on the subject.")
effects.trigger("hit", "The subject survived the damage of an attack.")
effects.trigger("kill", "An enemy that the tower hurt has died.")
effects.trigger("second", "A second of a wave has passed.")
effects.trigger("use", "The boss uses the ability.")
effects.trigger("died", "The enemy has died.")
effects.trigger("mourn", "Another enemy has died nearby.")

local function position(entity: Entity): (number, number)
	local tower = state.Tower.rows[entity]
	if tower then
		return tower.x, tower.y
	end
	return space.position(entity)
end

local function amount(cast: Cast): number
	local effect = cast.effect
	if effect.amount then
		return effect.amount
	elseif effect.op == "status" then
		return content.statuses[effect.status].strength
	end
	local strength = if cast.status then cast.status.strength else 0
	return if effect.op == "mul" then 1 - strength else strength
end

effects.configure({
	effects_of = function(entity: Entity): { effects.Effect }
		local tower = state.Tower.rows[entity]
		return if tower then content.species[tower.species].effects else enemies.traits(entity).effects
	end,
	candidates = function(): { Entity }
		return world.ids(state.Tower)
	end,
	geometry = "square",
	position = position,
	amount = amount,
})

effects.scope("random_tower", function(): { Entity }
	local all = world.ids(state.Tower)
	return if #all > 0 then { random.pick(state.STREAM, all) } else all
end)

effects.scope("nearby_enemies", function(cast: Cast): { Entity }
	local centre = cast.subject or cast.source :: Entity
	local x, y = position(centre)
	local found = space.within(x, y, cast.effect.target.radius or 1)
	local own = table.find(found, centre)
	if own then
		table.remove(found, own)
	end
	return found
end)

-- These conditions ask about the enemy being hit, and fail when there is none.
local function about_subject(name: string, holds: (value: any, subject: crowd.Walker) -> boolean)
	effects.condition(name, function(value: any, cast: Cast): boolean
		local subject = cast.subject and crowd.find(cast.subject)
		return subject ~= nil and holds(value, subject)
	end)
end

about_subject("against", function(attribute: string, subject: crowd.Walker): boolean
	return subject.traits.attribute == attribute
end)

about_subject("flying", function(wanted: boolean, subject: crowd.Walker): boolean
	return subject.traits.flying == wanted
end)

about_subject("boss", function(wanted: boolean, subject: crowd.Walker): boolean
	return subject.traits.boss == wanted
end)

about_subject("suffering", function(status: string, subject: crowd.Walker): boolean
	return statuses.get(subject.entity, status) ~= nil
end)

-- These ops act on each target that is an enemy, and pass over towers.
local function on_enemies(name: string, doc: string, apply: (cast: Cast, walker: crowd.Walker) -> ())
	effects.op(name, doc, function(cast: Cast, targets: { Entity })
		for _, entity in targets do
			local walker = crowd.find(entity)
			if walker then
				apply(cast, walker)
			end
		end
	end)
end

effects.op("boost", "Multiplies the hit that is about to land.", function(cast: Cast)
	local hit: happenings.Hit = cast.data
	hit.boost *= cast.effect.amount
end)

effects.op("restore", "Adds lives to the healing meter.", function(cast: Cast)
	healing.restore(cast.source :: Entity, cast.effect.amount)
end)

on_enemies("execute", "Kills an enemy below a share of its health, unless it is a boss.", function(cast, walker)
	local enemy = walker.enemy
	if enemy.health < enemy.max_health * cast.effect.amount and not walker.traits.boss then
		damage.deal(walker, enemy.health, cast.source)
		happenings.enemy_executed.emit({ enemy = walker.entity, x = walker.x, y = walker.y })
	end
end)

on_enemies("purge", "Strips the speed and armour that modifiers give.", function(_, walker)
	if #walker.enemy.modifiers > 0 and not walker.enemy.purged then
		walker.enemy.purged = true
		crowd.reassess(walker)
		happenings.enemy_purged.emit({ enemy = walker.entity, x = walker.x, y = walker.y })
	end
end)

on_enemies("wound", "Takes a share of full health, whatever the armour and attribute.", function(cast, walker)
	local status: statuses.Status? = cast.status
	local limit, id = status and status.data or math.huge, status and status.id
	local dealt = damage.deal(walker, math.min(amount(cast) * walker.enemy.max_health, limit), cast.source)
	if dealt > 0 then
		happenings.enemy_wounded.emit({ enemy = walker.entity, x = walker.x, y = walker.y, damage = dealt, status = id })
	end
end)

on_enemies("mend", "Restores a share of full health.", function(cast, walker)
	local gain = damage.mend(walker, cast.effect.amount)
	if gain > 0 then
		happenings.enemy_mended.emit({ enemy = walker.entity, x = walker.x, y = walker.y, amount = gain })
	end
end)

on_enemies("shift", "Moves an enemy along the path, or back.", function(cast, walker)
	marching.shift(walker, cast.effect.amount)
end)

local minion_species = rules.define(
	"minion_species",
	"The species that a summoner calls: one of the wave's own stage, of the minions' type if there is one.",
	function(summoner: state.Enemy, kind: string): string
		local choices = enemies.of_stage(pacing.phase(summoner.wave).stage)
		for _, id in choices do
			if content.enemies[id].type == kind then
				return id
			end
		end
		return choices[1] or summoner.species
	end
)

on_enemies("summon", "Calls minions to an enemy's side.", function(cast, walker)
	local effect, enemy = cast.effect, walker.enemy
	local recruit: enemies.Recruit =
		{ species = minion_species(enemy, effect.type), type = effect.type, offspring = true, lane = enemy.lane }
	for _ = 1, random.between(state.STREAM, effect.least, math.max(effect.least, effect.most)) do
		enemies.spawn(recruit, enemy.distance)
	end
end)

on_enemies("split", "Leaves copies of an enemy that is not itself a copy.", function(cast, walker)
	local effect, enemy = cast.effect, walker.enemy
	local copy: enemies.Recruit =
		{ species = enemy.species, type = enemy.type, modifiers = enemy.modifiers, offspring = true, lane = enemy.lane }
	for _ = 1, if enemy.offspring then 0 else effect.count do
		enemies.spawn(copy, enemy.distance, enemy.max_health * effect.amount)
	end
end)

return table.freeze({ minion_species = minion_species })
