--!strict
--- The game's RON, checked against its schemas and frozen. `trellis types GAME` writes a typed `content.luau` over
--- this module. State refers to content by id, so that an edit reaches live entities.

export type Origin = { file: string, line: number, package: string }

--- `entry` is any table from content; the message points at it, or at its `field`.
export type Reporter = {
	error: (entry: any, field: (string | number)?, message: string) -> (),
	warning: (entry: any, field: (string | number)?, message: string) -> (),
}

--- Says which values of some state are ids of content, in tables shaped like that state. All else in it is plain, and
--- is never renamed or set aside.
---
--- - `"heroes"`: an id of that kind, or "" for none. `"tiles|totems"` allows either kind.
--- - `{ hero = "heroes" }`: a record. `{ "heroes" }`: a list. `content.map("heroes", values)`: a map.
--- - `"heroes?"`: an id that stays in a profile while its content is missing, for `profile.repair` to deal with.
export type References = string | { [any]: any }

export type Module = {
	--- A kind's entries by id, each with an `id` field; or the record itself, for a `Single` kind.
	kind: (name: string) -> any,
	--- A kind's ids in the order written, mods last.
	ids: (name: string) -> { string },
	--- Where a table from content, or one of its fields, was written.
	origin: (entry: any, field: (string | number)?) -> Origin?,
	--- The tag of the language in use. With a path such as "texts/ui.back", that of those words: "en" if untranslated.
	language: (path: string?) -> string,
	--- The references in a map: the kind of its keys, if they are ids, and the references in each of its values.
	map: (keys: string?, values: References?) -> References,
	--- Adds a check that runs on every load, after all mods. An error refuses the load.
	check: (check: (report: Reporter) -> ()) -> (),
}

return (nil :: any) :: Module
