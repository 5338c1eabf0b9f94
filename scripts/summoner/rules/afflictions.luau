--!strict
--!native
-- How statuses take hold, repeat and soak up damage.
local content = require("../content")
local happenings = require("./happenings")
local layers = require("./layers")
local notes = require("./notes")
local rules = require("@engine/rules")
local state = require("./state")
local statuses = require("@engine/statuses")
local units = require("./units")
local world = require("@engine/world")

type Entity = world.Entity
type Status = statuses.Status

local afflictions = {}

local function later(first: number?, second: number?): number?
	return if first and second then math.max(first, second) else nil
end

local admit = rules.define(
	"statuses.admit",
	"What a unit is left with when it gets a status, of which it may have one already. Nil ignores the new one.",
	function(holder: Entity, new: Status, old: Status?): Status?
		local definition = content.statuses[new.id]
		if definition.immunity and statuses.get(holder, definition.immunity.status) then
			return nil
		elseif not old then
			return new
		elseif definition.on_repeat == "replace" then
			return if new.strength >= old.strength then new else nil
		end
		if definition.on_repeat == "rekindle" and new.ends and new.next_pulse and old.next_pulse then
			new.ends += old.next_pulse - new.next_pulse
		end
		new.strength, new.ends = math.max(new.strength, old.strength), later(new.ends, old.ends)
		new.next_pulse = old.next_pulse
		return new
	end
)

statuses.configure({
	definition = function(id: string)
		return content.statuses[id] :: any
	end,
	admit = admit,
	references = { id = "statuses" },
	changed = notes.wake,
})

afflictions.inflict = rules.define(
	"statuses.inflict",
	"Gives a living unit or structure a status, which covers the next `ticks` ticks.",
	function(affliction: state.Affliction)
		local target, id = affliction.target, affliction.status
		local unit = world.get(target, state.Unit)
		if not unit or unit.hp <= 0 or bit32.btest(unit.layers, layers.BASE) then
			return
		end
		-- A command runs before the engine has counted the tick that it belongs to.
		local ticks = if affliction.ticks then affliction.ticks + state.match().now - world.tick() else nil
		if
			not statuses.apply(
				target,
				id,
				{ source = affliction.source, strength = affliction.strength, ticks = ticks }
			)
		then
			return
		end
		local immunity = content.statuses[id].immunity
		if immunity and ticks then
			statuses.apply(target, immunity.status, { ticks = ticks + immunity.extra_ticks })
		end
		local event = units.at(target, unit)
		event.status, event.ticks = id, affliction.ticks
		happenings.afflicted.emit(event)
	end
)

--- Spends a unit's shields on some damage, and returns how much they took.
function afflictions.absorb(entity: Entity, damage: number): number
	local list, left = statuses.list(entity), damage
	for index = #list, 1, -1 do
		local status = list[index]
		if content.statuses[status.id].absorbs then
			local taken = math.min(left, status.strength)
			left, status.strength = left - taken, status.strength - taken
			if status.strength <= 0 then
				statuses.remove(entity, status.id)
			end
		end
	end
	return damage - left
end

--- How much damage a unit's shields can still take.
function afflictions.shield(entity: Entity): number
	local total = 0
	for _, status in statuses.list(entity) do
		total += if content.statuses[status.id].absorbs then status.strength else 0
	end
	return total
end

return table.freeze(afflictions)
