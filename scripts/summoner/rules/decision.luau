--!strict
--!native
-- What a unit chooses to do. `conduct` carries the choice out.
local content = require("../content")
local kits = require("../cards/kits")
local layers = require("./layers")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

--- What one unit knows as it decides. The table is reused for the next unit.
export type Situation = {
	now: number,
	overtime: boolean,
	--- The nearest enemy that it sees and can hit, and the distance to that enemy's edge.
	nearest: Entity?,
	distance: number,
	--- The taunter that it must target, and the distance to its edge.
	taunter: Entity?,
	taunter_distance: number,
	--- The enemy's base, and the distance to its edge.
	base: Entity,
	base_distance: number,
}

local tuning = content.tuning
local FORGIVEN = 0.000001
local INTERCEPT, AMBUSH = tuning.intercept + FORGIVEN, tuning.hold.ambush_radius + FORGIVEN

local decision = {}

decision.flees = rules.define(
	"unit.flees",
	"Whether a unit that can retreat, and has yet to, does so now.",
	function(entity: Entity, unit: state.Unit): boolean
		if unit.hp * 100 > unit.max_hp * tuning.retreat.hp_percent then
			return false
		end
		local x, y = space.position(entity)
		local allies = { team = unit.side, layers = layers.SUMMONS, edge = true }
		return #space.within(x, y, tuning.retreat.lonely_radius, allies) <= 1
	end
)

decision.leaves_post = rules.define(
	"unit.leaves_post",
	"Whether an anchor or an ambusher now advances for good.",
	function(unit: state.Unit, kit: kits.Kit, situation: Situation): boolean
		local springs = kit.stance == "ambusher" and not unit.held and situation.distance <= AMBUSH
		return springs or situation.overtime or situation.now >= unit.active_from + tuning.hold.ticks
	end
)

decision.decide = rules.define(
	"unit.decide",
	"What a unit does this tick, and to whom. It is not asked while it deploys, winds up, retreats or is frozen.",
	function(unit: state.Unit, kit: kits.Kit, situation: Situation): (state.Doing, Entity?)
		local range, distance = kit.range + FORGIVEN, situation.distance
		local stays = kit.step == 0 or (not unit.released and (unit.held or kit.stance ~= "advance_on_clear"))
		if situation.taunter then
			return if situation.taunter_distance <= range then "attack" else "chase", situation.taunter
		elseif distance <= range then
			return "attack", situation.nearest
		elseif situation.base_distance <= range and distance > INTERCEPT then
			return if kit.damage > 0 then "attack" else "hold", situation.base
		elseif stays then
			return "hold", nil
		elseif distance <= kit.aggro + FORGIVEN then
			return "chase", situation.nearest
		end
		return "advance", nil
	end
)

return table.freeze(decision)
