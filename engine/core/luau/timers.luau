--!strict
--!native
local declared = require("./declared")
local live = require("./live")
local registry = require("./registry")
local types = require("@engine/timers")

local MOST_IN_A_TICK = 100_000

local timers = {}

local handlers: { [string]: (data: any) -> () } = {}

function timers.define(name: string, handler: (data: any) -> ())
	registry.declare("timer", name)
	registry.expect(handler, "function", `the timer "{name}"`)
	handlers[name] = handler
	declared.timers[name] = true
end

function timers.after(ticks: number, name: string, data: any?)
	if not live.writable then
		live.refuse("timers.after")
	elseif not handlers[name] then
		error(registry.unknown("timer", name, handlers), 2)
	elseif ticks < 0 or ticks % 1 ~= 0 then
		error(`timers.after: the delay must be a whole number of ticks from 0, not {ticks}`, 2)
	end
	local pending, due = live.state.timers, live.state.tick + ticks
	local index = #pending + 1
	while index > 1 and pending[index - 1].tick > due do
		index -= 1
	end
	table.insert(pending, index, { tick = due, name = name, data = data })
end

function timers.run()
	if not live.writable then
		live.refuse("timers.run")
	end
	declared.timers_ran = true
	local state = live.state
	for _ = 1, MOST_IN_A_TICK do
		local timer = state.timers[1]
		if not timer or timer.tick > state.tick then
			return
		end
		table.remove(state.timers, 1)
		handlers[timer.name](timer.data)
	end
	error(`a chain of timers never ends: "{state.timers[1].name}" keeps setting one for the same tick`, 2)
end

return table.freeze(timers) :: types.Module
