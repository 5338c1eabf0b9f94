--!strict
-- The functions that Rust calls. `vm/kernel.rs` has a typed method for each, which documents it and sets its phase.
local adoption = require("./adoption")
local bodies = require("../space/bodies")
local content = require("@engine/content")
local data = require("../base/data")
local declared = require("../base/declared")
local entries = require("./entries")
local guards = require("../base/guards")
local happenings = require("../base/happenings")
local journal = require("../base/journal")
local live = require("../base/live")
local native = require("../base/native")
local piloting = require("./piloting")
local profile_state = require("./profile_state")
local profiler = require("../base/profiler")
local registry = require("../base/registry")
local renames = require("../ecs/renames")
local shapes = require("../ecs/shapes")
local stepping = require("./stepping")
local tracing = require("./tracing")

-- Loaded for every game, so that the shape of a world does not depend on which modules its screens or tests use.
require("../space/projectiles")
require("../effects/statuses")

type Views = { states: { [string]: any }, known: { [string]: shapes.Known } }

local NO_SCREENS = "there are no screens; call app.define in scripts/app.luau, and in a test require "
	.. "@engine/player at the top of the file"

local reporter: content.Reporter = {
	error = function(at: any, field: (string | number)?, message: string)
		native.content.report(true, at, field, message)
	end,
	warning = function(at: any, field: (string | number)?, message: string)
		native.content.report(false, at, field, message)
	end,
}

local kernel: { [string]: (...any) -> ...any } = {
	start = stepping.start,
	check = stepping.check,
	apply = stepping.apply,
	tick = stepping.tick,
	is_ticking = stepping.is_ticking,
	state = stepping.state,
	attach = stepping.attach,
	begin_adoption = adoption.begin,
	migrate = adoption.migrate,
	finish_adoption = adoption.finish,
	fields = adoption.fields,
	settle_renames = renames.settle,
	setup = piloting.setup,
	find_bot = piloting.find,
	seat_bot = piloting.seat,
	is_online = entries.is_online,
	online_entry = entries.of_bot,
	check_entry = entries.check,
	online_setup = entries.setup,
	concession = entries.concession,
	adopt_profile = profile_state.adopt,
	restore_profile = profile_state.restore,
	profile = profile_state.stored,
	profile_mentions = profile_state.mentions,
	check_profile = profile_state.check,
	apply_profile = profile_state.apply,
	forget_events = happenings.take,
	take_samples = profiler.take,
	begin_journal = tracing.begin,
	take_journal = journal.take,
	show = data.show,
}

local function call(body: () -> ...any): ...any
	return body()
end

kernel.think, kernel.run_directly = call, call

for _, question in { "outcome", "view", "progress", "report" } do
	kernel[question] = function(...: unknown): any
		local answer: ((...unknown) -> any)? = (stepping.game() :: any)[question]
		return if answer then answer(...) else nil
	end
end

function kernel.mentions(state: live.State?): adoption.Mentions
	return adoption.mentions(state or stepping.state())
end

function kernel.check_content()
	for _, check in declared.checks do
		check(reporter)
	end
end

function kernel.declarations(): { registry.Declaration }
	return registry.declarations
end

function kernel.set_audience(audience: happenings.Audience): happenings.Audience
	local was = happenings.audience
	happenings.audience = audience
	return was
end

function kernel.set_profiling(on: boolean)
	profiler.on = on
end

function kernel.frame(dt: number)
	local frame = declared.frame or error(NO_SCREENS, 0)
	if live.phase.locks_world and not live.locked_profile[1] then
		native.lock(live.locked_profile, declared.profile)
	end
	if live.drawing then
		live.drawing.start()
	end
	frame(dt)
	if live.drawing then
		live.drawing.finish()
	end
end

function kernel.close_hook_count(): number
	return #declared.close_hooks
end

function kernel.run_close_hook(index: number)
	declared.close_hooks[index]()
end

function kernel.attached(): live.Instance
	return live.attached
end

function kernel.attach_copy(state: live.State)
	live.attach({ state = state, derived = {} })
end

kernel.reattach = live.attach

function kernel.sprites(): (number, { string })
	local store = bodies.of(live.instance)
	bodies.sort(store)
	return store.count, live.state.sprites
end

function kernel.entity_count(): number
	local count = 0
	for _ in live.attached.state.entities do
		count += 1
	end
	return count
end

function kernel.explain(entity: number): any
	local stats = {}
	for _, explainer in declared.explainers do
		local found = explainer(entity)
		table.move(found, 1, #found, #stats + 1, stats)
	end
	return stats
end

function kernel.views(): Views
	local views: Views = { states = declared.views, known = {} }
	for name, defaults in declared.view_defaults do
		views.known[name] = shapes.known(defaults)
	end
	return views
end

--- A view is not worth refusing a reload for: one that no longer fits starts again.
function kernel.adopt_views(stored: Views?)
	for name, defaults in declared.view_defaults do
		local view = stored and stored.states[name]
		local fits = stored and view and not shapes.fill(view, defaults, shapes.cleared(view, stored.known[name]))
		declared.views[name] = if fits then view else data.copy(defaults)
	end
end

function kernel.cases(): any
	return declared.cases, declared.patches, declared.test_language
end

local guarded = { enter = live.enter } :: { [string]: (...any) -> ...any }
for name, body in kernel do
	guarded[name] = guards.entry(body)
end

return guarded
