--!strict
--- The game's RON, checked against its schemas and frozen. `trellis types GAME` writes a typed `content.luau` over
--- this module. State refers to content by id, so that an edit reaches live entities.

export type Origin = { file: string, line: number, package: string }

--- `entry` is any table from content; the message points at it, or at its `field`.
export type Reporter = {
	error: (entry: any, field: (string | number)?, message: string) -> (),
	warning: (entry: any, field: (string | number)?, message: string) -> (),
}

export type Module = {
	--- A kind's entries by id, each with an `id` field; or the record itself, for a `Single` kind.
	kind: (name: string) -> any,
	--- A kind's ids in the order written, mods last.
	ids: (name: string) -> { string },
	--- Where a table from content, or one of its fields, was written.
	origin: (entry: any, field: (string | number)?) -> Origin?,
	--- Adds a check that runs on every load, after all mods. An error refuses the load.
	check: (check: (report: Reporter) -> ()) -> (),
}

return (nil :: any) :: Module
