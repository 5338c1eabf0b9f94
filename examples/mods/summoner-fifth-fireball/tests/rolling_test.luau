local api = require("@summoner/api")
local run = require("@engine/run")
local test = require("@engine/test")

test.case("it is a Fireball like the others, with its own text", function()
	local card = api.cards.plain("fireball.rolling", "legendary")
	assert(table.find(api.cards.variants_of("fireball"), card.variant), "it cannot drop")
	test.equal(api.cards.name(card), "Rolling Fireball")
	test.equal(api.cards.lines(api.cards.kit(card)), {
		"Deals 52 to ground enemies within 50 and burns those hit for 5, 3 times.",
		"Then strikes 2 more times, and each deals 41 to ground enemies within 50.",
	})
end)

test.case("it rolls over a column of enemies", function()
	run.start(api.match.quiet_setup("water"), 1)
	api.match.deal(api.LEFT, 1, api.cards.plain("fireball.rolling"))
	local nest = api.match.add_card(api.RIGHT, api.cards.plain("nest.seedbed"))
	local sprout, column = api.match.token_key(nest, "sprout", 100), {}
	for index, x in { 500, 590, 680, 770 } do
		-- A 100 HP Sprout that takes too long to deploy to move.
		column[index] = api.units.spawn(sprout, x, 270, 9999)
	end
	test.accept("play", { slot = 1, x = 500, y = 270 })
	run.step(240)
	for index, hp in { 38, 60, 60, 100 } do
		test.equal(api.units.get(column[index]).hp, hp)
	end
end)
