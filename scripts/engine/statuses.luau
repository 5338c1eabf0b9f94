--!strict
--- Timed statuses. An entity has at most one of each id. What one does is a list of effects, run with its holder as
--- the subject and the status in `cast.status`. The engine fires the triggers `applied`, `pulse`, `expired` and
--- `active` (stat ops that count while it lasts); the game may fire others.

local content = require("./content")
local effects = require("./effects")

type Entity = number

export type Status = {
	id: string,
	source: Entity?,
	strength: number,
	--- The last tick that it covers; nil if it lasts.
	ends: number?,
	next_pulse: number?,
	data: any?,
}

export type Application = { source: Entity?, strength: number?, ticks: number?, data: any? }

export type Policy = {
	--- A status's entry in content.
	definition: (id: string) -> { effects: { effects.Effect }, pulse_ticks: number? },
	--- Decides what a new status does: return the status to keep, or nil to ignore it. The default keeps the
	--- greater strength, the later end and the old pulse clock.
	admit: ((holder: Entity, new: Status, old: Status?) -> Status?)?,
	--- Which parts of a `Status` are ids of content, such as `{ id = "statuses" }`.
	references: content.References?,
	--- Called when the stats that a holder's statuses give may have changed, for games that keep them in a cache.
	changed: ((holder: Entity) -> ())?,
}

export type Module = {
	--- Sets the game's policies.
	configure: (policy: Policy) -> (),
	--- Applies a status that ends on `world.tick() + ticks`. Returns whether it was admitted.
	apply: (holder: Entity, id: string, application: Application) -> boolean,
	--- The holder's status of that id.
	get: (holder: Entity, id: string) -> Status?,
	--- All of a holder's statuses, oldest first. Read only.
	list: (holder: Entity) -> { Status },
	--- Takes a status off without firing `expired`.
	remove: (holder: Entity, id: string) -> (),
	--- Fires `pulse` for the statuses that are due, by rising holder id.
	pulse: () -> (),
	--- Removes the statuses whose last tick is this one or earlier, firing `expired`.
	expire: () -> (),
	--- Fires a trigger on each of a holder's statuses.
	fire: (holder: Entity, when: string, data: any?) -> (),
	--- A stat under the holder's `active` effects. It is cached until the statuses change, so those effects get only
	--- a status's id, strength and data, and must depend on nothing else.
	value: (holder: Entity, stat: string, base: number) -> number,
	--- The contributions behind `value`.
	explain: (holder: Entity, stat: string) -> { effects.Contribution },
}

return (nil :: any) :: Module
