--!strict
--!native
-- The middle of step 3: every unit decides from where all stood as the step began, and then all move.
local attacks = require("./attacks")
local content = require("../content")
local decision = require("./decision")
local field = require("./field")
local happenings = require("./happenings")
local kits = require("../cards/kits")
local layers = require("./layers")
local senses = require("./senses")
local space = require("@engine/space")
local state = require("./state")
local targets = require("./targets")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity
type Unit = state.Unit
type Kit = kits.Kit

local tuning = content.tuning
local DASH = tuning.dash
local FORGIVEN = 0.000001
local SEPARATION: space.Separation = {
	spacing = tuning.spacing,
	pushers = layers.GROUND,
	pushed = layers.LOOSE,
	falloff = true,
	strength = 1,
	limit = tuning.push_limit,
}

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
local function winds_up(entity: Entity, unit: Unit, now: number, landing: { Entity }): boolean
	local target = unit.target :: Entity
	if not (state.Unit.rows[target] and space.is_seen(target, unit.side)) then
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

--- Whether something other than a decision settles the unit's tick, in which it stands still.
local function is_busy(entity: Entity, unit: Unit, now: number, landing: { Entity }): boolean
	if unit.frozen then
		unit.lands, unit.dash_until = 0, 0
		return true
	end
	return now < unit.active_from or (unit.lands > 0 and winds_up(entity, unit, now, landing))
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

local function choose(entity: Entity, unit: Unit, kit: Kit, situation: decision.Situation)
	if kit.retreats and retreats(entity, unit, situation.now) then
		unit.doing, unit.target = "retreat", nil
		return
	end
	if not unit.released and (unit.held or kit.stance ~= "advance_on_clear") then
		unit.released = decision.leaves_post(unit, kit, situation)
	end
	unit.doing, unit.target = decision.decide(unit, kit, situation)
end

function conduct.tick()
	local match, notes, rows, known = state.match(), senses.notes(), state.Unit.rows, state.known_kits.get()
	local now, landing, taunted = match.now, notes.landing, notes.taunted
	local left_x, base_y = field.base(state.LEFT)
	local right_x, base_radius = field.base(state.RIGHT), tuning.radius.base
	local left_base, right_base = match.sides[state.LEFT].base, match.sides[state.RIGHT].base
	local situation: decision.Situation =
		{ now = now, overtime = field.is_overtime(), distance = 0, taunter_distance = 0, base = 0, base_distance = 0 }

	space.decide(function(entity: Entity, nearest: Entity?, distance: number, dx: number, dy: number): (number, number)
		local unit = rows[entity]
		if not unit or entity == left_base or entity == right_base or is_busy(entity, unit, now, landing) then
			return 0, 0
		end
		local kit, is_left, taunter = known[unit.kit] or state.kit(unit.kit), unit.side == 1, taunted[entity]
		local x, y = space.position(entity)
		local base_dx, base_dy, to_base = toward(x, y, if is_left then right_x else left_x, base_y)
		situation.nearest, situation.distance = nearest, if nearest then distance else math.huge
		situation.taunter, situation.taunter_distance = taunter, if taunter then targets.distance(x, y, taunter) else 0
		situation.base, situation.base_distance = if is_left then right_base else left_base, to_base - base_radius
		choose(entity, unit, kit, situation)

		local doing = unit.doing
		if doing == "advance" then
			dx, dy = base_dx, base_dy
		elseif doing == "attack" or doing == "hold" then
			dx, dy = 0, 0
		elseif unit.target ~= nearest or doing == "retreat" then
			dx, dy, distance = heading(unit, x, y)
		end
		local step = kit.step * unit.pace * (if kit.dash then dash(entity, unit, now, distance) else 1)
		if doing == "attack" and now >= unit.ready then
			attacks.swing(entity, unit, kit)
		end
		return dx * step, dy * step
	end)
	space.separate(SEPARATION)
	space.move(notes.bounds)
end

return table.freeze(conduct)
