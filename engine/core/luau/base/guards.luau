--!strict
-- The standard functions that the sandbox replaces, so that catching an error cannot get a script past a limit.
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

local function settle(depth: number, groups: number, passed: boolean, ...: any): (boolean, ...any)
	if not passed then
		local limit = native.exceeded_limit()
		if limit then
			error(limit, 0)
		end
		chain.leave(depth)
		if live.drawing and live.open_groups > groups then
			live.drawing.close_groups(groups)
		end
	end
	return passed, ...
end

function guards.pcall(body: Function, ...: any): (boolean, ...any)
	return settle(chain.depth(), live.open_groups, raw_xpcall(body, plain, ...))
end

function guards.xpcall(body: Function, handler: Function, ...: any): (boolean, ...any)
	local function handle(problem: any): any
		local message = plain(problem)
		return if native.exceeded_limit() then message else handler(message)
	end
	return settle(chain.depth(), live.open_groups, raw_xpcall(body, handle, ...))
end

local function resumed(depth: number, groups: number, passed: boolean, ...: any): (boolean, ...any)
	if not passed then
		notice((...))
	end
	return settle(depth, groups, passed, ...)
end

function guards.resume(thread: thread, ...: any): (boolean, ...any)
	if native.frozen[thread] then
		error(
			"this coroutine was made as the rules loaded, and no save could hold it; keep its progress in the world",
			2
		)
	end
	return resumed(chain.depth(), live.open_groups, raw_resume(thread, ...))
end

local function unwrap(passed: boolean, ...: any): ...any
	if not passed then
		error((...), 0)
	end
	return ...
end

function guards.wrap(body: Function): Function
	local thread = coroutine.create(body)
	return function(...: any): ...any
		return unwrap(guards.resume(thread, ...))
	end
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
	if native.on_error then
		native.on_error(tostring(problem))
	end
	if type(notice(problem)) == "userdata" then
		return problem
	end
	local message = tostring(problem)
	if string.find(message, "modify a readonly table$") then
		message ..= `; {live.phase.advice}`
	end
	return `{message}\nstack traceback:\n{debug.traceback("", 2)}`
end

local function leave(depth: number, passed: boolean, ...: any): ...any
	if not passed then
		chain.leave(depth)
		error((...), 0)
	end
	return ...
end

--- Wraps a function for Rust to call, so that an error keeps its stack.
function guards.entry(body: Function): Function
	return function(...: any): ...any
		return leave(chain.depth(), raw_xpcall(body, guards.trace, ...))
	end
end

return guards
