--!strict
--!native
-- The timers of a run. A live world keeps them by tick, and they become one sorted list only for a snapshot.
local content = require("@engine/content")
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local references = require("./references")
local registry = require("../base/registry")
local types = require("@engine/timers")

--- No timer is due before `first`. `done` counts those of that tick which have run, and `ran` is the last tick on
--- which they were run.
type Queue = { by_tick: { [number]: { live.Timer } }, first: number, done: number, count: number, ran: number? }

local MOST_IN_A_TICK = 100_000

local public = {}
local timers = {}

local function add(queue: Queue, timer: live.Timer)
	local due = queue.by_tick[timer.tick] or {}
	table.insert(due, timer)
	queue.by_tick[timer.tick], queue.first = due, math.min(queue.first, timer.tick)
	queue.count += 1
end

local function queue_of(instance: live.Instance): Queue
	if not instance.derived[timers] then
		local queue: Queue = { by_tick = {}, first = math.huge, done = 0, count = 0 }
		for _, timer in instance.state.timers do
			add(queue, timer)
		end
		instance.derived[timers], instance.state.timers = queue, {}
	end
	return instance.derived[timers]
end

function public.define(name: string, handler: (data: any) -> (), refers_to: content.References?)
	registry.declare("timer", name)
	registry.expect(handler, "function", `the timer "{name}"`)
	declared.timers[name] = { handler = handler, references = references.declare(refers_to) }
end

function public.after(ticks: number, name: string, payload: any?)
	if not live.writable then
		live.refuse("timers.after")
	elseif not declared.timers[name] then
		error(registry.unknown("timer", name, declared.timers), 2)
	elseif ticks < 0 or ticks % 1 ~= 0 then
		error(`timers.after: the delay must be a whole number of ticks from 0, not {ticks}`, 2)
	end
	add(queue_of(live.instance), { tick = live.state.tick + ticks, name = name, data = payload })
end

--- Takes the next timer that is due by a tick.
local function take(queue: Queue, now: number): live.Timer?
	while queue.first <= now do
		local due = queue.by_tick[queue.first]
		local timer = due and due[queue.done + 1]
		if timer then
			queue.done, queue.count = queue.done + 1, queue.count - 1
			return timer
		end
		queue.by_tick[queue.first], queue.done = nil, 0
		queue.first = if queue.count > 0 then queue.first + 1 else math.huge
	end
	return nil
end

function public.run()
	if not live.writable then
		live.refuse("timers.run")
	end
	local queue, now = queue_of(live.instance), live.state.tick
	queue.ran = now
	-- The timers that were set before this began all run, however many. Only those that they set are limited.
	local name = ""
	for _ = 0, queue.count + MOST_IN_A_TICK do
		local timer = take(queue, now)
		if not timer then
			return
		end
		name = timer.name
		declared.timers[name].handler(timer.data)
	end
	error(`a chain of timers never ends: "{name}" keeps setting one for the same tick`, 2)
end

--- Ends a tick by running the timers that are due, unless a system has done so.
function timers.finish_tick()
	local queue = queue_of(live.instance)
	if queue.count > 0 and queue.ran ~= live.state.tick then
		public.run()
	end
end

--- The waiting timers as they are hashed and saved: by tick, then in the order set.
function timers.list(instance: live.Instance): { live.Timer }
	local queue, list = queue_of(instance), {}
	for tick, due in data.ordered(queue.by_tick) do
		table.move(due, if tick == queue.first then queue.done + 1 else 1, #due, #list + 1, list)
	end
	return list
end

timers.public = table.freeze(public) :: types.Module

return timers
