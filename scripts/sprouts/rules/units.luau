--!strict
-- The stats of Sprouts and Smogs: growth by level, and the bonuses of passives, items and auras.
local amounts = require("./effects/amounts")
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local passes = require("./effects/passes")
local rounding = require("./rounding")
local rules = require("@engine/rules")
local state = require("./state")
local world = require("@engine/world")

--- What Sprouts and Smogs have in common.
export type Unit = {
	name: string,
	creature: string,
	family: string?,
	base_stats: content.BaseStats,
	growth_per_level: content.Growth,
	attack_id: string,
	passive_ids: { string },
}

--- A unit whose bonuses are wanted. `auras_at` is the occupied hex to which auras are measured.
export type Bearer = {
	entity: world.Entity,
	kind: string,
	item: string?,
	auras_at: world.Entity?,
	families: state.Counts?,
}

local units = { SLOTS = table.freeze({ "F1", "F2", "F3", "B1", "B2", "B3" }), LANES = 3 }

local KINDS: { [string]: Unit } = table.clone(content.smogs) :: any
for id, sprout in content.sprouts do
	KINDS[id] = sprout :: any
end

function units.of(kind: string): Unit
	return KINDS[kind]
end

local function growth(unit: Unit, level: number): number
	return if level == 1 then 1 else math.pow(unit.growth_per_level.mult, level - 1)
end

units.max_hp = rules.define("unit.max_hp", "A unit's HP at a level.", function(kind: string, level: number): number
	return rounding.floor(KINDS[kind].base_stats.hp * growth(KINDS[kind], level))
end)

units.attack = rules.define("unit.attack", "A unit's attack at a level.", function(kind: string, level: number): number
	return KINDS[kind].base_stats.attack * growth(KINDS[kind], level)
end)

--- The ticks between a unit's acts. A bonus to speed stops at the shortest wait that battles allow.
function units.wait(kind: string, speed_pct: number): number
	local unit = KINDS[kind]
	local own = content.attacks[unit.attack_id].cooldown_sec / unit.base_stats.speed
	local seconds = math.max(own / math.max(0.01, 1 + speed_pct), math.min(own, content.tuning.battle.min_wait_sec))
	return math.max(1, math.round(seconds * game.tick_rate()))
end

units.bonuses = rules.define(
	"unit.bonuses",
	"A sheet of all that auras, passives and an item add to a unit's stats.",
	function(bearer: Bearer): effects.Sheet
		local sheet: effects.Sheet = {}
		if bearer.auras_at then
			passes.add_auras(sheet, bearer.entity, bearer.auras_at)
		end
		local details: amounts.Details = { families = bearer.families }
		local occasion: effects.Occasion = { source = bearer.entity, sheet = sheet, data = details }
		for _, passive in units.of(bearer.kind).passive_ids do
			effects.run(content.passives[passive].effects, "always", occasion)
		end
		if bearer.item then
			details.item_power = amounts.value(sheet, bearer.entity, "item_power_mult")
			effects.run(content.items[bearer.item].effects, "always", occasion)
		end
		return sheet
	end
)

return table.freeze(units)
