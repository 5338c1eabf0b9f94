--!strict
-- A tower's numbers: from its species and level, then its neighbours' auras, then its statuses.
local atlas = require("./atlas")
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local game = require("@engine/game")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local state = require("./state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

export type Stats = {
	damage: number,
	attacks_per_second: number,
	range: number,
	--- The radius within which it finds targets.
	reach: number,
	armor_pierce: number,
	--- Against one neutral, unarmoured enemy, before effects.
	dps: number,
	hits_flying: boolean,
	priority: string,
}

--- What the tick needs of a tower. `stats` includes auras, and the numbers after it statuses too. `charge_step` is
--- attacks a tick, and `stretches` a mask from `atlas.stretches_near`.
export type Post = {
	entity: world.Entity,
	tower: state.Tower,
	species: content.Species,
	levelled_damage: number,
	stats: Stats,
	damage: number,
	armor_pierce: number,
	charge_step: number,
	reach: number,
	stretches: number,
}

--- `timed` lists the towers that have `second` effects.
export type Army =
	{ posts: { Post }, by_entity: { [world.Entity]: Post }, timed: { world.Entity }, sheet: effects.Sheet }

local tuning = content.tuning

local stats = {}

stats.dp_bonus = rules.define(
	"dp_bonus",
	"What a tower's DP multiplies its damage by: 1, unless a mod gives a stage `damage_per_dp`.",
	function(tower: state.Growth): number
		local stage = content.stages[content.species[tower.species].stage]
		return 1 + stage.damage_per_dp * math.min(tower.dp, tuning.damage_dp_limit)
	end
)

stats.levelled_damage = rules.define(
	"levelled_damage",
	"A tower's damage before auras, attributes and armour.",
	function(tower: state.Growth): number
		local species, growth = content.species[tower.species], 1 + tuning.damage_per_level * tower.level
		local stage = content.stages[species.stage]
		local damage = record.base("damage", species.damage, species, "damage")
		damage = record.mul("damage", damage, growth, tuning, "damage_per_level", "explain.level", tower.level)
		return record.mul("damage", damage, stats.dp_bonus(tower), stage, "damage_per_dp", "explain.dp", tower.dp)
	end
)

stats.levelled_speed = rules.define(
	"levelled_speed",
	"A tower's attacks per second before auras and statuses.",
	function(tower: state.Growth): number
		local species, growth = content.species[tower.species], 1 + tuning.speed_per_level * tower.level
		local speed = record.base("attacks_per_second", species.attacks_per_second, species, "attacks_per_second")
		return record.mul("attacks_per_second", speed, growth, tuning, "speed_per_level", "explain.level", tower.level)
	end
)

stats.hits_flying = rules.define(
	"hits_flying",
	"Whether a species can hurt flying enemies.",
	function(id: string): boolean
		local species = content.species[id]
		for _, effect: effects.Effect in species.effects do
			if effect.condition and effect.condition.flying then
				return true
			end
		end
		return species.flies or species.range >= tuning.flying_range
	end
)

--- What the hits of one attack add up to on a lone target, as a multiple of the damage.
function stats.volley(attack: content.Attack?): number
	if attack and attack.kind == "multi_hit" then
		return 1 + content.shapes[attack.kind].share * (attack.size - 1)
	end
	return 1
end

local function capped(stat: string, value: number): number
	return if stat == "armor_pierce"
		then record.set(stat, value, math.min(value, 1), nil, nil, "explain.cap")
		else value
end

local function assemble(id: string, priority: string?, value: (stat: string) -> number): Stats
	local species = content.species[id]
	local damage, speed, range = value("damage"), value("attacks_per_second"), value("range")
	return {
		damage = damage,
		attacks_per_second = speed,
		range = range,
		reach = range + tuning.reach_margin,
		armor_pierce = capped("armor_pierce", value("armor_pierce")),
		dps = damage * speed * stats.volley(species.shape),
		hits_flying = stats.hits_flying(id),
		priority = priority or species.priority,
	}
end

local function base_value(tower: state.Growth, stat: string): number
	if stat == "damage" then
		return stats.levelled_damage(tower)
	elseif stat == "attacks_per_second" then
		return stats.levelled_speed(tower)
	end
	local species = content.species[tower.species]
	return record.base(stat, if stat == "range" then species.range else 0, species, stat)
end

local function before_statuses(tower: state.Growth, stat: string, sheet: effects.Sheet, entity: world.Entity): number
	return capped(stat, record.sheet(stat, base_value(tower, stat), sheet, entity))
end

--- The numbers of a tower that stands alone. It need not exist, and the world is not read.
function stats.bare(tower: state.Growth): Stats
	local sheet: effects.Sheet = {}
	local list: { effects.Effect } = content.species[tower.species].effects :: any
	for _, effect in list do
		if effect.when == "passive" and effect.stat and not effect.target then
			local own: effects.Contribution =
				{ op = effect.op, amount = effect.amount, stacking = effect.stacking, effect = effect }
			effects.contribute(sheet, 0, effect.stat :: any, own)
		end
	end
	return assemble(tower.species, nil, function(stat: string): number
		return before_statuses(tower, stat, sheet, 0)
	end)
end

--- Works out a post's numbers again, after the tower's statuses have changed.
function stats.refresh(post: Post)
	local entity, numbers = post.entity, post.stats
	local reach = statuses.value(entity, "range", numbers.range) + tuning.reach_margin
	post.damage = statuses.value(entity, "damage", numbers.damage)
	post.armor_pierce = capped("armor_pierce", statuses.value(entity, "armor_pierce", numbers.armor_pierce))
	post.charge_step = statuses.value(entity, "attacks_per_second", numbers.attacks_per_second) / game.tick_rate()
	if reach ~= post.reach then
		post.reach, post.stretches = reach, atlas.stretches_near(field.layout(), post.tower.x, post.tower.y, reach)
	end
end

local function is_timed(species: content.Species): boolean
	for _, effect: effects.Effect in species.effects do
		if effect.when == "second" then
			return true
		end
	end
	return false
end

local function muster(): Army
	local army: Army = { posts = {}, by_entity = {}, timed = {}, sheet = {} }
	effects.fire("passive", world.ids(state.Tower), { sheet = army.sheet, preview = true })
	for entity, tower in world.query(state.Tower) do
		local numbers = assemble(tower.species, tower.priority, function(stat: string): number
			return before_statuses(tower, stat, army.sheet, entity)
		end)
		local post = {
			entity = entity,
			tower = tower,
			species = content.species[tower.species],
			stats = numbers,
			levelled_damage = stats.levelled_damage(tower),
			damage = 0,
			armor_pierce = 0,
			charge_step = 0,
			reach = -1,
			stretches = 0,
		}
		stats.refresh(post)
		table.insert(army.posts, post)
		army.by_entity[entity] = post
		if is_timed(post.species) then
			table.insert(army.timed, entity)
		end
	end
	return army
end

--- Clear it after adding or removing a tower, or changing its species, level, DP, cell or priority.
stats.army = world.cache(muster)

--- A tower's numbers as they are now.
function stats.of(entity: world.Entity): Stats
	local post = stats.army.get().by_entity[entity]
	local numbers: { [string]: number } = post.stats :: any
	return assemble(post.tower.species, post.tower.priority, function(stat: string): number
		return statuses.value(entity, stat, numbers[stat])
	end)
end

--- One of those numbers, worked out from the start instead of read from the army.
function stats.work_out(army: Army, entity: world.Entity, stat: string): number
	local standing = before_statuses(army.by_entity[entity].tower, stat, army.sheet, entity)
	return capped(stat, record.statuses(stat, standing, entity))
end

return table.freeze(stats)
