--!strict
--- Tests, in `tests/GAME/**/*_test.luau` or a mod's `tests/`. Each case starts with no run, a new profile and empty
--- storage. It may change the world directly, and drives it with `run` and `player`. After every tick, command and
--- frame the engine checks that the state is plain data.

local game = require("./game")

--- Values by path, such as `["tiles/tile.brook/effects/1/amount"] = 3`. A path to a new id adds an entry.
export type Patch = { [string]: any }

export type Play = {
	--- The default is the game's best bot.
	bot: string?,
	--- With a seed, a run starts from the game's `setup` and these options; without, the bot takes over the run.
	seed: number?,
	options: { [string]: string }?,
	--- Stops early once this holds. It is asked after each time the bot thinks, and the ticks that follow.
	stop: (() -> boolean)?,
}

export type Module = {
	--- Declares a case, optionally with content patched for it alone.
	case: (name: string, body: () -> (), patch: Patch?) -> (),
	--- Declares a case that passes only if the game refuses to load with the patch, in words that hold `text`.
	rejects: (name: string, text: string, patch: Patch) -> (),
	--- Patches content for every case in the file.
	patch: (patch: Patch) -> (),
	--- Runs every case in the file in a language. In "pseudo" every word is longer, and `player` still finds labels
	--- by their English.
	language: (tag: string) -> (),
	--- Fails unless the values are deeply equal.
	equal: (actual: unknown, expected: unknown, label: string?) -> (),
	--- Fails unless the numbers are within `tolerance` (0.001 by default).
	near: (actual: number, expected: number, tolerance: number?, label: string?) -> (),
	--- Fails unless `body` raises an error whose message holds `text`.
	raises: (text: string, body: () -> ()) -> (),
	--- Sends a command, and fails with the reason if it is refused.
	accept: (name: string, args: { [string]: any }?) -> (),
	--- Sends a command, and fails unless it is refused with a reason that holds `text`.
	refuse: (text: string, name: string, args: { [string]: any }?) -> (),
	--- Takes all the events since they were last taken, and returns the payloads of those of one name.
	--- It hears `play` too, which the screens do not.
	heard: (name: string) -> { any },
	--- Starts the run that a bot would get, on seed 1 by default.
	start: (seed: number?, options: { [string]: string }?) -> (),
	--- Lets a bot play, at full speed and without the checks. Returns the outcome, or nil if it stopped early.
	play: (play: Play) -> game.Outcome?,
	--- Has a bot come into the game's room, where it is always ready, or come back. With nil it drops. In tests no
	--- network is used, and the question about connecting is agreed to in the next frame.
	friend: (who: { bot: string?, options: { [string]: string }? }?) -> (),
	--- As if the process had been killed and started again: only what was stored is left.
	restart: () -> (),
	--- As if the window had been closed and the game started again.
	close: () -> (),
	--- Lists the stored files, such as "saves/auto.json" and "exchange/slot1.save.json".
	files: () -> { string },
	--- Reads a stored file.
	read: (path: string) -> string?,
	--- Writes a stored file, or removes it.
	write: (path: string, contents: string?) -> (),
	--- Makes writes to storage fail, as on a full disk, or work again.
	fail_writes: (failing: boolean) -> (),
	--- Script memory in bytes, after a full collection.
	memory: () -> number,
}

return (nil :: any) :: Module
