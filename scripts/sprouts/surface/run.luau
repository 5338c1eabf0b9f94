--!strict
-- `api.run`: how the run stands, its Commune and its counts.
local commune = require("../rules/commune")
local data = require("@engine/data")
local deeds = require("../rules/deeds")
local demand = require("./demand")
local library = require("../queries/library")
local state = require("../rules/state")
local status = require("../queries/status")

local run = { status = status.get, counted = deeds.counted, record_deed = deeds.record, setup = library.setup }

function run.turn(): number
	return state.run().turn
end

function run.pool(): { string }
	return table.clone(commune.pool())
end

function run.core(): { string }
	return table.clone(state.commune().core)
end

function run.set_hand(tile: string?)
	state.commune().hand = tile and demand.id("tiles", tile)
	if state.run().phase == "commune" then
		state.run().phase, state.commune().cards = "player", {}
	end
end

function run.finish(outcome: state.Result, cause: string)
	if outcome ~= "win" and outcome ~= "loss" then
		error(`a run ends in "win" or "loss", not {data.show(outcome)}`, 2)
	end
	demand.id("texts", `summary.{cause}`)
	if outcome == "loss" then
		demand.id("texts", `summary.hint.{cause}`)
	end
	deeds.finish(outcome, cause)
end

return table.freeze(run)
