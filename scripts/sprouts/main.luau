--!strict
-- Sprouts: the rules' entry.
local checks = require("./rules/checks")
local content = require("@engine/content")
local course = require("./rules/battle/course")
local game = require("@engine/game")
local numbers = require("./queries/numbers")
local report = require("./queries/report")
local setup = require("./rules/setup")
local sight = require("./queries/sight")
local state = require("./rules/state")

require("./rules/migrations")
require("./rules/effects/vocabulary")
require("./rules/commands/turn")
require("./rules/commands/team")
require("./rules/commands/trade")
require("./profile/record")
require("./bots/simple")
require("./bots/careful")
require("./api")

game.define({
	start = setup.start,
	options = setup.options,
	setup = setup.for_bot,
	ticking = function(): boolean
		return state.run().phase == "battle"
	end,
	outcome = function(): game.Outcome?
		return state.run().outcome
	end,
	view = sight,
	progress = function(): number
		return state.run().turn
	end,
	report = report,
})

game.system("battle", course.tick)

game.explain(function(entity: number): { game.Stat }
	return numbers.entity(entity) :: any
end)

content.check(checks)

return table.freeze({})
