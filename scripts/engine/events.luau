--!strict
--- Named happenings. Rules and mods hear them at once; screens collect them each frame from `run.events`.

export type Event<T> = { name: string, emit: (payload: T) -> () }

--- An event as a mod sees it, with the type of its payload.
export type Handle<T> = { name: string, on: (listener: (payload: T) -> ()) -> () }

export type Module = {
	--- Declares an event. Annotate the result as `events.Event<Payload>`. A payload is a fresh table of plain data
	--- that carries what a screen needs, since the entity may be gone by the time it is drawn.
	define: (name: string, doc: string) -> Event<any>,
	--- Adds a listener. Listeners are rules: they run in load order and may change the world.
	on: (name: string, listener: (payload: any) -> ()) -> (),
	--- The typed handle of an event, for a game's `api`.
	handle: <T>(event: Event<T>) -> Handle<T>,
	--- The handle of an event by its name. An unknown name is an error that offers the nearest.
	get: (name: string) -> Handle<any>,
}

return (nil :: any) :: Module
