--!strict
-- Tells the editor's inspector where the numbers of a tower or an enemy come from.
local content = require("../content")
local effects = require("@engine/effects")
local enemies = require("../rules/enemies")
local game = require("@engine/game")
local growth = require("../rules/growth")
local pacing = require("../rules/pacing")
local state = require("../rules/state")
local stats = require("../rules/stats")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

type Entity = world.Entity

local tuning = content.tuning

local function part(label: string, op: string, amount: number, entry: unknown, field: string): game.Part
	return { label = label, op = op, amount = amount, entry = entry, field = field }
end

local function add_contributions(parts: { game.Part }, label: string, contributions: { effects.Contribution })
	for _, each in contributions do
		if each.applied then
			local tower = each.source and world.get(each.source, state.Tower)
			local name = if tower then `{label} of {content.species[tower.species].name}` else label
			table.insert(parts, part(name, each.op, each.amount, each.effect, "op"))
		end
	end
end

local function tower_stat(entity: Entity, name: string, value: number, parts: { game.Part }): game.Stat
	add_contributions(parts, "effect", effects.explain(stats.army.get().sheet, entity, name))
	add_contributions(parts, "status", statuses.explain(entity, name))
	return { name = name, value = value, parts = parts }
end

local function level_cap(tower: state.Tower): game.Stat
	local stage = growth.stage_of(tower.species)
	local climbed = stage.tier - content.stages[tower.origin].tier
	local parts = {
		part(stage.name, "base", stage.base_max_level, stage, "base_max_level"),
		part(`DP {tower.dp}`, "add", tower.dp * stage.levels_per_dp, stage, "levels_per_dp"),
		part("Origin", "add", climbed * tuning.levels_per_origin_stage, tuning, "levels_per_origin_stage"),
	}
	return { name = "level_cap", value = growth.level_cap(tower), parts = parts }
end

local function tower_stats(entity: Entity, tower: state.Tower): { game.Stat }
	local species, now, level = content.species[tower.species], stats.of(entity), `level {tower.level}`
	return {
		tower_stat(entity, "damage", now.damage, {
			part(species.name, "base", species.damage, species, "damage"),
			part(level, "mul", 1 + tuning.damage_per_level * tower.level, tuning, "damage_per_level"),
			part(`DP {tower.dp}`, "mul", stats.dp_bonus(tower), growth.stage_of(tower.species), "damage_per_dp"),
		}),
		tower_stat(entity, "attacks_per_second", now.attacks_per_second, {
			part(species.name, "base", species.attacks_per_second, species, "attacks_per_second"),
			part(level, "mul", 1 + tuning.speed_per_level * tower.level, tuning, "speed_per_level"),
		}),
		tower_stat(entity, "range", now.range, { part(species.name, "base", species.range, species, "range") }),
		tower_stat(entity, "armor_pierce", now.armor_pierce, {}),
		level_cap(tower),
	}
end

-- The type or rank of an enemy and its modifiers, each of which has a `speed`, a `health` and an `armor`.
local function layers(entity: Entity, enemy: state.Enemy, name: string, op: string, parts: { game.Part })
	local boss = world.get(entity, state.Boss)
	local entries: { any } = { if boss then content.boss_ranks[boss.rank] else content.enemy_types[enemy.type or ""] }
	for _, id in enemy.modifiers do
		local modifier = content.modifiers[id]
		local stripped = enemy.purged and (name == "armor" or (name == "speed" and modifier.speed > 1))
		if not stripped then
			table.insert(entries, modifier)
		end
	end
	for _, entry in entries do
		table.insert(parts, part(entry.name, op, entry[name], entry, name))
	end
	add_contributions(parts, "status", statuses.explain(entity, name))
end

local function health(entity: Entity, enemy: state.Enemy): game.Stat
	local parts = { part(`wave {enemy.wave}`, "base", pacing.health(enemy.wave), content.pacing, "health") }
	layers(entity, enemy, "health", "mul", parts)
	local rest = enemy.max_health
	for _, each in parts do
		rest /= each.amount
	end
	if math.abs(rest - 1) > 1e-9 then
		local label = if enemy.offspring then "copy" else "stage ahead of the phase"
		table.insert(parts, part(label, "mul", rest, content.pacing, "ahead_health"))
	end
	return { name = "max_health", value = enemy.max_health, parts = parts }
end

local function enemy_stats(entity: Entity, enemy: state.Enemy): { game.Stat }
	local haste, plating = pacing.scaling(enemy.wave)
	local speed = {
		part("standard", "base", tuning.tiles_per_second, tuning, "tiles_per_second"),
		part("endless", "mul", haste, content.endless, "speed_per_wave"),
	}
	local armor = { part("endless", "base", plating, content.endless, "armor_per_wave") }
	layers(entity, enemy, "speed", "mul", speed)
	layers(entity, enemy, "armor", "add", armor)
	return {
		health(entity, enemy),
		{ name = "speed", value = statuses.value(entity, "speed", enemies.traits(entity).speed), parts = speed },
		{ name = "armor", value = enemies.armor(entity), parts = armor },
	}
end

local function explain(entity: Entity): { game.Stat }
	local tower, enemy = world.get(entity, state.Tower), world.get(entity, state.Enemy)
	return if tower then tower_stats(entity, tower) elseif enemy then enemy_stats(entity, enemy) else {}
end

game.explain(explain)

return explain
