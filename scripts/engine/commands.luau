--!strict
--- The one door through which screens, bots, tests and replays change a run. They send with `run.send`.

local rules = require("./rules")

export type Definition = {
	--- One line on what the command does.
	doc: string,
	--- The arguments: "integer", "number", "string", "boolean" or "table", with "?" after an optional one.
	args: { [string]: string }?,
	--- Returns the reason for a refusal, in words for the player, or nil. It must change nothing.
	check: ((args: any) -> string?)?,
	--- Carries out an accepted command. If it raises an error, the world goes back to how it was.
	apply: (args: any) -> (),
}

--- A command as a mod sees it, with the type of its arguments. `send` is for screens and tests.
export type Handle<Args> = {
	name: string,
	check: rules.Handle<(Args), (string?)>,
	apply: rules.Handle<(Args), ()>,
	send: (args: Args) -> (boolean, string?),
}

export type Module = {
	--- Declares a command. Its halves become the rules `NAME.check` and `NAME.apply`, which a mod can wrap.
	define: (name: string, definition: Definition) -> (),
	--- The handle of a command, for a game's `api`. Annotate it as `commands.Handle<Args>`.
	get: (name: string) -> Handle<any>,
}

return (nil :: any) :: Module
