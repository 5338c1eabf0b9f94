--!strict
--!native
-- Putting units on the field, and keeping their bodies true to their kits.
local content = require("../content")
local effects = require("@engine/effects")
local field = require("./field")
local happenings = require("./happenings")
local kits = require("./cards/kits")
local layers = require("./layers")
local notes = require("./notes")
local percent = require("./cards/percent")
local placement = require("./placement")
local rules = require("@engine/rules")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

--- What an effect's `cast.data` holds: whose kit it comes from, and whom this firing has hit so far. A `hit` or
--- `hurt` effect also has the blow, and the HP that it removed.
export type Details = { side: number, kit: string, struck: { Entity }, hit: state.Hit?, removed: number? }

local tuning = content.tuning

local units = {}

effects.trigger("summoned", "The owner has just appeared.")

--- The layer that says what a kit's body is.
function units.layer(kit: kits.Kit): number
	if kit.form == "unit" then
		return if kit.flying then layers.AIR else layers.GROUND
	end
	return if kit.form == "base" then layers.BASE else layers.STRUCTURE
end

--- The layers of the summons that a kit can attack.
function units.prey(kit: kits.Kit): number
	return layers.GROUND + layers.STRUCTURE + (if kit.hits_air then layers.AIR else 0)
end

--- Sets a unit's body and HP from its kit. It changes nothing unless the kit has changed, or its side is exhausted.
function units.fit(entity: Entity, unit: state.Unit)
	local kit = state.kit(unit.kit)
	local notices =
		math.max(kit.range, kit.aggro, tuning.intercept, tuning.hold.ambush_radius, tuning.hold.guard_radius)
	notes.wake(entity)
	space.set(entity, "radius", kit.radius)
	space.set(entity, "seeks", units.prey(kit))
	space.set(entity, "range", if kit.damage > 0 then notices else 0)
	space.set(entity, "sight", if state.side(unit.side).exhausted then 0 else kit.stats.sight)
	space.set(entity, "detect", kit.stats.detect)
	if unit.max_hp ~= kit.hp then
		unit.hp, unit.max_hp = math.ceil(unit.hp * kit.hp / unit.max_hp), kit.hp
	end
end

--- A unit that swings or is hit is out of stealth for a while.
function units.expose(entity: Entity, unit: state.Unit, now: number)
	unit.exposed_until = now + tuning.exposed_ticks
	if bit32.btest(unit.layers, layers.HIDDEN) then
		notes.wake(entity)
	end
end

--- The start of an event about a unit.
function units.at(entity: Entity, unit: state.Unit): any
	local x, y = space.position(entity)
	return { entity = entity, side = unit.side, kit = unit.kit, x = x, y = y }
end

--- The occasion on which a unit's own effects run, where it stands.
function units.occasion(entity: Entity, unit: state.Unit): effects.Occasion
	local x, y = space.position(entity)
	local details: Details = { side = unit.side, kit = unit.kit, struck = {} }
	return { source = entity, x = x, y = y, data = details }
end

effects.configure({
	effects_of = function(entity: Entity): { effects.Effect }
		return state.kit(world.need(entity, state.Unit).kit).effects
	end,
})

local function is_uncounted(effect: effects.Effect): boolean
	return (effect.interval or 1) == 1
end

--- Fires a trigger of the kit with that key. The counters are those of the occasion's source, so an effect with an
--- `interval` is left out when a shot outlives its shooter.
function units.fire(key: string, when: string, occasion: effects.Occasion)
	local source = occasion.source
	local unit = source and state.Unit.rows[source]
	if source and unit and unit.kit == key then
		effects.fire(when, { source }, occasion)
	else
		occasion.only = is_uncounted
		effects.run(state.kit(key).effects, when, occasion)
	end
end

