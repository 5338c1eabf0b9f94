--!strict
local hooks = require("./hooks")
local live = require("./live")
local native = require("./native")
local types = require("@engine/run")

local run: { [string]: (...any) -> ...any } = {}

local functions = table.clone(native.run)
functions.events = hooks.take_happenings

for name, call in functions do
	run[name] = function(...: any): ...any
		if live.in_run or live.phase == "loading" then
			error(`run.{name} is for screens and tests, once they are running; rules and bots cannot call it`, 2)
		end
		return call(...)
	end
end

return (table.freeze(run) :: any) :: types.Module
