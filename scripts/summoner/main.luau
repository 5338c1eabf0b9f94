--!strict
-- Project Summoner: a run is one match, and the profile is everything between matches.
local ending = require("./rules/ending")
local game = require("@engine/game")
local options = require("./bots/options")
local setup = require("./rules/setup")
local view = require("./rules/view")

require("./rules/ops")
require("./rules/commands")
require("./rules/tick")
require("./rules/explain")
require("./cards/checks")

require("./loop/collection")
require("./loop/deck_building")
require("./loop/growth")
require("./loop/pairing")
require("./loop/welcome")

require("./bots/simple")
require("./bots/careful")

game.define({
	start = setup.start,
	options = options.list,
	setup = options.setup,
	outcome = ending.outcome,
	view = view.view,
	progress = view.seconds,
	report = view.report,
})

return nil
