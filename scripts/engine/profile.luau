--!strict
--- What outlives a run: unlocks, collections, currencies. It is plain data, changed only by its own commands and
--- saved after each. Rules cannot read it: a run gets what it needs in its set-up.

local content = require("./content")

export type Command = {
	doc: string,
	--- As for `commands.define`.
	args: { [string]: string }?,
	--- Returns the reason for a refusal, or nil. It must change nothing.
	check: ((profile: any, args: any) -> string?)?,
	--- Whether the command is undone and refused if the profile cannot be written, as a stake must be. Otherwise the
	--- player is warned, and the write is tried again until it works.
	durable: boolean?,
	--- Changes the profile. What it returns goes to the sender.
	apply: (profile: any, args: any) -> ...any,
}

export type Module = {
	--- Declares the fields of a new profile and returns its getter, for reading. New fields reach old profiles.
	--- `references` says, by field, which values are ids of content. While a mod is off, each list item or map entry
	--- that needs it is set aside inside the profile, and it comes back with the mod.
	define: <T>(defaults: T, references: { [string]: content.References }?) -> () -> T,
	--- Declares a command. Its halves become the rules `profile.NAME.check` and `profile.NAME.apply`.
	command: (name: string, command: Command) -> (),
	--- For screens: sends a command. Returns true and its result, or false and the reason.
	send: (name: string, args: { [string]: any }?) -> (boolean, any),
	--- For screens: the reason that a command would be refused, or nil.
	check: (name: string, args: { [string]: any }?) -> string?,
	--- For rules: asks for a profile command when the current command or tick ends. Only live play pays it, and
	--- only once for each `key` in a run, however often the run is loaded or rewound.
	award: (key: string, name: string, args: { [string]: any }?) -> (),
	--- Declares a change to stored profiles. It runs once on each profile that has met its package without it.
	migration: (name: string, migrate: (profile: any) -> ()) -> (),
	--- Adds a function that runs whenever the profile is opened or the rules reload, after things have been set aside
	--- or have come back. It mends what depended on them, and returns what to tell the player if it changed anything.
	repair: (repair: (profile: any) -> { string }?) -> (),
}

return (nil :: any) :: Module
