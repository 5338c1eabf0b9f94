--!strict
--!native
-- Bringing enemies onto the path.
local catalog = require("@engine/content")
local content = require("../content")
local course = require("./course")
local crowd = require("./crowd")
local field = require("./field")
local happenings = require("./happenings")
local pacing = require("./pacing")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

--- `id` names the boss of a listed wave.
export type Leader = { rank: string, abilities: { string }, fatal: boolean?, returns: boolean?, id: string? }

--- An enemy that has yet to enter. Without a type or `boss`, it takes its species' type, and without a lane the first.
export type Recruit = {
	species: string,
	type: string?,
	modifiers: { string }?,
	boss: Leader?,
	offspring: boolean?,
	lane: number?,
}

local enemies = {}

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

local function toughened(health: number, entry: { read health: number }): number
	return record.mul("max_health", health, entry.health, entry, "health")
end

enemies.full_health = rules.define(
	"enemy_health",
	"The health with which an enemy enters in a wave.",
	function(recruit: Recruit, wave: number): number
		local species = content.enemies[recruit.species]
		local health = record.base("max_health", pacing.health(wave), content.pacing, "health", "explain.wave", wave)
		local leader, listed = recruit.boss, pacing.listed(wave)
		health = course.toughen(health, wave)
		if leader then
			return toughened(health, content.boss_ranks[leader.rank])
		elseif listed then
			health = record.mul("max_health", health, listed.health, listed, "health", "explain.line_up")
		end
		health = toughened(health, content.enemy_types[recruit.type or species.type])
		for _, id in recruit.modifiers or {} :: { string } do
			health = toughened(health, content.modifiers[id])
		end
		local ahead = content.stages[species.stage].tier > content.stages[pacing.phase(wave).stage].tier
		local lead = if ahead then content.pacing.ahead_health else 1
		return record.mul("max_health", health, lead, content.pacing, "ahead_health", "explain.ahead")
	end
)

function enemies.traits(entity: world.Entity): crowd.Traits
	return crowd.walker(entity).traits
end

--- The share of a hit that an enemy stops now.
function enemies.armor(entity: world.Entity): number
	return crowd.walker(entity).armor
end

local function crown(entity: world.Entity, leader: Leader)
	local abilities = {}
	for _, id in leader.abilities do
		table.insert(abilities, { id = id, ready = world.tick() + content.abilities[id].cooldown_ticks })
	end
	world.set(entity, state.Boss, {
		rank = leader.rank,
		id = leader.id,
		fatal = leader.fatal == true,
		returns = leader.returns == true,
		abilities = abilities,
	})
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
		lane = recruit.lane or 1,
		distance = distance or 0,
		offspring = recruit.offspring == true,
	})
	if recruit.boss then
		crown(entity, recruit.boss)
	end
	local x, y = field.point(enemy.distance, enemy.lane)
	space.add(entity, { x = x, y = y, layers = crowd.GROUND })
	if crowd.walker(entity).traits.flying then
		space.set(entity, "layers", crowd.AIR)
	end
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

return table.freeze(enemies)
