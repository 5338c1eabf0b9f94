--!strict
--!native
-- The start of step 3: what each unit's statuses leave it able to do, and what it can see.
local field = require("./field")
local kits = require("../cards/kits")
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
	--- The centres of the bases.
	left_x: number,
	right_x: number,
	base_y: number,
}

local GROUND, HIDDEN, LOOSE, ALL = layers.GROUND, layers.HIDDEN, layers.LOOSE, layers.ALL
local SEEN_TO_THE_EDGE: { edge: boolean?, seen: boolean? } = { edge = true, seen = true }
local SUMMONS_OF: { space.Filter } = { { team = 1, layers = layers.SUMMONS }, { team = 2, layers = layers.SUMMONS } }
local FORGIVEN = 0.000001

local senses = {}

senses.notes = world.cache(function(): Notes
	local left_x, base_y = field.base(state.LEFT)
	return {
		fitted = false,
		taunters = {},
		taunted = {},
		landing = {},
		pulsing = {},
		expiring = {},
		fallen = {},
		bounds = field.bounds(),
		left_x = left_x,
		right_x = (field.base(state.RIGHT)),
		base_y = base_y,
	}
end).get

--- Returns whether it has any.
local function read_statuses(entity: Entity, unit: state.Unit): boolean
	if not statuses.list(entity)[1] then
		unit.frozen, unit.silenced, unit.pace = false, false, 1
		return false
	end
	unit.frozen = statuses.value(entity, "acts", 1) <= 0
	unit.silenced = statuses.value(entity, "abilities", 1) <= 0
	unit.pace = if unit.frozen then 0 else math.max(0, statuses.value(entity, "pace", 1))
	return true
end

local function set_layers(entity: Entity, unit: state.Unit, kit: kits.Kit, now: number)
	local body = bit32.band(unit.layers, ALL)
	if body == GROUND and unit.able and unit.pace > 0 then
		body += LOOSE
	end
	if kit.stealth and not unit.silenced and now > unit.exposed_until then
		body += HIDDEN
	end
	if body ~= unit.layers then
		unit.layers = body
		space.set(entity, "layers", body)
	end
end

--- The unit's age when its next pulse is due or its time is up, whichever is sooner.
local function next_appointment(kit: kits.Kit, age: number): number
	local pulse = if kit.beat > 0 then age + kit.beat - age % kit.beat else math.huge
	return if kit.lifetime > 0 then math.min(pulse, kit.lifetime - 1) else pulse
end

--- Returns the tick on which the unit next needs looking at, which may be never.
local function prepare(entity: Entity, unit: state.Unit, kit: kits.Kit, notes: Notes, now: number): number
	local afflicted, age = read_statuses(entity, unit), now - unit.active_from
	local taunts, beat, lifetime = kit.taunt > 0, kit.beat, kit.lifetime
	unit.able = age >= 0 and not unit.frozen
	unit.posted = not unit.released and (unit.held or kit.stance ~= "advance_on_clear")
	set_layers(entity, unit, kit, now)
	if taunts and age >= 0 and not unit.silenced then
		table.insert(notes.taunters, entity)
	end
	if beat > 0 and age > 0 and age % beat == 0 and not unit.silenced then
		table.insert(notes.pulsing, entity)
	end
	if lifetime > 0 and age + 1 >= lifetime then
		table.insert(notes.expiring, entity)
	end
	if taunts or afflicted or kit.stealth then
		return 0
	end
	return unit.active_from + (if age < 0 then 0 else next_appointment(kit, age))
end

local function taunt(taunter: Entity, notes: Notes, list: { kits.Kit })
	local rows, taunted = state.Unit.rows, notes.taunted
	local unit = rows[taunter]
	local kit, enemy = list[unit.kit_index], state.enemy_of(unit.side)
	if not space.is_seen(taunter, enemy) then
		return
	end
	local x, y = space.position(taunter)
	for _, other in space.within(x, y, kit.taunt + kit.radius, SUMMONS_OF[enemy]) do
		local other_kit, rival = list[rows[other].kit_index], taunted[other]
		local other_x, other_y = space.position(other)
		local distance = math.sqrt((other_x - x) * (other_x - x) + (other_y - y) * (other_y - y)) - kit.radius
		local can_hit = other_kit.damage > 0 and (other_kit.hits_air or not kit.flying)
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
	local notes, now, rows, list = senses.notes(), state.match().now, state.Unit.rows, state.kit_list()
	begin(notes)
	for entity, restless in world.query(state.Restless) do
		if now >= restless.wake then
			local unit = rows[entity]
			restless.wake = if unit then prepare(entity, unit, list[unit.kit_index], notes, now) else math.huge
			if restless.wake == math.huge then
				world.remove(entity, state.Restless)
			end
		end
	end
	vision.look()
	space.sense(SEEN_TO_THE_EDGE)
	for _, taunter in notes.taunters do
		taunt(taunter, notes, list)
	end
end

return table.freeze(senses)
