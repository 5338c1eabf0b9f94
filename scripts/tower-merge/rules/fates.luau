--!strict
--!native
-- How an enemy leaves the path: killed, or through to the base.
local content = require("../content")
local crowd = require("./crowd")
local effects = require("@engine/effects")
local field = require("./field")
local happenings = require("./happenings")
local pacing = require("./pacing")
local purse = require("./purse")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Walker = crowd.Walker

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

local function fire(walker: Walker, when: string)
	if walker.traits.effects[1] then
		effects.run(walker.traits.effects, when, { source = walker.entity })
	end
end

local function fire_death_effects(walker: Walker)
	local walkers = crowd.get().by_entity
	for _, other in space.within(walker.x, walker.y, tuning.mourn_radius) do
		if other ~= walker.entity then
			fire(walkers[other], "mourn")
		end
	end
	fire(walker, "died")
	if walker.enemy.claimants[1] then
		effects.fire("kill", walker.enemy.claimants, { subject = walker.entity })
	end
end

local function kill(walker: Walker)
	local entity, enemy = walker.entity, walker.enemy
	local boss = world.get(entity, state.Boss)
	local reward, killer = kill_reward(enemy, boss), enemy.last_hit and world.get(enemy.last_hit, state.Tower)
	purse.earn(reward)
	state.run().summary.kills += if enemy.offspring then 0 else 1
	if killer then
		killer.kills += 1
	end
	happenings.enemy_killed.emit({
		enemy = entity,
		species = enemy.species,
		x = walker.x,
		y = walker.y,
		reward = reward,
		boss = boss ~= nil,
		tower = enemy.last_hit,
	})
	fire_death_effects(walker)
	crowd.dismiss(walker)
end

local function leak(walker: Walker)
	local entity, enemy = walker.entity, walker.enemy
	local run, boss = state.run(), world.get(entity, state.Boss)
	local lives = math.min(leak_cost(enemy, boss), run.lives)
	run.lives -= lives
	run.summary.leaks += 1
	happenings.enemy_leaked.emit({
		enemy = entity,
		species = enemy.species,
		x = walker.x,
		y = walker.y,
		lives = lives,
		boss = boss ~= nil,
	})
	crowd.dismiss(walker)
	if run.lives <= 0 then
		run.phase = "lost"
		happenings.run_lost.emit({ wave = run.wave, fatal = boss ~= nil and boss.fatal })
	end
end

local function leaving(): { Walker }?
	local found: { Walker }? = nil
	for _, walker in crowd.get().walkers do
		local enemy = walker.enemy
		if enemy.health <= 0 or enemy.distance >= base then
			local list = found or {}
			table.insert(list, walker)
			found = list
		end
	end
	return found
end

--- Deaths, then leaks: an enemy killed on the doorstep costs nothing.
function fates.tick()
	local walkers = leaving()
	if not walkers then
		return
	end
	for _, walker in walkers do
		if walker.enemy.health <= 0 and world.alive(walker.entity) then
			kill(walker)
		end
	end
	for _, walker in walkers do
		if world.alive(walker.entity) and walker.enemy.distance >= base and state.run().phase ~= "lost" then
			leak(walker)
		end
	end
end

fates.kill_reward, fates.leak_cost = kill_reward, leak_cost

return table.freeze(fates)
