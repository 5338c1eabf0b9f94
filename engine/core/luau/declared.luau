--!strict
-- What the game and its mods have declared about the run, for the kernel.
local bots = require("@engine/bots")
local content = require("@engine/content")
local game = require("@engine/game")
local hooks = require("./hooks")

export type Command = { args: { [string]: string }, check: hooks.Function, apply: hooks.Function, durable: boolean? }
export type Migration = { name: string, migrate: (stored: any) -> () }

return {
	game = nil :: game.Definition?,
	systems = {} :: { hooks.Hook },
	commands = {} :: { [string]: Command },
	timers = {} :: { [string]: boolean },
	migrations = {} :: { Migration },
	renames = {} :: { [string]: string },
	explainers = {} :: { (entity: number) -> { game.Stat } },
	checks = {} :: { (report: content.Reporter) -> () },
	bots = {} :: { [string]: bots.Definition },
	best_bot = nil :: string?,
	profile_defaults = {} :: { [string]: any },
	profile_commands = {} :: { [string]: Command },
	profile_migrations = {} :: { Migration },
	view_defaults = {} :: { [string]: { [any]: any } },
	frame = nil :: ((dt: number) -> ())?,
	closers = {} :: { () -> () },
	cases = {} :: { { name: string, body: (() -> ())?, rejected: string?, patch: { [string]: any } } },
	patches = {} :: { { [string]: any } },
	--- The other two tiers of state.
	profile = {} :: { [string]: any },
	views = {} :: { [string]: any },
	--- Whether a system ran the timers in this tick.
	timers_ran = false,
}
