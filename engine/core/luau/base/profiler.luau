--!strict
-- Time spent in each system and hook, for the editor. Nested hooks count towards their callers too.
local native = require("./native")
local registry = require("./registry")

export type Sample = { declaration: registry.Declaration, seconds: number, calls: number }

local profiler = { on = false }

local samples: { [registry.Declaration]: Sample } = {}

local function record(declaration: registry.Declaration, started: number, ...: any): ...any
	local sample = samples[declaration] or { declaration = declaration, seconds = 0, calls = 0 }
	samples[declaration] = sample
	sample.seconds += native.clock() - started
	sample.calls += 1
	return ...
end

function profiler.call(declaration: registry.Declaration, run: (...any) -> ...any, ...: any): ...any
	return record(declaration, native.clock(), run(...))
end

function profiler.take(): { Sample }
	local taken = {}
	for _, sample in samples do
		table.insert(taken, sample)
	end
	table.clear(samples)
	return taken
end

return profiler
