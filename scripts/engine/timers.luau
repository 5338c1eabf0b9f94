--!strict
--- Work put off to a later tick. A timer is a handler's name plus data, so it survives saves and reloads.

export type Module = {
	--- Names a handler.
	define: (name: string, handler: (data: any) -> ()) -> (),
	--- Runs a handler on tick `world.tick() + ticks`. Timers due on one tick run in the order set.
	after: (ticks: number, name: string, data: any?) -> (),
	--- Runs the timers that are due. Call it where the game's tick order wants them; else they end the tick.
	run: () -> (),
}

return (nil :: any) :: Module
