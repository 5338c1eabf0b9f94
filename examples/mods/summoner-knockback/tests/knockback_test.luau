local api = require("@summoner/api")
local run = require("@engine/run")
local test = require("@engine/test")

local function start()
	run.start(api.match.quiet_setup("void"), 1)
end

--- The right side's units are left deploying, so that they stand still.
local function place(side, variant, x, y)
	local key = api.match.add_card(side, api.cards.plain(variant))
	return api.units.spawn(key, x, y, if side == api.LEFT then 0 else 9999)
end

test.case("the card's text comes from the new op, and rarity scales it", function()
	local ram = api.cards.kit(api.cards.plain("golem.ram", "legendary"))
	test.equal(api.cards.lines(ram), { "A squad of 2.", "Each hit knocks the target back by 74." })
end)

test.case("a Ram throws a unit, and not a wall", function()
	for variant, x in { ["treant.elder"] = 800, ["wall.bastion"] = 740 } do
		start()
		place(api.LEFT, "golem.ram", 700, 270)
		local victim = place(api.RIGHT, variant, 740, 270)
		run.step(40)
		test.equal({ api.units.position(victim) }, { x, 270 })
	end
end)

test.case("a Surge scatters a crowd, and keeps it on the field", function()
	start()
	api.match.deal(api.LEFT, 1, api.cards.plain("tide.surge"))
	local centre, top = place(api.RIGHT, "treant.elder", 500, 100), place(api.RIGHT, "treant.elder", 500, 50)
	test.accept("play", { slot = 1, x = 500, y = 100 })
	run.step(1)
	test.equal({ { api.units.position(centre) }, { api.units.position(top) } }, { { 620, 100 }, { 500, 16 } })
end)

test.case("the AI plays the new cards to the end of a match", function()
	assert(test.play({ bot = "idle", seed = 1, options = { left_ai = "hard", variant = "golem.ram", size = "12" } }))
end)
