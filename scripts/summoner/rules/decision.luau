--!strict
--!native
-- What a unit chooses to do. `conduct` carries the choice out.
local content = require("../content")
local kits = require("./cards/kits")
local layers = require("./layers")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

local tuning = content.tuning
local FORGIVEN = 0.000001
local INTERCEPT, AMBUSH = tuning.intercept + FORGIVEN, tuning.hold.ambush_radius + FORGIVEN

local GUARD = tuning.hold.guard_radius + FORGIVEN

local decision = {}

decision.flees = rules.define(
	"unit.flees",
	"Whether a unit that can retreat, and has yet to, does so now.",
	function(entity: Entity, unit: state.Unit): boolean
		if unit.hp * 100 > unit.max_hp * tuning.retreat.hp_percent then
			return false
		end
		local x, y = space.position(entity)
		local allies: space.Filter = { team = unit.side, layers = layers.SUMMONS, edge = true }
		return #space.within(x, y, tuning.retreat.lonely_radius, allies) <= 1
	end
)

decision.leaves_post = rules.define(
	"unit.leaves_post",
	"Whether an anchor or an ambusher now advances for good, with the nearest enemy `distance` away.",
	function(unit: state.Unit, kit: kits.Kit, distance: number, now: number): boolean
		local lurks = kit.stance == "ambusher" and not unit.held
		local springs = if lurks then distance <= AMBUSH else kit.shot_step == 0 and distance <= GUARD
		return springs or now > tuning.overtime.after_ticks or now >= unit.active_from + tuning.hold.ticks
	end
)

--- `enemy` is the taunter that it must target or else the nearest enemy that it sees and can hit, and `distance` is
--- infinite if there is none. Both distances are to an edge.
decision.decide = rules.define(
	"unit.decide",
	"What a unit does this tick, and to whom. It is not asked while it deploys, winds up, retreats or is frozen.",
	function(
		unit: state.Unit,
		kit: kits.Kit,
		enemy: Entity?,
		distance: number,
		taunted: boolean,
		base: Entity,
		base_distance: number
	): (state.Doing, Entity?)
		local range = kit.range + FORGIVEN
		if distance <= range then
			return "attack", enemy
		elseif taunted then
			return "chase", enemy
		elseif base_distance <= range and distance > INTERCEPT then
			return if kit.damage > 0 then "attack" else "hold", base
		elseif unit.posted or kit.step == 0 then
			return "hold", nil
		elseif distance <= kit.aggro + FORGIVEN then
			return "chase", enemy
		end
		return "advance", nil
	end
)

return table.freeze(decision)
