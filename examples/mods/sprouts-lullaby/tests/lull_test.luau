local board = require("@sprouts/rules/board")
local cards = require("@sprouts/queries/wording/cards")
local commune = require("@sprouts/rules/commune")
local decay = require("@sprouts/rules/decay")
local library = require("@sprouts/queries/library")
local life = require("@sprouts/rules/life")
local map = require("@sprouts/queries/map")
local run = require("@engine/run")
local state = require("@sprouts/rules/state")
local test = require("@engine/test")

local WILLOW = "tile.mystic.lullaby_willow"

-- The cases count on a Glade with no terrain, laid out the same on every seed.
test.patch({ ["maps/map.glade/mirrors"] = false, ["maps/map.glade/drift"] = 0, ["maps/map.glade/features"] = {} })

local function start()
	local sprouts = { "sprout.barkling", "sprout.thistle", "sprout.dewcap", "sprout.trog_slinger" }
	run.start(library.setup("map.glade", "totem.heartseed", sprouts), 1)
end

test.case("a Willow's warning runs down at half speed", function()
	start()
	local q, r = map.home()
	life.place(WILLOW, board.cell(q + 4, r))
	decay.put(board.cell(q + 5, r), true)
	local seen = {}
	for turn = 1, 5 do
		state.run().phase = "player"
		test.accept("end_turn")
		seen[turn] = map.spot(q + 4, r).warning
	end
	test.equal(seen, { 3, 3, 2, 2, 1 })
end, { ["tuning/decay/warning_turns"] = 3 })

test.case("the Commune can offer it, and its card words the op", function()
	start()
	assert(table.find(commune.pool(), WILLOW), "the Willow is not in the pool")
	test.equal(cards.tile(WILLOW), { "Adds 1 to the warnings on and beside it every 2 turns." })
end)
