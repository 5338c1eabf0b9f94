--!strict
--!native
-- How an enemy leaves the path: killed, or through to the base.
local content = require("../content")
local course = require("./course")
local crowd = require("./crowd")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local marching = require("./marching")
local purse = require("./purse")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Walker = crowd.Walker

local tuning = content.tuning

local fates = {}

local kill_reward = rules.define(
	"kill_reward",
	"What killing an enemy pays.",
	function(enemy: state.Enemy, boss: state.Boss?): number
		local _, reward = course.rewards(enemy.wave)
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

local function has_arrived(walker: Walker): boolean
	return walker.enemy.distance >= walker.lane.length - 1e-9
end

local function note_depth(walker: Walker)
	local run = state.run()
	run.deepest = math.clamp(walker.enemy.distance / walker.lane.length, run.deepest, 1)
end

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
	note_depth(walker)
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
	note_depth(walker)
	happenings.enemy_leaked.emit({
		enemy = entity,
		species = enemy.species,
		x = walker.x,
		y = walker.y,
		lives = lives,
		boss = boss ~= nil,
	})
	if boss and boss.returns and run.lives > 0 then
		marching.shift(walker, -enemy.distance)
		happenings.boss_returned.emit({ enemy = entity, species = enemy.species, x = walker.x, y = walker.y })
	else
		crowd.dismiss(walker)
	end
	if run.lives <= 0 then
		local fatal = boss ~= nil and boss.fatal
		run.phase, run.breach = "lost", { species = enemy.species, fatal = fatal }
		happenings.run_lost.emit({ wave = run.wave, fatal = fatal })
	end
end

local function leaving(): { Walker }?
	local found: { Walker }? = nil
	for _, walker in crowd.get().walkers do
		if walker.enemy.health <= 0 or has_arrived(walker) then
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
		if world.alive(walker.entity) and has_arrived(walker) and state.run().phase ~= "lost" then
			leak(walker)
		end
	end
end

fates.kill_reward, fates.leak_cost = kill_reward, leak_cost

return table.freeze(fates)
