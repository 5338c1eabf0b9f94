--!strict
-- What an enemy is: its health on entry, and the traits that follow from its type, rank, modifiers and wave.
local catalog = require("@engine/content")
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local happenings = require("./happenings")
local pacing = require("./pacing")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

export type Leader = { rank: string, abilities: { string }, fatal: boolean? }

--- An enemy that has yet to enter. Without a type or `boss`, it takes its species' type.
export type Recruit = { species: string, type: string?, modifiers: { string }?, boss: Leader?, offspring: boolean? }

--- `speed` is in tiles a second. It and `armor` are before statuses.
export type Traits = {
	attribute: string,
	flying: boolean,
	boss: boolean,
	speed: number,
	armor: number,
	regeneration: number,
	control_time: number,
	effects: { effects.Effect },
}

local tuning = content.tuning

-- GROUND and AIR are the layers of enemies' bodies.
local enemies = { GROUND = 1, AIR = 2 }

--- The enemies of a stage that chance may pick.
function enemies.of_stage(stage: string): { string }
	local found = {}
	for _, id in catalog.ids("enemies") do
		if content.enemies[id].stage == stage and not content.enemies[id].unique then
			table.insert(found, id)
		end
	end
	return found
end

enemies.full_health = rules.define(
	"enemy_health",
	"The health with which an enemy enters in a wave.",
	function(recruit: Recruit, wave: number): number
		local health, species = pacing.health(wave), content.enemies[recruit.species]
		if recruit.boss then
			return health * content.boss_ranks[recruit.boss.rank].health
		end
		health *= content.enemy_types[recruit.type or species.type].health
		for _, id in recruit.modifiers or {} :: { string } do
			health *= content.modifiers[id].health
		end
		local ahead = content.stages[species.stage].tier > content.stages[pacing.phase(wave).stage].tier
		return if ahead then health * content.pacing.ahead_health else health
	end
)

local function add_modifier(traits: Traits, modifier: content.Modifier, purged: boolean)
	traits.speed *= if purged then math.min(modifier.speed, 1) else modifier.speed
	traits.armor += if purged then 0 else modifier.armor
	traits.control_time *= modifier.control_time
	table.move(modifier.effects, 1, #modifier.effects, #traits.effects + 1, traits.effects)
end

local derive = rules.define(
	"enemy_traits",
	"An enemy's lasting traits. The answer is kept until it is purged, so it must not depend on the moment.",
	function(enemy: state.Enemy, boss: state.Boss?): Traits
		local species = content.enemies[enemy.species]
		local kind = content.enemy_types[enemy.type or species.type]
		local rank = if boss then content.boss_ranks[boss.rank] else nil
		local haste, plating = pacing.scaling(enemy.wave)
		local traits: Traits = {
			attribute = species.attribute,
			flying = not rank and kind.flying,
			boss = rank ~= nil,
			speed = tuning.tiles_per_second * haste * (if rank then rank.speed else kind.speed),
			armor = plating + (if rank then rank.armor else kind.armor),
			regeneration = if rank then 0 else kind.regeneration,
			control_time = if rank then tuning.boss_control_time else 1,
			effects = if rank then {} else table.clone(kind.effects),
		}
		for _, id in enemy.modifiers do
			add_modifier(traits, content.modifiers[id], enemy.purged)
		end
		traits.armor = math.min(traits.armor, tuning.armor_cap)
		return traits
	end
)

--- The traits worked out so far, for hot loops. `traits` fills in what is missing.
enemies.known = world.cache(function(): { [world.Entity]: Traits? }
	return {}
end)

function enemies.traits(entity: world.Entity): Traits
	local known = enemies.known.get()
	local traits = known[entity] or derive(world.need(entity, state.Enemy), world.get(entity, state.Boss))
	known[entity] = traits
	return traits
end

--- The share of a hit that an enemy stops now.
function enemies.armor(entity: world.Entity): number
	return statuses.value(entity, "armor", enemies.traits(entity).armor)
end

local function crown(entity: world.Entity, leader: Leader)
	local abilities = {}
	for _, id in leader.abilities do
		table.insert(abilities, { id = id, ready = world.tick() + content.abilities[id].cooldown_ticks })
	end
	world.set(entity, state.Boss, { rank = leader.rank, fatal = leader.fatal == true, abilities = abilities })
end

--- Puts an enemy of the current wave on the path: at the spawn and with its usual health, unless told otherwise.
function enemies.spawn(recruit: Recruit, distance: number?, health: number?): world.Entity
	local entity, wave = world.spawn(), state.run().wave
	local full = health or enemies.full_health(recruit, wave)
	local enemy = world.set(entity, state.Enemy, {
		species = recruit.species,
		type = if recruit.boss then nil else recruit.type or content.enemies[recruit.species].type,
		modifiers = table.clone(recruit.modifiers or {} :: { string }),
		wave = wave,
		health = full,
		max_health = full,
		distance = distance or 0,
		offspring = recruit.offspring == true,
	})
	if recruit.boss then
		crown(entity, recruit.boss)
	end
	local x, y = field.point(enemy.distance)
	space.add(entity, { x = x, y = y, layers = if enemies.traits(entity).flying then enemies.AIR else enemies.GROUND })
	happenings.enemy_entered.emit({
		enemy = entity,
		species = enemy.species,
		type = enemy.type,
		modifiers = table.clone(enemy.modifiers),
		boss = recruit.boss ~= nil,
		offspring = enemy.offspring,
		x = x,
		y = y,
	})
	return entity
end

--- Has an enemy's traits worked out again when they are next needed.
function enemies.forget(entity: world.Entity)
	enemies.known.get()[entity] = nil
end

function enemies.remove(entity: world.Entity)
	enemies.forget(entity)
	world.despawn(entity)
end

return table.freeze(enemies)
