--!strict
-- How an enemy leaves the path: killed, or through to the base.
local content = require("../content")
local effects = require("@engine/effects")
local enemies = require("./enemies")
local field = require("./field")
local happenings = require("./happenings")
local pacing = require("./pacing")
local purse = require("./purse")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

local tuning = content.tuning
local base = field.route.length - 1e-9

local fates = {}

local kill_reward = rules.define(
	"kill_reward",
	"What killing an enemy pays.",
	function(enemy: state.Enemy, boss: state.Boss?): number
		local _, reward = pacing.rewards(enemy.wave)
		return if enemy.offspring then 0 elseif boss then reward * tuning.boss_kills else reward
	end
)

local leak_cost = rules.define(
	"leak_cost",
	"The lives lost when an enemy reaches the base.",
	function(_enemy: state.Enemy, boss: state.Boss?): number
		if boss then
			return if boss.fatal then state.run().lives else tuning.boss_leak_lives
		end
		return tuning.leak_lives
	end
)

local function fire_death_effects(entity: Entity, enemy: state.Enemy, x: number, y: number)
	for _, other in space.within(x, y, tuning.mourn_radius) do
		if other ~= entity then
			effects.run(enemies.traits(other).effects, "mourn", { source = other })
		end
	end
	effects.run(enemies.traits(entity).effects, "died", { source = entity })
	effects.fire("kill", enemy.claimants, { subject = entity })
end

local function kill(entity: Entity, enemy: state.Enemy)
	local boss = world.get(entity, state.Boss)
	local reward, killer = kill_reward(enemy, boss), enemy.last_hit and world.get(enemy.last_hit, state.Tower)
	local x, y = space.position(entity)
	purse.earn(reward)
	state.run().summary.kills += if enemy.offspring then 0 else 1
	if killer then
		killer.kills += 1
	end
	happenings.enemy_killed.emit({
		enemy = entity,
		species = enemy.species,
		x = x,
		y = y,
		reward = reward,
		boss = boss ~= nil,
		tower = enemy.last_hit,
	})
	fire_death_effects(entity, enemy, x, y)
	enemies.remove(entity)
end

local function leak(entity: Entity, enemy: state.Enemy)
	local run, boss = state.run(), world.get(entity, state.Boss)
	local lives = math.min(leak_cost(enemy, boss), run.lives)
	local x, y = space.position(entity)
	run.lives -= lives
	run.summary.leaks += 1
	happenings.enemy_leaked.emit({
		enemy = entity,
		species = enemy.species,
		x = x,
		y = y,
		lives = lives,
		boss = boss ~= nil,
	})
	enemies.remove(entity)
	if run.lives <= 0 then
		run.phase = "lost"
		happenings.run_lost.emit({ wave = run.wave, fatal = boss ~= nil and boss.fatal })
	end
end

local function anyone_leaving(): boolean
	for _, enemy in state.Enemy.rows do
		if enemy.health <= 0 or enemy.distance >= base then
			return true
		end
	end
	return false
end

--- Deaths, then leaks: an enemy killed on the doorstep costs nothing.
function fates.tick()
	if not anyone_leaving() then
		return
	end
	for entity, enemy in world.query(state.Enemy) do
		if enemy.health <= 0 then
			kill(entity, enemy)
		end
	end
	for entity, enemy in world.query(state.Enemy) do
		if enemy.distance >= base and state.run().phase ~= "lost" then
			leak(entity, enemy)
		end
	end
end

return table.freeze(fates)
