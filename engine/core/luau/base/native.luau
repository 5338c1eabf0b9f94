--!strict
-- The types of the private table that `vm/natives.rs` gives the engine's own modules. This file never runs.

export type Native = {
	nearest_name: (name: string, candidates: { string }) -> string?,
	--- The id of the game or mod that holds a script, or "engine".
	package_of: (file: string) -> string,
	seed_words: (seed: number, salt: string) -> { number },
	pack: (state: any) -> buffer,
	unpack: (packed: buffer) -> any,
	clock: () -> number,
	tick_rate: number,
	--- The buffers and coroutines that may not be changed. Unlike tables, they have no read-only flag of their own.
	frozen: { [any]: boolean },
	--- Tables that scripts hold and the engine changes, which are therefore never frozen.
	engine_owned: { [any]: boolean },
	--- Makes all that these tables hold read-only, and lists in `locked` what it changed.
	lock: (locked: { any }, ...any) -> (),
	--- Undoes `lock`, and empties the list.
	unlock: (locked: { any }) -> (),
	--- Calls `work` with the world out of its reach, and returns its result, frozen.
	constant: (work: (...any) -> any, ...any) -> any,
	--- Records that memory ran out, with the stack as it is.
	out_of_memory: () -> (),
	--- The message of the limit that this call has exceeded, if it has.
	exceeded_limit: () -> string?,
	--- Raises an error that `pcall` cannot swallow.
	exceed_limit: (message: string) -> (),
	--- Tells the run that its world went back to a checkpoint.
	note_rewind: () -> (),
	--- Tells the debugger, if there is one, of an error that no script catches.
	on_error: ((message: string) -> ())?,
	log: (line: string) -> (),
	content: {
		kind: (name: string) -> any,
		kinds: () -> { string },
		ids: (name: string) -> { string },
		language: (path: string?) -> string,
		has: (kind: string, id: string) -> boolean,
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
	--- The Rust half of `app`, `profile`, `run` or `test`, from `bindings/`.
	bindings: (module: string) -> { [string]: (...any) -> ...any },
}

return (nil :: any) :: Native
