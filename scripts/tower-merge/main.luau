--!strict
-- Digimon Tower Merge: how a run starts, the order of its tick, and how it ends.
local atlas = require("./rules/atlas")
local attacks = require("./rules/attacks")
local bosses = require("./rules/bosses")
local catalog = require("@engine/content")
local content = require("./content")
local course = require("./rules/course")
local fates = require("./rules/fates")
local field = require("./rules/field")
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
require("./rules/resettling")
require("./profile/records")
require("./rules/awards")

catalog.check(require("./rules/checks/roster"))
catalog.check(require("./rules/checks/campaign"))
catalog.check(require("./rules/checks/wiring"))

--- With `endless`, the run goes on past its victory without asking.
export type Setup = {
	starter: string,
	map: string?,
	difficulty: string?,
	campaign: string?,
	auto_start: boolean?,
	endless: boolean?,
}

local tuning = content.tuning

local CHOICES: { { name: string, ids: { string } } } = {
	{ name = "starter", ids = tuning.starters },
	{ name = "map", ids = table.move(atlas.ids, 2, #atlas.ids, 2, { atlas.HOME_NAME }) },
	{ name = "difficulty", ids = catalog.ids("difficulties") },
	{ name = "campaign", ids = catalog.ids("campaigns") },
}

local open = rules.define("open_run", "Gives a new run its DigiBytes, lives and starter.", function(setup: Setup)
	local run = state.run()
	run.map = if setup.map == atlas.HOME_NAME then atlas.HOME else setup.map or atlas.HOME
	run.difficulty = setup.difficulty or run.difficulty
	run.campaign, run.starter = setup.campaign or run.campaign, setup.starter
	local campaign, cell = course.campaign(), field.layout().map.starter_cell
	run.digibytes, run.lives = campaign.starting_digibytes or tuning.starting_digibytes, tuning.lives
	run.auto_start, run.endless = setup.auto_start == true, setup.endless == true and campaign.endless
	run.wave = course.after(0)
	spawning.deliver(setup.starter, cell.x, cell.y, 0)
end)

game.migration("the last boss returns", function(stored: game.Stored)
	for _, boss in stored.components.boss or {} do
		boss.returns, boss.fatal = boss.fatal, false
	end
end)

game.define({
	start = function(setup: any)
		local asked: any = if type(setup) == "table" then table.clone(setup) else {}
		-- Without a starter the seed picks one, each in turn, so that a range of seeds covers them evenly.
		asked.starter = asked.starter or tuning.starters[(world.seed() - 1) % #tuning.starters + 1]
		asked.map = if asked.map == atlas.HOME then nil else asked.map
		for _, choice in CHOICES do
			if asked[choice.name] ~= nil and not table.find(choice.ids, asked[choice.name] :: string) then
				error(`a run needs a {choice.name}, one of: {table.concat(choice.ids, ", ")}`, 0)
			end
		end
		open(asked)
	end,
	options = function(): { [string]: { string } }
		local options = { endless = { "no", "yes" } } :: { [string]: { string } }
		for _, choice in CHOICES do
			options[choice.name] = table.clone(choice.ids)
		end
		return options
	end,
	setup = function(options: { [string]: string }): { [string]: any }
		local setup: { [string]: any } = table.clone(options)
		setup.endless = options.endless == "yes"
		return setup
	end,
	ticking = waves.ticking,
	outcome = function(): game.Outcome?
		local phase = state.run().phase
		return if phase == "won" then "win" elseif phase == "lost" then "loss" else nil
	end,
	progress = function(): number
		return course.place(state.run().cleared)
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
