--!strict
--- Save slots, for screens. A slot's name is letters, digits, "-" and "_".

export type Slot = {
	state: "empty" | "ready" | "damaged",
	--- What `write` was given, and when.
	summary: any?,
	saved_at: string?,
	--- Why it cannot be loaded.
	problem: string?,
	--- Whether the previous save in the slot can be loaded instead.
	backup: boolean,
	--- What differs from the mods that it was saved with, and what loading would lose. Show it before loading.
	changes: { string },
}

--- A file that the player dropped on the window or put in the exchange folder.
export type Offer = { id: string, name: string, dropped: boolean }

export type Module = {
	--- Saves the run, or one of its checkpoints. Returns true, or false and the reason.
	write: (slot: string, summary: any?, checkpoint: string?) -> (boolean, string?),
	--- Describes a slot. It reads the disk: call it when a screen opens, not each frame.
	inspect: (slot: string) -> Slot,
	--- Makes the slot's run, or its backup's, the current one. Returns true, or false and the reason.
	load: (slot: string, backup: boolean?) -> (boolean, string?),
	--- Empties a slot.
	delete: (slot: string) -> (),
	--- Copies a slot to the exchange folder. Returns true and the file's path, or false and the reason.
	export: (slot: string) -> (boolean, string),
	--- Copies an offered file into a slot if it is a sound save of this game. Otherwise the slot keeps what it had.
	import: (slot: string, offer: string) -> (boolean, string?),
	--- The files on offer, of saves or of replays, and the exchange folder's path.
	offers: (what: "save" | "replay") -> ({ Offer }, string),
}

return (nil :: any) :: Module
