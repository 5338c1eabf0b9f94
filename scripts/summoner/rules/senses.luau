--!strict
--!native
-- The start of step 3: what each unit's statuses leave it able to do, and what it can see.
local field = require("./field")
local layers = require("./layers")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local targets = require("./targets")
local units = require("./units")
local vision = require("./vision")
local world = require("@engine/world")

type Entity = world.Entity

--- What the steps of one tick hand to each other. Every list is emptied as a tick begins, so none of it is state.
export type Notes = {
	--- Whether bodies have been fitted to their kits since content was loaded.
	fitted: boolean,
	taunters: { Entity },
	--- The taunter that each unit must target.
	taunted: { [Entity]: Entity },
	--- The units whose swing lands, whose `interval` effects are due, whose time is up, and that were destroyed.
	landing: { Entity },
	pulsing: { Entity },
	expiring: { Entity },
	fallen: { Entity },
	bounds: space.Area,
}

local GROUND, HIDDEN, LOOSE, ALL = layers.GROUND, layers.HIDDEN, layers.LOOSE, layers.ALL
local SEEN_TO_THE_EDGE = { edge = true, seen = true }
local FORGIVEN = 0.000001

local senses = {}

senses.notes = world.cache(function(): Notes
	return {
		fitted = false,
		taunters = {},
		taunted = {},
		landing = {},
		pulsing = {},
		expiring = {},
		fallen = {},
		bounds = field.bounds(),
	}
end).get

local function read_statuses(entity: Entity, unit: state.Unit)
	unit.frozen = statuses.value(entity, "acts", 1) <= 0
	unit.silenced = statuses.value(entity, "abilities", 1) <= 0
	unit.pace = if unit.frozen then 0 else math.max(0, statuses.value(entity, "pace", 1))
end

local function prepare(notes: Notes, now: number)
	local known, list_statuses = state.known_kits.get(), statuses.list
	for entity, unit in world.query(state.Unit) do
		local kit = known[unit.kit] or state.kit(unit.kit)
		if unit.pace ~= 1 or unit.silenced or #list_statuses(entity) > 0 then
			read_statuses(entity, unit)
		end
		local age, able = now - unit.active_from, not unit.silenced
		local body = bit32.band(unit.layers, ALL)
		if body == GROUND and age >= 0 and unit.pace > 0 then
			body += LOOSE
		end
		if kit.stealth and able and now > unit.exposed_until then
			body += HIDDEN
		end
		if body ~= unit.layers then
			unit.layers = body
			space.set(entity, "layers", body)
		end
		if kit.taunt > 0 and age >= 0 and able then
			table.insert(notes.taunters, entity)
		end
		if kit.beat > 0 and age > 0 and age % kit.beat == 0 and able then
			table.insert(notes.pulsing, entity)
		end
		if kit.lifetime > 0 and age + 1 >= kit.lifetime then
			table.insert(notes.expiring, entity)
		end
	end
end

local function taunt(taunter: Entity, taunted: { [Entity]: Entity })
	local rows = state.Unit.rows
	local unit = rows[taunter]
	local kit, enemy = state.kit(unit.kit), state.enemy_of(unit.side)
	if not space.is_seen(taunter, enemy) then
		return
	end
	local x, y = space.position(taunter)
	for _, other in space.within(x, y, kit.taunt + kit.radius, { team = enemy, layers = layers.SUMMONS }) do
		local other_kit, rival = state.kit(rows[other].kit), taunted[other]
		local other_x, other_y = space.position(other)
		local distance = targets.distance(other_x, other_y, taunter)
		local can_hit = other_kit.damage > 0 and bit32.btest(unit.layers, units.prey(other_kit))
		local is_nearest = not rival or distance < targets.distance(other_x, other_y, rival)
		if can_hit and is_nearest and distance <= other_kit.aggro + FORGIVEN then
			taunted[other] = taunter
		end
	end
end

local function begin(notes: Notes)
	if not notes.fitted then
		notes.fitted = true
		for entity, unit in world.query(state.Unit) do
			units.fit(entity, unit)
		end
	end
	table.clear(notes.taunters)
	table.clear(notes.taunted)
	table.clear(notes.landing)
	table.clear(notes.pulsing)
	table.clear(notes.expiring)
	table.clear(notes.fallen)
end

function senses.tick()
	local notes = senses.notes()
	begin(notes)
	prepare(notes, state.match().now)
	vision.look()
	space.sense(SEEN_TO_THE_EDGE)
	for _, taunter in notes.taunters do
		taunt(taunter, notes.taunted)
	end
end

return table.freeze(senses)
