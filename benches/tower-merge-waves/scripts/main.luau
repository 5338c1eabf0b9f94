--!strict
-- Prints a line for each wave that is cleared or lost.
local api = require("@tower-merge/api")
local world = require("@engine/world")

local function report()
	local run = api.run()
	local depth = math.floor(run.deepest * 100)
	print(`seed {world.seed()} wave {run.wave}: {depth}% of the path, {run.summary.leaks} through, {run.lives} lives`)
end

api.events.wave_cleared.on(report)
api.events.run_lost.on(report)
