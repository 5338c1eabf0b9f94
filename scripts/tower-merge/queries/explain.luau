--!strict
-- Tells the editor's inspector where the numbers of a tower or an enemy come from.
local crowd = require("../rules/crowd")
local enemies = require("../rules/enemies")
local explain = require("@lib/effects/explain")
local game = require("@engine/game")
local growth = require("../rules/growth")
local record = require("@lib/effects/record")
local state = require("../rules/state")
local stats = require("../rules/stats")
local world = require("@engine/world")

type Entity = world.Entity

local TOWER_STATS = { "damage", "attacks_per_second", "range", "armor_pierce", "level_cap" }
local OPTIONS: explain.Options = { owners = { "species", "statuses" } }

local function of_tower(entity: Entity, tower: state.Tower): { explain.Stat }
	local army, found = stats.army.get(), {}
	for index, name in TOWER_STATS do
		found[index] = explain.stats(function(report)
			report(name, if name == "level_cap" then growth.level_cap(tower) else stats.work_out(army, entity, name))
		end, OPTIONS)[1]
	end
	return found
end

local function recruit_of(entity: Entity, enemy: state.Enemy): enemies.Recruit
	local recruit: enemies.Recruit =
		{ species = enemy.species, type = enemy.type, modifiers = enemy.modifiers, offspring = enemy.offspring }
	local boss = world.get(entity, state.Boss)
	if boss then
		local abilities = {}
		for index, ability in boss.abilities do
			abilities[index] = ability.id
		end
		recruit.boss = { rank = boss.rank, abilities = abilities, fatal = boss.fatal, id = boss.id }
	end
	return recruit
end

local function of_enemy(entity: Entity, enemy: state.Enemy): { explain.Stat }
	local walker = table.clone(crowd.walker(entity))
	return explain.stats(function(report)
		-- An enemy keeps the health that it entered with, which for a copy is a share of its parent's.
		local usual = enemies.full_health(recruit_of(entity, enemy), enemy.wave)
		report("max_health", record.set("max_health", usual, enemy.max_health, nil, nil, "explain.entered"))
		crowd.reassess(walker)
		report("speed", walker.pace * game.tick_rate())
		report("armor", walker.armor)
	end, OPTIONS)
end

local function stats_of(entity: Entity): { explain.Stat }
	local tower, enemy = world.get(entity, state.Tower), world.get(entity, state.Enemy)
	return if tower then of_tower(entity, tower) elseif enemy then of_enemy(entity, enemy) else {}
end

game.explain(stats_of :: any)

return stats_of
