--!strict
-- What passes between the screens and a run: commands one way, events the other.
local events = require("@engine/events")
local run = require("@engine/run")

local notify = require("./notify")

local listeners: { [string]: { (payload: any) -> () } } = {}

local play = {}

--- Lets the screens react to an event of the run. Once there is a listener, the kit is what calls `run.events`.
function play.hear(event: string, listener: (payload: any) -> ())
	events.get(event)
	listeners[event] = listeners[event] or {}
	table.insert(listeners[event], listener)
end

--- Like `hear`, through a handle from a game's `api`, which gives the payload its type.
function play.on<T>(event: events.Handle<T>, listener: (payload: T) -> ())
	play.hear(event.name, listener)
end

--- Hands the run's new events to their listeners. It happens at the start of each frame, and after `send`.
function play.deliver()
	if next(listeners) == nil then
		return
	end
	for _, happening in run.events() do
		local heard = listeners[happening.name]
		if heard then
			for _, listener in heard do
				listener(happening.payload)
			end
		end
	end
end

--- Sends a command and returns whether it was accepted. If not, the player is told why.
function play.send(command: string, args: { [string]: any }?): boolean
	local accepted, reason = run.send(command, args)
	if accepted then
		play.deliver()
	else
		notify.refuse(reason)
	end
	return accepted
end

return table.freeze(play)
