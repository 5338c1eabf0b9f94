--!strict
--- Recorded runs, for screens. A replay carries the scripts and RON that it was played with.

export type Entry = {
	id: string,
	summary: any?,
	saved_at: string,
	imported: boolean,
	--- Whether it was played from start to end under one set of rules, with no reload or edit.
	unbroken: boolean,
	--- Whether those are the rules and content now loaded.
	same_rules: boolean,
}

--- A command's `tick` is the number of ticks that had run before it. `digest` identifies the run.
export type Record = {
	seed: number,
	setup: any,
	commands: { { tick: number, name: string, args: any } },
	digest: string,
}

export type Module = {
	--- Writes the current run's replay. Returns true and its id, or false and the reason.
	keep: (summary: any?) -> (boolean, string),
	--- The kept and imported replays, newest first. It reads the disk.
	list: () -> { Entry },
	--- An unbroken replay's seed, set-up and commands; or nil and the reason.
	read: (id: string) -> (Record?, string?),
	--- Removes a replay.
	delete: (id: string) -> (),
	--- Copies a replay that has no reload or edit in it to the exchange folder. Returns true and the path, or false and the reason.
	export: (id: string) -> (boolean, string),
	--- Does a frame's worth of `import`'s work, and returns the share that is done; or nil and why the file is refused.
	--- Once it returns 1, `import` answers at once.
	check: (offer: string) -> (number?, string?),
	--- Plays an offered file through and keeps it if every hash holds. Returns true and its id, or false and why.
	import: (offer: string) -> (boolean, string),
	--- Opens the viewer after this frame: the replay's own screens run over its world, with `watching` set, until
	--- `app.quit`. Commands are refused there, and nothing is stored. Returns true, or false and the reason.
	watch: (id: string) -> (boolean, string?),
	--- In the viewer, the ticks and commands played so far and in all; elsewhere nil.
	watching: () -> { position: number, length: number }?,
	--- In the viewer, goes to a position after this frame.
	seek: (position: number) -> (),
}

return (nil :: any) :: Module
