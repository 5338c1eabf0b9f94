--!strict
--!native
-- The middle of step 3: every unit decides from where all stood as the step began, and then all move.
local attacks = require("./attacks")
local content = require("../content")
local decision = require("./decision")
local field = require("./field")
local happenings = require("./happenings")
local layers = require("./layers")
local notes = require("./notes")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local targets = require("./targets")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity
type Unit = state.Unit

local tuning = content.tuning
local DASH = tuning.dash
local FORGIVEN = 0.000001
local ASIDE = 0.1
local BY_A_BASE = tuning.radius.base + tuning.radius.unit * 2
local SEPARATION: space.Separation = {
	spacing = tuning.spacing,
	pushers = layers.GROUND,
	pushed = layers.LOOSE,
	falloff = true,
	strength = tuning.push_strength,
	limit = tuning.push_limit,
}
local JOSTLING: space.Separation = {
	spacing = tuning.spacing,
	pushers = layers.ENGAGED,
	pushed = layers.ENGAGED,
	falloff = true,
	strength = tuning.push_strength,
	limit = tuning.push_limit,
}
local ON_FOOT: space.Filter = { layers = layers.GROUND, edge = true }

local conduct = {}

local function toward(x: number, y: number, to_x: number, to_y: number): (number, number, number)
	local dx, dy = to_x - x, to_y - y
	local length = math.sqrt(dx * dx + dy * dy)
	if length == 0 then
		return 0, 0, 0
	end
	return dx / length, dy / length, length
end

--- Carries a wind-up on. Returns false if its target is lost, which costs no cooldown.
local function winds_up(entity: Entity, unit: Unit, nearest: Entity?, now: number, landing: { Entity }): boolean
	local target = unit.target :: Entity
	if target ~= nearest and not (state.Unit.rows[target] and space.is_seen(target, unit.side)) then
		unit.lands, unit.ready = 0, now
		return false
	elseif now >= unit.lands then
		table.insert(landing, entity)
	end
	return true
end

local function retreats(entity: Entity, unit: Unit, now: number): boolean
	if unit.retreat_until == 0 and decision.flees(entity, unit) then
		unit.retreat_until, unit.dash_until = now + tuning.retreat.ticks - 1, 0
		happenings.retreated.emit(units.at(entity, unit))
	end
	return now <= unit.retreat_until
end

--- Starts or ends a dash, and returns how many times its usual speed the unit has.
local function dash(entity: Entity, unit: Unit, now: number, distance: number): number
	if unit.pace == 0 or unit.silenced then
		unit.dash_until = 0
	elseif unit.doing == "chase" and now >= unit.dash_ready then
		if distance >= DASH.from - FORGIVEN and distance <= DASH.to + FORGIVEN then
			unit.dash_until, unit.dash_ready = now + DASH.ticks - 1, now + DASH.cooldown_ticks
			happenings.dashed.emit(units.at(entity, unit))
		end
	end
	return if now <= unit.dash_until then DASH.speed_factor else 1
end

--- The direction in which a unit that has decided walks, and how far its target is.
local function heading(unit: Unit, x: number, y: number): (number, number, number)
	local target = unit.target
	if unit.doing == "retreat" or not target then
		return toward(x, y, field.base(if unit.doing == "retreat" then unit.side else state.enemy_of(unit.side)))
	end
	local dx, dy = toward(x, y, space.position(target))
	return dx, dy, targets.distance(x, y, target)
end

--- Returns the function that decides for one unit on this tick, and gives its step. It is in one piece, and reads a
--- unit's fields only as it needs them, because calls and cache misses are most of what a tick costs.
local function decider(own: notes.Notes, match: state.Match): space.Decision
	local rows, list, decide = state.Unit.rows, state.kit_list(), rules.direct(decision.decide)
	local now, landing, taunted, is_taunting = match.now, own.landing, own.taunted, #own.taunters > 0
	local left_base, right_base, base_radius = match.sides[1].base, match.sides[2].base, tuning.radius.base
	local left_x, right_x, base_y = own.left_x, own.right_x, own.base_y
	local clear_from, clear_to = left_x + BY_A_BASE, right_x - BY_A_BASE

	return function(
		entity: Entity,
		nearest: Entity?,
		sensed: number,
		dx: number,
		dy: number,
		x: number,
		y: number
	): (number, number)
		local unit = rows[entity]
		if not unit or entity == left_base or entity == right_base then
			return 0, 0
		elseif x < clear_from or x > clear_to then
			own.by_a_base = true
		end
		if not unit.able then
			unit.lands, unit.dash_until = 0, 0
			return 0, 0
		end
		local did = unit.doing
		if did == "attack" and unit.lands > 0 and winds_up(entity, unit, nearest, now, landing) then
			return 0, 0
		end
		local kit, is_left = list[unit.kit_index], unit.side == 1
		local taunter = if nearest and is_taunting then taunted[entity] else nil
		local base_dx, base_dy = (if is_left then right_x else left_x) - x, base_y - y
		local to_base = math.sqrt(base_dx * base_dx + base_dy * base_dy)
		local distance = if nearest then sensed else math.huge
		if unit.posted and decision.leaves_post(unit, kit, distance, now) then
			unit.released, unit.posted = true, false
		end
		distance = if taunter then own.taunt_distance[entity] else distance

		local doing: state.Doing, target: Entity? = "retreat", nil
		if not ((did == "retreat" or kit.retreats) and retreats(entity, unit, now)) then
			local base = if is_left then right_base else left_base
			doing, target = decide(unit, kit, taunter or nearest, distance, taunter ~= nil, base, to_base - base_radius)
		end
		if doing ~= did or (doing ~= "advance" and unit.target ~= target) then
			unit.doing, unit.target = doing, target
			if (doing == "attack") ~= (did == "attack") and kit.shot_step == 0 then
				notes.wake(entity)
			end
		end

		if doing == "attack" or doing == "hold" then
			if kit.dashes then
				dash(entity, unit, now, distance)
			end
			if doing == "attack" and now >= unit.ready then
				attacks.swing(entity, unit, kit)
			end
			return 0, 0
		elseif doing == "advance" and to_base > 0 then
			dx, dy = base_dx / to_base, base_dy / to_base
		elseif target ~= nearest or doing ~= "chase" then
			dx, dy, distance = heading(unit, x, y)
		end
		local step = kit.step * unit.pace * (if kit.dashes then dash(entity, unit, now, distance) else 1)
		return dx * step, dy * step
	end
end

--- Moves whoever has walked or been pushed into a base out to its edge.
local function clear_base(x: number, y: number)
	local apart = tuning.radius.base + tuning.radius.unit
	for _, entity in space.within(x, y, tuning.radius.base, ON_FOOT) do
		local dx, dy, distance = toward(x, y, space.position(entity))
		-- One that walks straight at the centre is turned aside, or it would stand against the wall for ever.
		if math.abs(dy) < ASIDE then
			dx, dy = toward(0, 0, dx, if dy < 0 then -ASIDE else ASIDE)
		end
		if distance < apart then
			space.place(entity, x + dx * apart, y + dy * apart)
		end
	end
end

function conduct.tick(own: notes.Notes, match: state.Match)
	space.decide(decider(own, match))
	space.separate(SEPARATION)
	space.separate(JOSTLING)
	space.move(own.bounds)
	if own.by_a_base then
		own.by_a_base = false
		clear_base(own.left_x, own.base_y)
		clear_base(own.right_x, own.base_y)
	end
end

return table.freeze(conduct)
