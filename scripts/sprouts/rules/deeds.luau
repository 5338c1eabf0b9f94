--!strict
-- Counts what happens in a run, passes the counts that outlive it to the profile, and ends the run.
local difficulty = require("./difficulty")
local happenings = require("./happenings")
local profile = require("@engine/profile")
local state = require("./state")
local unlocks = require("./unlocks")

local deeds = {}

--- This run's count of something.
function deeds.counted(name: string): number
	return state.tally().counts[name] or 0
end

--- Adds to a count that ends with the run.
function deeds.count(name: string, amount: number?)
	state.tally().counts[name] = deeds.counted(name) + (amount or 1)
end

--- Adds one to a lifetime count, and announces what that unlocks.
function deeds.record(deed: string)
	local tally = state.tally()
	local before = table.clone(tally.deeds)
	tally.deeds[deed] = (before[deed] or 0) + 1
	deeds.count(deed)
	profile.award(`{deed}/{deeds.counted(deed)}`, "record_deed", { deed = deed })
	for _, lock in unlocks.locks do
		if unlocks.is_open(lock.id, tally.deeds) and not unlocks.is_open(lock.id, before) then
			table.insert(tally.unlocks, { kind = lock.kind, id = lock.id })
			happenings.unlocked.emit({ kind = lock.kind, id = lock.id, name = lock.name })
		end
	end
end

--- Ends the run, unless it has ended.
function deeds.finish(outcome: state.Result, cause: string)
	local run = state.run()
	if run.outcome then
		return
	end
	run.phase, run.outcome, run.cause, run.step = "over", outcome, cause, nil
	if outcome == "win" then
		deeds.record("wins")
		deeds.record(run.map)
		deeds.record(difficulty.id(run.difficulty))
	end
	happenings.run_ended.emit({ outcome = outcome, cause = cause })
end

return table.freeze(deeds)
