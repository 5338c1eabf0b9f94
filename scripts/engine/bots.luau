--!strict
--- Players for `trellis sim` and tests. While a bot thinks the world is out of its reach: it has the game's view,
--- content, and rules that read neither.

local random = require("./random")

export type Turn = {
	--- The game's view as it is now.
	look: () -> any,
	--- Sends a command; returns whether it was accepted, or the reason.
	send: (name: string, args: { [string]: any }?) -> (boolean, string?),
	--- Which player it is: 1, or online perhaps 2. There a command lands a moment later, and the bot waits for that.
	player: number,
	--- The bot's own notes and chance, kept for the run.
	memory: { [string]: any },
	generator: random.Generator,
}

export type Definition = {
	doc: string,
	--- Marks the bot that `trellis sim` uses by default.
	best: boolean?,
	--- Acts, and returns how many ticks may pass before it thinks again (1 if nil). It thinks sooner if the game
	--- stops ticking.
	think: (turn: Turn) -> number?,
}

export type Module = {
	--- Declares a bot.
	define: (name: string, definition: Definition) -> (),
}

return (nil :: any) :: Module
