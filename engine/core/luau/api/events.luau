--!strict
--!native
-- `@engine/events`. Listeners run at once, inside the step that emits; the screens take a queue of them later.
local chain = require("../base/chain")
local happenings = require("../base/happenings")
local hooks = require("../base/hooks")
local journal = require("../base/journal")
local live = require("../base/live")
local profiler = require("../base/profiler")
local registry = require("../base/registry")
local types = require("@engine/events")

local events = {}

local listeners: { [string]: { hooks.Hook } } = {}

local function tell(name: string, audience: { hooks.Hook }, payload: any)
	local depth = chain.enter(name)
	for _, listener in audience do
		if profiler.on then
			profiler.call(listener.declaration, listener.run, payload)
		elseif journal.on then
			journal.around(listener.declaration, listener.run)(payload)
		else
			listener.run(payload)
		end
	end
	chain.leave(depth)
end

local function tell_and_note(declaration: registry.Declaration, audience: { hooks.Hook }, payload: any)
	journal.around(declaration, function(shown: any)
		tell(declaration.name, audience, shown)
	end)(payload)
end

function events.on(name: string, listener: (payload: any) -> ())
	local audience = listeners[name] or error(registry.unknown("event", name, listeners), 2)
	registry.expect(listener, "function", `a listener of "{name}"`)
	table.insert(audience, { declaration = registry.note("listener", name), run = listener })
end

function events.get(name: string): types.Handle<any>
	if not listeners[name] then
		error(registry.unknown("event", name, listeners), 2)
	end
	local function on(listener: (payload: any) -> ())
		events.on(name, listener)
	end
	return { name = name, on = on }
end

function events.handle(event: types.Event<any>): types.Handle<any>
	return events.get(event.name)
end

function events.define(name: string, doc: string): types.Event<any>
	local declaration = registry.declare("event", name, doc)
	local audience: { hooks.Hook } = {}
	listeners[name] = audience
	local function emit(payload: any)
		if not live.writable then
			live.refuse(`emitting "{name}"`)
		end
		if happenings.audience ~= "nobody" then
			happenings.add(name, payload)
		end
		if journal.on then
			tell_and_note(declaration, audience, payload)
		elseif audience[1] then
			tell(name, audience, payload)
		end
	end
	return { name = name, emit = emit }
end

return (table.freeze(events) :: any) :: types.Module
