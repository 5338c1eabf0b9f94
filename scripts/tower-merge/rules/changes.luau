--!strict
-- The changes that a mod may make to a run. Each checks what it is given, and keeps the army and the crowd up to date.
-- `api.luau` has their contracts.
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local enemies = require("./enemies")
local field = require("./field")
local happenings = require("./happenings")
local marching = require("./marching")
local state = require("./state")
local stats = require("./stats")
local statuses = require("@engine/statuses")
local towers = require("./towers")
local world = require("@engine/world")

type Entity = world.Entity

export type Affliction = { strength: number?, ticks: number?, source: Entity? }

local changes = {}

-- The errors of these two point at the mod's own line.
local function expect(holds: unknown, message: string)
	if not holds then
		error(message, 3)
	end
end

local function walker_of(entity: Entity): crowd.Walker
	return crowd.get().by_entity[entity] or error(`the entity {entity} is not an enemy`, 3)
end

function changes.spend(amount: number)
	local run = state.run()
	expect(amount >= 0 and amount <= run.digibytes, `{amount} DigiBytes cannot be spent out of {run.digibytes}`)
	run.digibytes -= amount
	state.tally().spent += amount
end

function changes.grant_lives(lives: number)
	local run = state.run()
	local gained = math.min(lives, content.tuning.lives - run.lives)
	if gained > 0 and run.phase ~= "lost" then
		run.lives += gained
		happenings.life_gained.emit({ lives = gained })
	end
end

function changes.place_tower(species: string, x: number, y: number, upbringing: towers.Upbringing?): Entity
	expect(content.species[species], `there is no species "{species}"`)
	expect(field.is_cell(x, y) and not field.tower_at(x, y), `({x}, {y}) is not an empty cell`)
	return towers.place(species, x, y, upbringing)
end

function changes.train_tower(entity: Entity, upbringing: towers.Upbringing)
	local tower = world.need(entity, state.Tower)
	local origin = upbringing.origin or tower.origin
	expect(content.stages[origin], `there is no stage "{origin}"`)
	tower.level, tower.dp, tower.origin = upbringing.level or tower.level, upbringing.dp or tower.dp, origin
	stats.army.clear()
end

function changes.transform_tower(entity: Entity, species: string)
	expect(content.species[species], `there is no species "{species}"`)
	towers.become(entity, species)
end

function changes.remove_tower(entity: Entity)
	expect(world.get(entity, state.Tower), `the entity {entity} is not a tower`)
	towers.remove(entity)
end

function changes.spawn_enemy(recruit: enemies.Recruit, distance: number?, health: number?): Entity
	expect(content.enemies[recruit.species], `there is no enemy "{recruit.species}"`)
	return enemies.spawn(recruit, distance, health)
end

function changes.hurt(entity: Entity, amount: number, tower: Entity?): number
	expect(amount >= 0, `damage cannot be {amount}`)
	local walker = walker_of(entity)
	local dealt = damage.deal(walker, amount, tower)
	if dealt > 0 then
		happenings.enemy_wounded.emit({ enemy = entity, x = walker.x, y = walker.y, damage = dealt })
	end
	return dealt
end

function changes.mend(entity: Entity, share: number): number
	expect(share >= 0, `a share of health cannot be {share}`)
	local walker = walker_of(entity)
	local gain = damage.mend(walker, share)
	if gain > 0 then
		happenings.enemy_mended.emit({ enemy = entity, x = walker.x, y = walker.y, amount = gain })
	end
	return gain
end

function changes.shift(entity: Entity, tiles: number)
	marching.shift(walker_of(entity), tiles)
end

function changes.afflict(holder: Entity, id: string, affliction: Affliction?): boolean
	expect(content.statuses[id], `there is no status "{id}"`)
	local given: Affliction = affliction or {}
	local strength = given.strength or content.statuses[id].strength
	return statuses.apply(holder, id, { strength = strength, ticks = given.ticks, source = given.source })
end

function changes.refresh()
	stats.army.clear()
	for _, walker in crowd.get().walkers do
		crowd.reassess(walker)
	end
end

return table.freeze(changes)
