local cards = require("@summoner/rules/cards/cards")
local decks = require("@summoner/rules/cards/decks")
local describe = require("@summoner/queries/describe")
local kits = require("@summoner/rules/cards/kits")
local random = require("@engine/random")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local units = require("@summoner/rules/units")
local world = require("@engine/world")

test.case("it is a Fireball like the others, with its own text", function()
	local card = cards.plain("fireball.rolling", "legendary")
	assert(table.find(cards.variants_of("fireball"), card.variant), "it cannot drop")
	test.equal(cards.name(card), "Rolling Fireball")
	test.equal(describe.lines(kits.of_card(card)), {
		"Deals 56 to ground enemies within 50 and burns those hit for 6, 3 times.",
		"Then strikes 2 more times, and each deals 45 to ground enemies within 50.",
	})
end)

test.case("it rolls over a column of enemies", function()
	local function side()
		return { hero = "water", level = 1, cards = decks.starter(random.new(1), "water") }
	end
	run.start({ sides = { side(), side() } }, 1)
	local own, column = state.side(state.LEFT), {}
	own.cards[own.hand[1]] = cards.plain("fireball.rolling")
	for index, x in { 500, 590, 680, 770 } do
		-- A 100 HP Sprout that takes too long to deploy to move.
		column[index] = units.spawn(state.RIGHT, state.token_key("2/1", "sprout", 100), x, 270, 9999)
	end
	test.accept("play", { slot = 1, x = 500, y = 270 })
	run.step(240)
	for index, hp in { 38, 60, 60, 100 } do
		test.equal(world.need(column[index], state.Unit).hp, hp)
	end
end)
