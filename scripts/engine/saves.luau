--!strict
--- Save slots, for screens. A slot's name is letters, digits, "-" and "_".

export type Slot = {
	--- A "blocked" save is whole, and needs other mods or a newer Trellis.
	state: "empty" | "ready" | "blocked" | "damaged",
	--- What `write` was given, and when.
	summary: any?,
	saved_at: string?,
	--- Why it cannot be loaded.
	problem: string?,
	--- Whether the previous save in the slot can be loaded instead.
	backup: boolean,
	--- What differs from the mods that it was saved with, and what loading would lose. Show it before loading.
	changes: { string },
	--- The mods that it was saved with and that are not loaded, and whether `turn_on_mods` can bring them all.
	missing_mods: { string },
	can_turn_on: boolean,
}

--- A file that the player dropped on the window, picked with `browse` or put in the exchange folder.
export type Offer = { id: string, name: string, dropped: boolean }

export type Module = {
	--- Saves the run, or one of its checkpoints. Returns true, or false and the reason. A save in the slot that
	--- cannot be loaded whole is first moved to the exchange folder, as it is by `delete` and `import`.
	write: (slot: string, summary: any?, checkpoint: string?) -> (boolean, string?),
	--- Describes a slot. It reads the disk: call it when a screen opens, not each frame.
	inspect: (slot: string) -> Slot,
	--- Makes the slot's run, or its backup's, the current one. Returns true, or false and the reason.
	load: (slot: string, backup: boolean?) -> (boolean, string?),
	--- Turns on the installed mods that a slot was saved with. They load after this frame.
	turn_on_mods: (slot: string) -> (boolean, string?),
	--- Empties a slot.
	delete: (slot: string) -> (),
	--- Copies a slot to the exchange folder. Returns true and the file's path, or false and the reason.
	export: (slot: string) -> (boolean, string),
	--- Copies an offered file into a slot if it is a valid save of this game. Otherwise the slot keeps what it had.
	import: (slot: string, offer: string) -> (boolean, string?),
	--- Opens the system's dialog, in which the player can pick a file. It then comes first among the offers.
	browse: () -> (),
	--- Lets the player choose a place for what `saves.export` or `replays.export` has written, by the path that it gave.
	--- A desktop moves the file there, and a browser downloads it.
	deliver: (path: string) -> (),
	--- Whether the player can open the exchange folder. In a browser they cannot, so do not name it to them.
	has_folder: () -> boolean,
	--- The files on offer, of saves or of replays, and the exchange folder's path.
	offers: (what: "save" | "replay") -> ({ Offer }, string),
}

return (nil :: any) :: Module
