--!strict
--!native
-- Swings, shots and auras: the end of step 3, and the shots of step 4.
local content = require("../content")
local effects = require("@engine/effects")
local happenings = require("./happenings")
local kits = require("./cards/kits")
local notes = require("./notes")
local projectiles = require("@engine/projectiles")
local rules = require("@engine/rules")
local state = require("./state")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity

local tuning = content.tuning

local attacks = {}

effects.trigger("interval", "Another `every_ticks` have passed since the owner first acted.")

attacks.bonus = rules.define(
	"attacks.bonus",
	"The percentage of its damage that a swing begun now deals.",
	function(unit: state.Unit, kit: kits.Kit): number
		local now = state.match().now
		if unit.silenced then
			return math.round(100 * unit.might)
		end
		local charge = if now <= unit.dash_until then kit.dash else 0
		return math.round((100 + charge + (if now > unit.exposed_until then kit.opener else 0)) * unit.might)
	end
)

--- Begins a wind-up against the unit's target.
function attacks.swing(entity: Entity, unit: state.Unit, kit: kits.Kit)
	local now = state.match().now
	unit.bonus = attacks.bonus(unit, kit)
	unit.lands, unit.ready = now + kit.windup, now + kit.period
	unit.dash_until = 0
	units.expose(entity, unit, now)
	if kit.windup == 0 then
		table.insert(notes.get().landing, entity)
	end
	local event = units.at(entity, unit)
	event.target, event.lands = unit.target, unit.lands
	happenings.swung.emit(event)
end

attacks.release = rules.define(
	"attacks.release",
	"Ends a wind-up: a melee hit is queued, and a ranged one is shot.",
	function(entity: Entity, unit: state.Unit, target: Entity)
		local kit, event = state.kit(unit.kit), units.at(entity, unit)
		local hit: state.Hit = {
			kind = "attack",
			side = unit.side,
			source = entity,
			target = target,
			kit = unit.kit,
			amount = kit.damage,
			bonus = if unit.silenced then math.round(100 * unit.might) else unit.bonus,
			triggers = not unit.silenced,
		}
		if kit.shot_step > 0 then
			local shot, flight = world.spawn(), tuning.shots
			world.set(shot, state.Payload, hit :: any)
			projectiles.launch(shot, {
				x = event.x,
				y = event.y,
				target = target,
				speed = kit.shot_step,
				turn = flight.turn,
				reach = flight.reach,
				moves = flight.moves,
			})
			event.shot = shot
		else
			table.insert(state.pending().hits, hit)
		end
		event.target = target
		happenings.attacked.emit(event)
	end
)

--- A freeze stops what reaches out to others, and not a unit's own regrowth or brood.
local function pulse(entity: Entity, unit: state.Unit)
	local age, occasion = state.match().now - unit.active_from, units.occasion(entity, unit)
	occasion.only = function(effect: effects.Effect): boolean
		return effect.when == "interval" and age % effect.every_ticks == 0 and not (unit.frozen and effect.target)
	end
	units.fire(unit.kit, "interval", occasion)
end

local function end_wind_up(entity: Entity, unit: state.Unit)
	unit.lands = 0
	if unit.target and world.alive(unit.target) then
		attacks.release(entity, unit, unit.target)
	end
end

function attacks.act(own: notes.Notes)
	if #own.landing > 0 then
		units.drain(own.landing, end_wind_up)
	end
	if #own.pulsing > 0 then
		units.drain(own.pulsing, pulse)
	end
end

local function arrive(shot: Entity)
	-- The shot is despawned at once, so its row is free to be queued.
	table.insert(state.pending().hits, state.Payload.rows[shot])
end

function attacks.fly()
	projectiles.fly(arrive)
end

return table.freeze(attacks)
