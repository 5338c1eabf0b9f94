--!strict
--- Named happenings. Rules and mods hear them at once; screens collect them each frame from `run.events`.

export type Event<T> = { name: string, emit: (payload: T) -> () }

export type Module = {
	--- Declares an event. Annotate the result as `events.Event<Payload>`. A payload is a fresh table of plain data
	--- that carries what a screen needs, since the entity may be gone by the time it is drawn.
	define: (name: string, doc: string) -> Event<any>,
	--- Adds a listener. Listeners are rules: they run in load order and may change the world.
	on: (name: string, listener: (payload: any) -> ()) -> (),
}

return (nil :: any) :: Module
