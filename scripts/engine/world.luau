--!strict
--- The state of one run: entities, components and resources. All of it is plain data (no functions, no cycles, no
--- table stored in two places), because it is hashed, saved and moved across reloads. Only rules change it:
--- to a screen, a check or a view its tables are read-only.

local content = require("./content")

--- Ids rise from 1 and are never reused.
export type Entity = number

--- `rows` is for hot loops: read it afresh each time, change the fields of its rows, and never add or remove rows.
export type Component<T> = { name: string, rows: { [Entity]: T } }

--- Data derived from the world and content. It is not saved: `get` rebuilds it after a load, a reload or `clear`.
export type Cache<T> = { get: () -> T, clear: () -> () }

export type Module = {
	--- Declares a component. Each default fixes its field's type; a field without a default is optional.
	--- `references` says which fields hold ids of content; give `{}` if none does.
	component: <T>(name: string, defaults: T, references: content.References?) -> Component<T>,
	--- Declares a table that exists once per run, and returns its getter. Call the getter each time.
	resource: <T>(name: string, defaults: T, references: content.References?) -> () -> T,
	--- Declares derived data. Call `clear` whenever something that `build` reads has changed.
	cache: <T>(build: () -> T) -> Cache<T>,
	--- Makes an entity with no components.
	spawn: () -> Entity,
	--- Removes an entity with its components, body and statuses. Safe inside a query.
	despawn: (entity: Entity) -> (),
	--- Whether the entity exists.
	alive: (entity: Entity) -> boolean,
	--- Adds or replaces a component. `fields` becomes the row, with defaults filled in.
	set: <T>(entity: Entity, component: Component<T>, fields: { [string]: any }?) -> T,
	--- The entity's row, if it has one.
	get: <T>(entity: Entity, component: Component<T>) -> T?,
	--- The entity's row; an error if it has none.
	need: <T>(entity: Entity, component: Component<T>) -> T,
	--- Takes a component off an entity. Safe inside a query.
	remove: <T>(entity: Entity, component: Component<T>) -> (),
	--- How many entities have the component.
	count: <T>(component: Component<T>) -> number,
	--- A new list of the entities that have the component, by rising id.
	ids: <T>(component: Component<T>) -> { Entity },
	--- Iterates by rising id. Rows removed meanwhile are skipped; entities spawned meanwhile are not visited.
	query: <T>(component: Component<T>) -> () -> (Entity, T),
	--- Like `query`, over the entities that have both components.
	join: <A, B>(first: Component<A>, second: Component<B>) -> () -> (Entity, A, B),
	--- The tick now running, or the last one run. The first tick is 1; a command sent before it sees 0.
	tick: () -> number,
	--- The seed that the run started from.
	seed: () -> number,
	--- Keeps the world under a name, as it stands when the current command or tick ends.
	checkpoint: (name: string) -> (),
	--- Whether a checkpoint of that name was taken in this run.
	has_checkpoint: (name: string) -> boolean,
	--- Returns to a checkpoint, random streams and tick included, when the current command or tick ends.
	rewind: (name: string) -> (),
}

return (nil :: any) :: Module
