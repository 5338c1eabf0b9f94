--!strict
-- The types of the private table that Rust gives the engine's own modules. This file never runs.

export type Native = {
	nearest_name: (name: string, candidates: { string }) -> string?,
	seed_words: (seed: number, salt: string) -> { number },
	pack: (state: any) -> buffer,
	unpack: (packed: buffer) -> any,
	clock: () -> number,
	tick_rate: number,
	--- Records that memory ran out, with the stack as it is.
	out_of_memory: () -> (),
	--- The message of the limit that this call has passed, if it has.
	passed_limit: () -> string?,
	--- Raises an error that `pcall` cannot swallow.
	pass_limit: (message: string) -> (),
	note_rewind: () -> (),
	log: (line: string) -> (),
	content: {
		kind: (name: string) -> any,
		ids: (name: string) -> { string },
		origin: (entry: any, field: (string | number)?) -> any,
		report: (is_error: boolean, entry: any, field: (string | number)?, message: string) -> (),
	},
	space: {
		bind: (rows: buffer) -> (),
		separate: (count: number, change: number, ...any) -> (),
		move: (count: number, ...number) -> (),
		look: (count: number, change: number, hidden: number, known: number, ...number) -> (),
		sense: (count: number, change: number, edge: boolean, seen: boolean) -> (),
		in_sight: (count: number, team: number, x: number, y: number) -> boolean,
		within: (count: number, change: number, ...any) -> { number },
		nearest: (count: number, change: number, ...any) -> (number?, number),
	},
	app: { [string]: (...any) -> ...any },
	profile: { [string]: (...any) -> ...any },
	run: { [string]: (...any) -> ...any },
	test: { [string]: (...any) -> ...any },
}

return (nil :: any) :: Native
