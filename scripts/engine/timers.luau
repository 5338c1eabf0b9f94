--!strict
--- Work put off to a later tick. A timer is a handler's name plus data, so it survives saves and reloads.

local content = require("./content")

export type Module = {
	--- Names a handler. `references` says which parts of its data are ids of content.
	define: (name: string, handler: (data: any) -> (), references: content.References?) -> (),
	--- Runs a handler on tick `world.tick() + ticks`. Timers due on one tick run in the order set.
	after: (ticks: number, name: string, data: any?) -> (),
	--- Runs the timers that are due. Call it where the game's tick order wants them; else they end the tick.
	run: () -> (),
}

return (nil :: any) :: Module
