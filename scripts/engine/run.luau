--!strict
--- How screens and tests drive a run. Rules cannot call it. Screens may read the world and call rules that change
--- nothing. The world can be replaced between frames, so they keep ids and not rows.

local game = require("./game")

export type Happening = { name: string, payload: any }

export type Module = {
	--- Starts a run, in place of any other. Without a seed it takes `--seed`, or a fresh one.
	start: (setup: any, seed: number?) -> (),
	--- Ends the run and empties the world.
	stop: () -> (),
	--- Whether there is a run.
	active: () -> boolean,
	--- Sends a command, which applies at once, or online a moment later. Returns true, or false and the reason.
	send: (name: string, args: { [string]: any }?) -> (boolean, string?),
	--- The reason that a command would be refused, or nil.
	check: (name: string, args: { [string]: any }?) -> string?,
	--- Which player is at this screen: 1, or in an online run or its replay perhaps 2.
	player: () -> number,
	--- Runs ticks at once, stopping early if the game stops ticking. Returns how many ran.
	step: (ticks: number) -> number,
	--- Sets how fast ticks follow the clock: 1 is real time and 0 is paused. A run starts at 1.
	set_speed: (speed: number) -> (),
	--- The share of a tick that has passed since the last one, for smooth drawing.
	fraction: () -> number,
	--- How the run ended, or nil.
	outcome: () -> game.Outcome?,
	--- Takes the events emitted since the last call, oldest first.
	events: () -> { Happening },
	--- Calls `explore` on a throwaway copy of the world, in which it may send commands, step and call any rule.
	--- Nothing is recorded, heard by screens or paid. It costs a copy of the world, so keep the result.
	imagine: <T>(explore: () -> T) -> T,
	--- Rises whenever the world is replaced from outside: a start, load, reload, seek or edit.
	generation: () -> number,
	--- The world's hash.
	hash: () -> string,
	--- A fresh seed, for a new profile's generator. It is fixed under `--seed` and in tests.
	fresh_seed: () -> number,
}

return (nil :: any) :: Module
