local api = require("@sprouts/api")
local run = require("@engine/run")
local test = require("@engine/test")

local WILLOW = "tile.mystic.lullaby_willow"

-- The cases count on a Glade with no terrain, laid out the same on every seed.
test.patch({ ["maps/map.glade/mirrors"] = false, ["maps/map.glade/drift"] = 0, ["maps/map.glade/features"] = {} })

local function start()
	local sprouts = { "sprout.barkling", "sprout.thistle", "sprout.dewcap", "sprout.trog_slinger" }
	run.start(api.run.setup("map.glade", "totem.heartseed", sprouts), 1)
end

test.case("a Willow's warning runs down at half speed", function()
	start()
	local q, r = api.map.home()
	api.map.place(WILLOW, q + 4, r)
	api.map.add_decay(q + 5, r, true)
	local seen = {}
	for turn = 1, 5 do
		api.run.set_hand(nil)
		test.accept("end_turn")
		seen[turn] = api.map.spot(q + 4, r).warning
	end
	test.equal(seen, { 3, 3, 2, 2, 1 })
end, { ["tuning/decay/warning_turns"] = 3 })

test.case("the Commune can offer it, and its card words the op", function()
	start()
	assert(table.find(api.run.pool(), WILLOW), "the Willow is not in the pool")
	test.equal(api.words.tile(WILLOW), { "Adds 1 to the warnings on and beside it every 2 turns." })
end)
