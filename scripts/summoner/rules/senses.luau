--!strict
--!native
-- The start of step 3: what each unit's statuses leave it able to do, and what it can see.
local content = require("../content")
local kits = require("./cards/kits")
local layers = require("./layers")
local notes = require("./notes")
local percent = require("./cards/percent")
local record = require("@lib/effects/record")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local units = require("./units")
local vision = require("./vision")
local world = require("@engine/world")

type Entity = world.Entity
type Notes = notes.Notes

local GROUND, HIDDEN, LOOSE, ALL = layers.GROUND, layers.HIDDEN, layers.LOOSE, layers.ALL
local SEEN_TO_THE_EDGE: { edge: boolean?, seen: boolean? } = { edge = true, seen = true }
local SUMMONS_OF: { space.Filter } = { { team = 1, layers = layers.SUMMONS }, { team = 2, layers = layers.SUMMONS } }
local FORGIVEN = 0.000001
local NEVER = math.huge
local PULSE, HOLD = content.tuning.pulse_ticks, content.tuning.hold

local senses = {}

--- The share of its speed that a unit's statuses leave it.
function senses.pace(entity: Entity, frozen: boolean): number
	local pace = record.statuses("pace", record.base("pace", 1, nil, nil, "explain.base"), entity)
	return record.set("pace", pace, if frozen then 0 else math.max(0, pace), nil, nil, "explain.held")
end

local function read_statuses(entity: Entity, unit: state.Unit)
	if not statuses.list(entity)[1] then
		unit.frozen, unit.silenced, unit.pace, unit.might, unit.frailty = false, false, 1, 1, 1
		return
	end
	unit.frozen = statuses.value(entity, "acts", 1) <= 0
	unit.silenced = statuses.value(entity, "abilities", 1) <= 0
	unit.pace = senses.pace(entity, unit.frozen)
	unit.might, unit.frailty = statuses.value(entity, "might", 1), statuses.value(entity, "frailty", 1)
end

local function set_layers(entity: Entity, unit: state.Unit, kit: kits.Kit, now: number)
	local body = bit32.band(unit.layers, ALL)
	if body == GROUND and unit.able and unit.pace > 0 then
		body += if unit.doing == "attack" and kit.shot_step == 0 then layers.ENGAGED else LOOSE
	end
	if kit.stealth and not unit.silenced and now > unit.exposed_until then
		body += HIDDEN
	end
	if body ~= unit.layers then
		unit.layers = body
		space.set(entity, "layers", body)
	end
end

local function set_taunting(taunters: { Entity }, entity: Entity, taunting: boolean)
	local index = table.find(taunters, entity)
	if taunting and not index then
		table.insert(taunters, entity)
	elseif index and not taunting then
		table.remove(taunters, index)
	end
end

--- The next tick on which time alone changes a unit: it deploys, pulses, digs in, runs out or hides again.
local function next_wake(unit: state.Unit, kit: kits.Kit, now: number): number
	local from, beat = unit.active_from, kit.beat
	local hides = if kit.stealth and now <= unit.exposed_until then unit.exposed_until + 1 else NEVER
	if now < from then
		return math.min(hides, from)
	end
	local pulses = if beat > 0 then now + beat - (now - from) % beat else NEVER
	local digs = if unit.posted then now + PULSE - (now - from) % PULSE else NEVER
	return math.min(hides, pulses, digs, if kit.lifetime > 0 then from + kit.lifetime - 1 else NEVER)
end

--- A unit at its post thickens its cover, unless it has just fought.
local function dig_in(entity: Entity, unit: state.Unit)
	local cover = statuses.get(entity, "entrenched")
	local before = if cover then cover.strength else 0
	local strength =
		math.min(before + percent(unit.max_hp, HOLD.shield_percent), percent(unit.max_hp, HOLD.most_shield_percent))
	if strength > before then
		local affliction: state.Affliction = { target = entity, status = "entrenched", strength = strength }
		table.insert(state.pending().statuses, affliction)
	end
end

local function prepare(entity: Entity, unit: state.Unit, kit: kits.Kit, own: Notes, now: number)
	local age, beat, lifetime = now - unit.active_from, kit.beat, kit.lifetime
	read_statuses(entity, unit)
	unit.able = age >= 0 and not unit.frozen
	unit.posted = not unit.released and (unit.held or kit.stance ~= "advance_on_clear")
	set_layers(entity, unit, kit, now)
	if unit.posted and age > 0 and age % PULSE == 0 and now > unit.exposed_until then
		dig_in(entity, unit)
	end
	if kit.taunt > 0 then
		set_taunting(own.taunters, entity, age >= 0 and not unit.silenced)
	end
	if beat > 0 and age > 0 and age % beat == 0 and not unit.silenced then
		table.insert(own.pulsing, entity)
	end
	if lifetime > 0 and age + 1 >= lifetime then
		table.insert(own.expiring, entity)
	end
end

local function prepare_woken(due: { Entity }, own: Notes, now: number)
	local rows, list = state.Unit.rows, state.kit_list()
	for index, entity in due do
		local unit = rows[entity]
		if unit and entity ~= due[index - 1] then
			prepare(entity, unit, list[unit.kit_index], own, now)
			local wake = next_wake(unit, list[unit.kit_index], now)
			if wake < NEVER then
				notes.wake_on(own, entity, math.max(wake, now + 1))
			end
		end
	end
	table.clear(due)
end

--- A unit in reach of several taunters takes the nearest, and then the oldest.
local function taunt(taunter: Entity, unit: state.Unit, own: Notes, list: { kits.Kit })
	local enemy = 3 - unit.side
	if not space.is_seen(taunter, enemy) then
		return
	end
	local kit, rows, taunted, distances = list[unit.kit_index], state.Unit.rows, own.taunted, own.taunt_distance
	local x, y = space.position(taunter)
	for _, other in space.within(x, y, kit.taunt + kit.radius, SUMMONS_OF[enemy]) do
		local other_kit, rival = list[rows[other].kit_index], taunted[other]
		local other_x, other_y = space.position(other)
		local distance = math.sqrt((other_x - x) * (other_x - x) + (other_y - y) * (other_y - y)) - kit.radius
		local can_hit = other_kit.damage > 0 and (other_kit.hits_air or not kit.flying)
		local is_first = not rival or distance < distances[other] or (distance == distances[other] and taunter < rival)
		if can_hit and is_first and distance <= other_kit.aggro + FORGIVEN then
			taunted[other], distances[other] = taunter, distance
		end
	end
end

local function taunt_all(own: Notes)
	local taunters, rows, list = own.taunters, state.Unit.rows, state.kit_list()
	table.clear(own.taunted)
	table.clear(own.taunt_distance)
	for index = #taunters, 1, -1 do
		local unit = rows[taunters[index]]
		if unit then
			taunt(taunters[index], unit, own, list)
		else
			table.remove(taunters, index)
		end
	end
end

function senses.tick(own: Notes, now: number)
	if not own.fitted then
		own.fitted = true
		for entity, unit in world.query(state.Unit) do
			units.fit(entity, unit)
		end
	end
	local due = notes.due(own, now)
	if #due > 0 then
		prepare_woken(due, own, now)
	end
	vision.look()
	space.sense(SEEN_TO_THE_EDGE)
	if #own.taunters > 0 then
		taunt_all(own)
	end
end

return table.freeze(senses)
