local cards = require("@summoner/rules/cards/cards")
local decks = require("@summoner/rules/cards/decks")
local describe = require("@summoner/queries/describe")
local kits = require("@summoner/rules/cards/kits")
local random = require("@engine/random")
local run = require("@engine/run")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local units = require("@summoner/rules/units")

local function start()
	local function side()
		return { hero = "void", level = 1, cards = decks.starter(random.new(1), "void") }
	end
	run.start({ sides = { side(), side() } }, 1)
end

--- The right side's units are left deploying, so that they stand still.
local function place(side, variant, x, y)
	local owned = state.side(side).cards
	table.insert(owned, cards.plain(variant))
	return units.spawn(side, state.kit_key(side, #owned), x, y, if side == state.LEFT then 0 else 9999)
end

test.case("the card's text comes from the new op, and rarity scales it", function()
	local ram = kits.of_card(cards.plain("golem.ram", "legendary"))
	test.equal(describe.lines(ram), { "Each hit knocks the target back by 90." })
end)

test.case("a Ram throws a unit, and not a wall", function()
	for variant, x in { ["treant.elder"] = 800, ["wall.bastion"] = 740 } do
		start()
		place(state.LEFT, "golem.ram", 700, 270)
		local victim = place(state.RIGHT, variant, 740, 270)
		run.step(40)
		test.equal({ space.position(victim) }, { x, 270 })
	end
end)

test.case("a Surge scatters a crowd, and keeps it on the field", function()
	start()
	local own = state.side(state.LEFT)
	own.cards[own.hand[1]] = cards.plain("tide.surge")
	local centre, top = place(state.RIGHT, "treant.elder", 500, 100), place(state.RIGHT, "treant.elder", 500, 50)
	test.accept("play", { slot = 1, x = 500, y = 100 })
	run.step(1)
	test.equal({ { space.position(centre) }, { space.position(top) } }, { { 620, 100 }, { 500, 16 } })
end)

test.case("the AI plays the new cards to the end of a match", function()
	assert(test.play({ bot = "idle", seed = 1, options = { left_ai = "hard", variant = "golem.ram", size = "12" } }))
end)
