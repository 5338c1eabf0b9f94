--!strict
--!native
-- What the steps of a tick hand to each other, and who needs looking at when. None of it is state: a fresh set of notes
-- has every unit looked at, which changes nothing for one that did not need it.
local field = require("./field")
local space = require("@engine/space")
local state = require("./state")
local world = require("@engine/world")

type Entity = world.Entity

export type Notes = {
	--- Whether bodies have been fitted to their kits since content was loaded.
	fitted: boolean,
	--- The units to look at on the next tick, and on each later one from `first_wake`. A unit may be listed twice.
	woken: { Entity },
	wakes: { [number]: { Entity }? },
	first_wake: number,
	--- The units whose taunt is in force.
	taunters: { Entity },
	--- The taunter that each unit must target on this tick, and how far its edge is. They are stale if there is none.
	taunted: { [Entity]: Entity },
	taunt_distance: { [Entity]: number },
	--- The units whose swing lands on this tick, whose `interval` effects are due, and whose time is up. The step that
	--- deals with a list empties it.
	landing: { Entity },
	pulsing: { Entity },
	expiring: { Entity },
	--- Whether a unit is near enough to a base on this tick to walk into it.
	by_a_base: boolean,
	bounds: space.Area,
	--- The centres of the bases.
	left_x: number,
	right_x: number,
	base_y: number,
}

local notes = {}

notes.get = world.cache(function(): Notes
	local left_x, base_y = field.base(state.LEFT)
	return {
		fitted = false,
		woken = {},
		wakes = {},
		first_wake = math.huge,
		taunters = {},
		taunted = {},
		taunt_distance = {},
		landing = {},
		pulsing = {},
		expiring = {},
		by_a_base = false,
		bounds = field.bounds(),
		left_x = left_x,
		right_x = (field.base(state.RIGHT)),
		base_y = base_y,
	}
end).get

--- Has the next tick look at a unit again. Call it after changing anything that `senses` works out from.
function notes.wake(entity: Entity)
	table.insert(notes.get().woken, entity)
end

--- Has a later tick look at a unit again.
function notes.wake_on(own: Notes, entity: Entity, tick: number)
	local due = own.wakes[tick] or {}
	table.insert(due, entity)
	own.wakes[tick], own.first_wake = due, math.min(own.first_wake, tick)
end

--- Returns the units to look at now, by rising id. The caller empties the list.
function notes.due(own: Notes, now: number): { Entity }
	local woken = own.woken
	for tick = own.first_wake, now do
		local due = own.wakes[tick]
		if due then
			table.move(due, 1, #due, #woken + 1, woken)
			own.wakes[tick] = nil
		end
	end
	own.first_wake = now + 1
	if #woken > 1 then
		table.sort(woken)
	end
	return woken
end

return table.freeze(notes)
