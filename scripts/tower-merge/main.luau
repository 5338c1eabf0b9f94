--!strict
-- Digimon Tower Merge: how a run starts, the order of its tick, and how it ends.
local attacks = require("./rules/attacks")
local bosses = require("./rules/bosses")
local catalog = require("@engine/content")
local content = require("./content")
local fates = require("./rules/fates")
local game = require("@engine/game")
local healing = require("./rules/healing")
local marching = require("./rules/marching")
local rules = require("@engine/rules")
local spawning = require("./rules/spawning")
local state = require("./rules/state")
local statuses = require("@engine/statuses")
local tally = require("./rules/tally")
local view = require("./queries/view")
local waves = require("./rules/waves")
local world = require("@engine/world")

-- These declare bots, commands, policies and listeners as they load.
require("./bots/careful")
require("./bots/simple")
require("./rules/afflictions")
require("./queries/describe")
require("./rules/evolution")
require("./queries/explain")
require("./rules/fusion")
require("./rules/merging")
require("./rules/ops")
require("./profile/records")
require("./rules/awards")

catalog.check(require("./rules/checks/roster"))
catalog.check(require("./rules/checks/campaign"))
catalog.check(require("./rules/checks/wiring"))

--- With `endless`, the run goes on past its victory without asking.
export type Setup = { starter: string, auto_start: boolean?, endless: boolean? }

--- Without a starter the seed picks one, each in turn, so that a range of seeds covers them evenly.
type Request = { starter: string?, auto_start: boolean?, endless: boolean? }

local tuning = content.tuning

local open = rules.define("open_run", "Gives a new run its DigiBytes, lives and starter.", function(setup: Setup)
	local run, cell = state.run(), content.map.starter_cell
	run.starter, run.digibytes, run.lives = setup.starter, tuning.starting_digibytes, tuning.lives
	run.auto_start, run.endless = setup.auto_start == true, setup.endless == true
	spawning.deliver(setup.starter, cell.x, cell.y, 0)
end)

game.define({
	start = function(setup: any)
		local asked: Request = if type(setup) == "table" then setup else {}
		local starter = asked.starter or tuning.starters[(world.seed() - 1) % #tuning.starters + 1]
		if not table.find(tuning.starters, starter) then
			error(`a run needs a starter, one of: {table.concat(tuning.starters, ", ")}`, 0)
		end
		open({ starter = starter, auto_start = asked.auto_start, endless = asked.endless })
	end,
	options = function(): { [string]: { string } }
		return { starter = table.clone(tuning.starters), endless = { "no", "yes" } }
	end,
	setup = function(options: { [string]: string }): Request
		return { starter = options.starter, endless = options.endless == "yes" }
	end,
	ticking = waves.ticking,
	outcome = function(): game.Outcome?
		local phase = state.run().phase
		return if phase == "won" then "win" elseif phase == "lost" then "loss" else nil
	end,
	progress = function(): number
		return state.run().cleared
	end,
	view = view.look,
	report = view.report,
})

game.system("clock", tally.tick)
game.system("spawns", waves.advance)
game.system("abilities", bosses.tick)
game.system("pulses", statuses.pulse)
game.system("healing", healing.tick)
game.system("movement", marching.tick)
game.system("expiry", statuses.expire)
game.system("attacks", attacks.tick)
game.system("fates", fates.tick)
game.system("wave_end", waves.conclude)

-- It comes last, because it takes a handle to every rule.
require("./api")
