--!strict
-- What the game and its mods have declared. The public modules fill this in, and the kernel reads it.
local bots = require("@engine/bots")
local content = require("@engine/content")
local game = require("@engine/game")
local hooks = require("./hooks")
local registry = require("./registry")

export type Command = { args: { [string]: string }, check: hooks.Function, apply: hooks.Function, durable: boolean? }
export type Migration = { declaration: registry.Declaration, migrate: (stored: any) -> () }
export type Timer = { handler: (data: any) -> (), references: content.References }
export type ProfileField = { declaration: registry.Declaration, references: content.References? }

return {
	game = nil :: game.Definition?,
	systems = {} :: { hooks.Hook },
	commands = {} :: { [string]: Command },
	timers = {} :: { [string]: Timer },
	migrations = {} :: { Migration },
	explainers = {} :: { (entity: number) -> { game.Stat } },
	checks = {} :: { (report: content.Reporter) -> () },
	bots = {} :: { [string]: bots.Definition },
	best_bot = nil :: string?,
	profile_defaults = {} :: { [string]: any },
	profile_fields = {} :: { [string]: ProfileField },
	profile_commands = {} :: { [string]: Command },
	profile_migrations = {} :: { Migration },
	profile_repairs = {} :: { (profile: any) -> { string }? },
	view_defaults = {} :: { [string]: { [any]: any } },
	frame = nil :: ((dt: number) -> ())?,
	close_hooks = {} :: { () -> () },
	cases = {} :: { { name: string, body: (() -> ())?, rejected: string?, patch: { [string]: any } } },
	test_language = nil :: string?,
	patches = {} :: { { [string]: any } },
	--- The two tiers of state that are no part of the run: the profile's fields, and each view by name.
	profile = {} :: { [string]: any },
	views = {} :: { [string]: any },
}
