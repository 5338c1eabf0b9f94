--!strict
-- The standard functions that the sandbox replaces. Catching an error must not get a script past a limit.
local chain = require("./chain")
local live = require("./live")
local native = require("./native")

type Function = (...any) -> ...any

local raw_xpcall: any, raw_resume = xpcall, coroutine.resume

local guards = {}

local function notice(problem: any): any
	if type(problem) == "string" and string.find(problem, "not enough memory$") then
		native.out_of_memory()
	end
	return problem
end

--- An engine function's error is an object; scripts get its message.
local function plain(problem: any): any
	if type(notice(problem)) ~= "userdata" then
		return problem
	end
	local message = string.split(tostring(problem), "\nstack traceback:")[1]
	return (string.gsub(message, "^runtime error: ", ""))
end

local function settle(depth: number, passed: boolean, ...: any): (boolean, ...any)
	if not passed then
		local limit = native.passed_limit()
		if limit then
			error(limit, 0)
		end
		chain.leave(depth)
	end
	return passed, ...
end

function guards.pcall(body: Function, ...: any): (boolean, ...any)
	return settle(chain.depth(), raw_xpcall(body, plain, ...))
end

function guards.xpcall(body: Function, handler: Function, ...: any): (boolean, ...any)
	local function handle(problem: any): any
		local message = plain(problem)
		return if native.passed_limit() then message else handler(message)
	end
	return settle(chain.depth(), raw_xpcall(body, handle, ...))
end

local function resumed(depth: number, passed: boolean, ...: any): (boolean, ...any)
	if not passed then
		notice((...))
	end
	return settle(depth, passed, ...)
end

function guards.resume(thread: thread, ...: any): (boolean, ...any)
	return resumed(chain.depth(), raw_resume(thread, ...))
end

function guards.print(...: any)
	local words = table.pack(...)
	for index = 1, words.n do
		words[index] = tostring(words[index])
	end
	native.log(table.concat(words, "\t"))
end

--- An error handler that keeps the stack.
function guards.trace(problem: any): any
	if type(notice(problem)) == "userdata" then
		return problem
	end
	return `{problem}\nstack traceback:\n{debug.traceback("", 2)}`
end

local function leave(phase: live.Phase, depth: number, passed: boolean, ...: any): ...any
	live.enter(phase)
	if not passed then
		chain.leave(depth)
		error((...), 0)
	end
	return ...
end

--- Wraps a function for Rust to call: it runs in `phase` (or the caller's), and an error keeps its stack.
function guards.entry(phase: live.Phase?, body: Function): Function
	return function(...: any): ...any
		local outer = live.phase
		live.enter(phase or outer)
		return leave(outer, chain.depth(), raw_xpcall(body, guards.trace, ...))
	end
end

return guards
