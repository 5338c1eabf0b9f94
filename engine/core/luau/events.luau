--!strict
--!native
local chain = require("./chain")
local hooks = require("./hooks")
local live = require("./live")
local profiler = require("./profiler")
local registry = require("./registry")
local types = require("@engine/events")

local events = {}

local listeners: { [string]: { hooks.Hook } } = {}

local function tell(name: string, audience: { hooks.Hook }, payload: any)
	local depth = chain.enter(name)
	for _, listener in audience do
		if profiler.on then
			profiler.call(listener.declaration, listener.run, payload)
		else
			listener.run(payload)
		end
	end
	chain.leave(depth)
end

function events.define(name: string, doc: string): types.Event<any>
	registry.declare("event", name, doc)
	local audience: { hooks.Hook } = {}
	listeners[name] = audience
	local function emit(payload: any)
		if not live.writable then
			live.refuse(`emitting "{name}"`)
		end
		if live.listening then
			hooks.announce(name, payload)
		end
		if audience[1] then
			tell(name, audience, payload)
		end
	end
	return { name = name, emit = emit }
end

function events.on(name: string, listener: (payload: any) -> ())
	local audience = listeners[name] or error(registry.unknown("event", name, listeners), 2)
	registry.expect(listener, "function", `a listener of "{name}"`)
	table.insert(audience, { declaration = registry.note("listener", name), run = listener })
end

return table.freeze(events) :: types.Module
