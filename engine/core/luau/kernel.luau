--!strict
-- The functions that Rust calls, each in the phase that says what scripts may do meanwhile.
local adoption = require("./adoption")
local arguments = require("./arguments")
local bodies = require("./bodies")
local content = require("@engine/content")
local data = require("./data")
local declared = require("./declared")
local guards = require("./guards")
local hooks = require("./hooks")
local live = require("./live")
local native = require("./native")
local piloting = require("./piloting")
local profiler = require("./profiler")
local registry = require("./registry")
local stepping = require("./stepping")

-- Loaded for every game, so that the shape of a world does not depend on which modules its screens or tests use.
require("./projectiles")
require("./statuses")

local entry = guards.entry

local profile_migrations = {}

local reporter: content.Reporter = {
	error = function(at: any, field: (string | number)?, message: string)
		native.content.report(true, at, field, message)
	end,
	warning = function(at: any, field: (string | number)?, message: string)
		native.content.report(false, at, field, message)
	end,
}

local kernel = {
	load = entry("loading", function(load: () -> ())
		load()
	end),
	start = entry("rules", stepping.start),
	check = entry("check", stepping.check),
	apply = entry("rules", stepping.apply),
	tick = entry("rules", stepping.tick),
	is_ticking = entry("check", stepping.is_ticking),
	state = stepping.state,
	attach = entry(nil, stepping.attach),
	adopt = entry("check", adoption.world),
	mentions = entry(nil, adoption.mentions),
	adopt_views = entry(nil, adoption.views),
	setup = entry("check", piloting.setup),
	forget_events = hooks.take_happenings,
	take_samples = profiler.take,
}

function kernel.seal(testing: boolean)
	live.enter(if testing then "test" else "screens")
	live.attach(live.void)
end

kernel.check_content = entry("check", function()
	for _, check in declared.checks do
		check(reporter)
	end
end)

function kernel.declarations(): { registry.Declaration }
	return registry.declarations
end

--- Sets whether events are kept for the screens, and returns what it was.
function kernel.listen(listening: boolean): boolean
	local was = live.listening
	live.listening = listening
	return was
end

function kernel.set_profiling(on: boolean)
	profiler.on = on
end

kernel.ask = entry("check", function(question: string): any
	local answer: (() -> any)? = (stepping.game() :: any)[question]
	return if answer then answer() else nil
end)

kernel.frame = entry("screens", function(dt: number)
	local frame = declared.frame or error("there are no screens; call app.define in scripts/app.luau", 0)
	frame(dt)
end)

kernel.close = entry("screens", function()
	for _, close in declared.closers do
		close()
	end
end)

--- Runs a function that may change the world directly: a console line, or what `run.imagine` was given.
kernel.meddle = entry("test", function(body: () -> ...any): ...any
	return body()
end)

--- Attaches a copy of the world, and returns the function that puts the real one back.
function kernel.stand_in(state: live.State): () -> ()
	local real = live.instance
	local function put_back()
		stepping.attach(nil)
		live.attach(real)
	end
	local attached, problem = pcall(stepping.attach :: (live.State) -> any, state)
	if not attached then
		put_back()
		error(problem, 0)
	end
	return put_back
end

kernel.seat = entry("check", function(wanted: string?): (string, () -> number)
	local name, think = piloting.seat(wanted)
	return name, entry("check", think)
end)

function kernel.sprites(): (number, { string })
	return bodies.of(live.instance).count, live.state.sprites
end

function kernel.entity_count(): number
	local count = 0
	for _ in live.state.entities do
		count += 1
	end
	return count
end

kernel.explain = entry("check", function(entity: number): any
	local stats = {}
	for _, explainer in declared.explainers do
		local found = explainer(entity)
		table.move(found, 1, #found, #stats + 1, stats)
	end
	return stats
end)

kernel.show = entry(nil, data.show)

function kernel.views(): any
	return declared.views
end

function kernel.profile(): any
	return { fields = declared.profile, migrations = profile_migrations }
end

kernel.adopt_profile = entry("check", function(stored: any): (adoption.Findings, { [string]: string })
	local profile, findings = adoption.profile(stored)
	declared.profile, profile_migrations = profile.fields, profile.migrations
	return findings, adoption.profile_mentions(profile.fields)
end)

kernel.profile_mentions = entry(nil, function(): { [string]: string }
	return adoption.profile_mentions(declared.profile)
end)

kernel.check_profile = entry("screens", function(name: string, args: any): string?
	local command = declared.profile_commands[name]
	if not command then
		return registry.unknown("profile command", name, declared.profile_commands)
	end
	return arguments.misfit(name, command, args) or command.check(declared.profile, args)
end)

kernel.apply_profile = entry("screens", function(name: string, args: any): (any, boolean?)
	local command = declared.profile_commands[name]
	return data.copy((command.apply(declared.profile, args))), command.durable
end)

function kernel.is_in_run(): boolean
	return live.in_run or live.phase == "loading"
end

function kernel.cases(): any
	return declared.cases, declared.patches
end

return kernel