units.spawn = rules.define(
	"units.spawn",
	"Puts one unit of a kit exactly at a point. It first acts `delay` ticks from now.",
	function(side: number, key: string, x: number, y: number, delay: number): Entity
		local kit, now, entity = state.kit(key), state.match().now, world.spawn()
		local body_layers = units.layer(kit) + (if kit.stealth then layers.HIDDEN else 0)
		local unit = world.set(entity, state.Unit, {
			side = side,
			kit = key,
			kit_index = state.enlist_kit(key),
			hp = kit.hp,
			max_hp = kit.hp,
			summoned = now,
			active_from = now + delay,
			layers = body_layers,
		})
		space.add(entity, { x = x, y = y, team = side, layers = body_layers })
		units.fit(entity, unit)
		state.match().peak = math.max(state.match().peak, world.count(state.Unit) - #state.match().sides)
		if kit.triggers.summoned then
			effects.run(kit.effects, "summoned", units.occasion(entity, unit))
		end
		happenings.summoned.emit(units.at(entity, unit))
		return entity
	end
)

--- Visits those of a list's units that still stand, and empties it.
function units.drain(list: { Entity }, visit: (entity: Entity, unit: state.Unit) -> ())
	for _, entity in list do
		local unit = state.Unit.rows[entity]
		if unit then
			visit(entity, unit)
		end
	end
	table.clear(list)
end

--- How many bodies on those layers a side has.
function units.count(side: number, on: number): number
	local count = 0
	for _, unit in world.query(state.Unit) do
		if unit.side == side and bit32.btest(unit.layers, on) then
			count += 1
		end
	end
	return count
end

--- Whether a side has any body on those layers. It stops at the first, so it is cheap enough to ask on every tick.
function units.any(side: number, on: number): boolean
	for _, unit in world.query(state.Unit) do
		if unit.side == side and bit32.btest(unit.layers, on) then
			return true
		end
	end
	return false
end

units.room = rules.define("units.room", "How many more summons a side may have.", function(side: number): number
	return tuning.unit_cap - units.count(side, layers.SUMMONS)
end)

--- The percentage of its squad that a side's unit card summons now.
function units.swell(side: number): number
	local rallied = if state.side(side).rallied > 0 then tuning.rally.percent else 0
	return percent(tuning.swell[field.stage()].percent, 100 + rallied)
end

units.squad_size = rules.define(
	"units.squad_size",
	"How many a side's card summons now, if there is room. Structures grow with the stage, and not with a rally.",
	function(side: number, kit: kits.Kit): number
		return percent(kit.count, if kit.form == "unit" then units.swell(side) else tuning.swell[field.stage()].percent)
	end
)

--- Where a card's squad would stand if it were played at a point now. It is larger in the vanguard, and is cut to the
--- room that its side has.
function units.squad_spots(side: number, kit: kits.Kit, x: number, y: number): { placement.Spot }
	local bonus = if kit.form == "unit" and field.is_vanguard(x) then tuning.vanguard.percent else 0
	local count = percent(units.squad_size(side, kit), 100 + bonus)
	return placement.spots(side, kit, math.min(count, units.room(side)), x, y, true)
end

--- Calls forward every unit that a side has played with Hold.
function units.march(side: number)
	local called = false
	for _, unit in world.query(state.Unit) do
		if unit.side == side and unit.held and not unit.released then
			unit.released, unit.posted, called = true, false, true
		end
	end
	if called then
		happenings.marched.emit({ side = side })
	end
end

--- Summons a card's squad into its side's half.
function units.deploy(side: number, key: string, x: number, y: number, hold: boolean)
	local kit = state.kit(key)
	for _, spot in units.squad_spots(side, kit, x, y) do
		world.need(units.spawn(side, key, spot.x, spot.y, kit.deploy_ticks), state.Unit).held = hold
	end
	if kit.form == "unit" then
		state.side(side).rallied = math.max(0, state.side(side).rallied - 1)
	end
end

--- Summons as many of `count` tokens as there is room for. They act from the next tick.
function units.call_tokens(side: number, key: string, count: number, x: number, y: number)
	for _, spot in placement.spots(side, state.kit(key), math.min(count, units.room(side)), x, y, false) do
		units.spawn(side, key, spot.x, spot.y, 1)
	end
end

return table.freeze(units)
