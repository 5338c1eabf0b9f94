--!strict
--!native
-- The enemies on the path, each with the numbers that every tick needs already worked out.
local atlas = require("./atlas")
local content = require("../content")
local field = require("./field")
local game = require("@engine/game")
local pacing = require("./pacing")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

type Entity = world.Entity

--- `speed` is in tiles a second. It and `armor` are before statuses.
export type Traits = {
	attribute: string,
	flying: boolean,
	boss: boolean,
	speed: number,
	armor: number,
	regeneration: number,
	control_time: number,
	effects: { content.Effect },
}

--- The numbers include statuses. `pace` and `regeneration` are for one tick, and `leg` is a hint at its place on the lane.
export type Walker = {
	entity: Entity,
	enemy: state.Enemy,
	traits: Traits,
	x: number,
	y: number,
	lane: atlas.Lane,
	leg: number,
	pace: number,
	armor: number,
	healing: number,
	regeneration: number,
	damage_taken: number,
	targetable: boolean,
}

--- `walkers` is by rising id. `occupied` has the bit of every stretch of the path that holds one, and maybe more.
export type Crowd = { walkers: { Walker }, by_entity: { [Entity]: Walker }, occupied: number }

local tuning = content.tuning
local tick_rate = game.tick_rate()

-- GROUND and AIR are the layers of enemies' bodies.
local crowd = { GROUND = 1, AIR = 2 }

local function add_modifier(traits: Traits, modifier: content.Modifier, purged: boolean)
	local speed = if purged then math.min(modifier.speed, 1) else modifier.speed
	traits.speed = record.mul("speed", traits.speed, speed, modifier, "speed")
	traits.armor = record.add("armor", traits.armor, if purged then 0 else modifier.armor, modifier, "armor")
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
		local build: { speed: number, armor: number } = rank or kind :: any
		local speed = record.base("speed", tuning.tiles_per_second, tuning, "tiles_per_second", "explain.base")
		speed = record.mul("speed", speed, haste, content.endless, "speed_per_wave", "explain.endless")
		local armor = record.base("armor", plating, content.endless, "armor_per_wave", "explain.endless")
		local traits: Traits = {
			attribute = species.attribute,
			flying = not rank and kind.flying,
			boss = rank ~= nil,
			speed = record.mul("speed", speed, build.speed, build, "speed"),
			armor = record.add("armor", armor, build.armor, build, "armor"),
			regeneration = if rank then 0 else kind.regeneration,
			control_time = if rank then tuning.boss_control_time else 1,
			effects = if rank then {} else table.clone(kind.effects),
		}
		for _, id in enemy.modifiers do
			add_modifier(traits, content.modifiers[id], enemy.purged)
		end
		local capped = math.min(traits.armor, tuning.armor_cap)
		traits.armor = record.set("armor", traits.armor, capped, tuning, "armor_cap", "explain.cap")
		return traits
	end
)

--- Works out a walker's numbers again, after its statuses have changed.
function crowd.refresh(walker: Walker)
	local entity, traits = walker.entity, walker.traits
	walker.pace = record.statuses("speed", traits.speed, entity) / tick_rate
	walker.armor = record.statuses("armor", traits.armor, entity)
	walker.healing = statuses.value(entity, "healing", 1)
	walker.regeneration = traits.regeneration / tick_rate
	walker.damage_taken = statuses.value(entity, "damage_taken", 1)
	walker.targetable = statuses.value(entity, "targetable", 1) > 0
end

--- Works out a walker's traits again, after its row has changed.
function crowd.reassess(walker: Walker)
	walker.traits = derive(walker.enemy, world.get(walker.entity, state.Boss))
	crowd.refresh(walker)
end

local function enlist(into: Crowd, entity: Entity, enemy: state.Enemy): Walker
	local x, y = space.position(entity)
	local walker: Walker = {
		entity = entity,
		enemy = enemy,
		traits = derive(enemy, world.get(entity, state.Boss)),
		x = x,
		y = y,
		lane = field.lane(enemy.lane),
		leg = 1,
		pace = 0,
		armor = 0,
		healing = 1,
		regeneration = 0,
		damage_taken = 1,
		targetable = true,
	}
	crowd.refresh(walker)
	table.insert(into.walkers, walker)
	into.by_entity[entity], into.occupied = walker, bit32.bnot(0)
	return walker
end

local cache = world.cache(function(): Crowd
	local built: Crowd = { walkers = {}, by_entity = {}, occupied = 0 }
	for entity, enemy in world.query(state.Enemy) do
		enlist(built, entity, enemy)
	end
	return built
end)

--- It notices an enemy that a mod has despawned by itself.
function crowd.get(): Crowd
	local kept = cache.get()
	if #kept.walkers == world.count(state.Enemy) then
		return kept
	end
	cache.clear()
	return cache.get()
end

--- An enemy's walker, or nil for anything else.
function crowd.find(entity: Entity): Walker?
	return cache.get().by_entity[entity]
end

--- The walker of an enemy that has its row and body. A new one joins the crowd.
function crowd.walker(entity: Entity): Walker
	local kept = cache.get()
	return kept.by_entity[entity] or enlist(kept, entity, world.need(entity, state.Enemy))
end

--- Takes an enemy out of the crowd and the world.
function crowd.dismiss(walker: Walker)
	local kept = cache.get()
	table.remove(kept.walkers, table.find(kept.walkers, kept.by_entity[walker.entity]))
	kept.by_entity[walker.entity] = nil
	world.despawn(walker.entity)
end

crowd.derive = derive

return table.freeze(crowd)
