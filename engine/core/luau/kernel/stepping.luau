--!strict
--!native
-- The two ways in which a world changes: a command and a tick.
local adoption = require("./adoption")
local arguments = require("../api/arguments")
local bodies = require("../space/bodies")
local declared = require("../base/declared")
local game = require("@engine/game")
local live = require("../base/live")
local native = require("../base/native")
local profiler = require("../base/profiler")
local registry = require("../base/registry")
local timer_queue = require("../ecs/timer_queue")

local stepping = {}

function stepping.game(): game.Definition
	return declared.game or error("no game is declared; call game.define in scripts/main.luau", 0)
end

--- The world as it is hashed and saved. It shares its tables with the live one.
function stepping.state(): live.State
	local state = table.clone(live.state)
	state.bodies = bodies.packed(bodies.of(live.instance))
	state.timers = timer_queue.list(live.instance)
	return state
end

function stepping.attach(state: live.State?)
	live.attach(if state then { state = state, derived = {}, locked = {} } else live.void)
end

--- Does what the rules put off until the end of the step. Returns the awards that they asked for, if any.
local function finish(): { live.Award }?
	local awards, checkpoint, rewind = live.awards, live.checkpoint_wanted, live.rewind_wanted
	if checkpoint then
		local state = stepping.state()
		state.checkpoints = {}
		live.state.checkpoints[checkpoint] = native.pack(state)
		live.checkpoint_wanted = nil
	end
	if rewind then
		local state = native.unpack(live.state.checkpoints[rewind])
		state.checkpoints = live.state.checkpoints
		live.attach({ state = state, derived = {}, locked = if live.attached.locked then {} :: { any } else nil })
		native.note_rewind()
	end
	if awards[1] then
		live.awards = {}
		return awards
	end
	return nil
end

function stepping.start(seed: number, setup: any): { live.Award }?
	stepping.attach(adoption.fresh(seed))
	stepping.game().start(setup)
	return finish()
end

function stepping.check(name: string, args: any): string?
	local command = declared.commands[name]
	if not command then
		return registry.unknown("command", name, declared.commands)
	end
	local reason = arguments.misfit(name, command, args) or command.check(args)
	if reason ~= nil and type(reason) ~= "string" then
		error(`the check of "{name}" must return a reason or nil, not a {typeof(reason)}`, 0)
	end
	return reason
end

function stepping.apply(name: string, args: any): { live.Award }?
	declared.commands[name].apply(args)
	return finish()
end

function stepping.is_ticking(): boolean
	local definition = stepping.game()
	return definition.outcome() == nil and (definition.ticking == nil or definition.ticking())
end

--- Returns whether the tick ran, then its awards.
function stepping.tick(): (boolean, { live.Award }?)
	if not stepping.is_ticking() then
		return false, nil
	end
	live.state.tick += 1
	local profiling = profiler.on
	for _, system in declared.systems do
		if profiling then
			profiler.call(system.declaration, system.run)
		else
			system.run()
		end
	end
	timer_queue.finish_tick()
	return true, finish()
end

return stepping
