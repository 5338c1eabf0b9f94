--!strict
--- The screens' entry point and their state. A package's `scripts/app.luau` runs after all rules, and only when
--- something will be drawn.

export type Mod = {
	id: string,
	version: string,
	game: string,
	title: string,
	description: string,
	enabled: boolean,
	faults: { string },
}

export type Game = { id: string, title: string, description: string, mods: { Mod } }

export type Module = {
	--- Sets the function that reads input and draws each frame. `dt` is in seconds. It is the rule `app.frame`.
	define: (frame: (dt: number) -> ()) -> (),
	--- Adds a function that runs when the game is left in any way but a kill. Afterwards the engine saves a run that has
	--- changed since it was last saved, to the same slot; a game that wants no such save calls `run.stop` here.
	on_close: (close: () -> ()) -> (),
	--- Declares a table of view state and returns its getter. It is plain data that survives reloads; it is never
	--- hashed, saved or read by rules.
	state: <T>(name: string, defaults: T) -> () -> T,
	--- Reads a stored table of preferences, or nil.
	recall: (name: string) -> any,
	--- Stores a table of preferences.
	remember: (name: string, value: any) -> (),
	--- Has all words be in a language, by its tag, from the next frame on and at every later start.
	set_language: (tag: string) -> (),
	--- Takes the messages that the player should see, such as a failed write or a damaged profile.
	notices: () -> { string },
	--- Leaves: to the game from a replay, to the launcher if it came from there, else to the desktop.
	quit: () -> (),
	--- The installed games, with their mods. `folder` is where the player puts mods.
	installed: () -> { games: { Game }, folder: string },
	--- Turns an installed mod on or off. Only the launcher may.
	enable_mod: (game: string, id: string, enabled: boolean) -> (),
	--- Plays a game with its enabled mods. Only the launcher may.
	launch: (game: string) -> (),
}

return (nil :: any) :: Module
