--!strict
-- Project Summoner: a run is one match, and the profile is everything between matches.
local ending = require("./rules/ending")
local game = require("@engine/game")
local options = require("./rules/options")
local seats = require("./rules/seats")
local setup = require("./rules/setup")
local view = require("./queries/view")

require("./rules/ops")
require("./rules/commands")
require("./rules/tick")
require("./queries/explain")
require("./rules/cards/checks")
require("./queries/checks")

require("./profile/collection")
require("./profile/deck_building")
require("./profile/growth")
require("./profile/migrations")
require("./profile/pairing")
require("./profile/repair")
require("./profile/welcome")

require("./bots/simple")
require("./bots/careful")

require("./api")

game.define({
	start = setup.start,
	options = options.list,
	setup = options.setup,
	outcome = ending.outcome,
	view = view.view,
	online = seats,
	progress = view.seconds,
	report = view.report,
})

return nil
