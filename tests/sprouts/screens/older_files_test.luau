local library = require("@sprouts/queries/library")
local map = require("@sprouts/queries/map")
local older_files = require("./older_files")
local player = require("@engine/player")
local run = require("@engine/run")
local stage = require("./stage")
local state = require("@sprouts/rules/state")
local status = require("@sprouts/queries/status")
local test = require("@engine/test")
local tour = require("@lib/tour")

test.case(
	"a ravenous run from before there were steps opens and plays to its end, and the old win opens step 1",
	function()
		for path, contents in older_files do
			test.write(path, contents)
		end
		test.restart()
		player.frames(2)
		test.equal(library.highest_step(), 1)
		tour.press("space")
		tour.see("Ravenous Totems left: 1")
		test.equal({ status.get().turn, status.get().difficulty, #map.chronicle() }, { 10, 0, #map.spots() })
		test.equal(state.tally().unlocks, { { kind = "totems", id = "totem.bloomspire" } })
		local outcome = test.play({})
		run.events()
		player.wait(2)
		test.equal(stage.top(), if outcome == "win" then "victory" else "defeat")
		tour.see("Bloomspire")
	end
)
