-- A unit's numbers come from its kit, and can say where they came from.
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local explain = require("@summoner/queries/explain")
local saves = require("@engine/saves")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")

local LEFT = arena.LEFT

-- A load works every kit out afresh, as a reload does.
test.case("a unit that is already fighting follows a change to its card", function()
	arena.start()
	local tower, dummy = arena.place(LEFT, "tower.arrow", 600), arena.dummy(700)
	arena.unit(tower).hp = 150
	arena.to(70)
	test.equal(arena.losses({ dummy }), { 33 })
	local owned = state.side(LEFT).cards
	owned[#owned] = cards.plain("tower.beacon", "legendary")
	test.equal({ saves.write("edited") }, { true })
	test.equal({ saves.load("edited") }, { true })
	arena.to(145)
	test.equal({ arena.hp(tower), arena.unit(tower).max_hp, space.get(tower, "sight") }, { 155, 433, 558 })
	test.equal(arena.losses({ dummy }), { 33 + 25 })
end)

test.case("a stat lists its card, rarity, roll, hero and statuses", function()
	arena.start({ hero = "fire" })
	local card = cards.plain("rider.raider", "epic")
	card.rolls = { 0, -5 }
	local rider, told = arena.place(LEFT, card, 500), {}
	arena.afflict(rider, "slow", 60)
	arena.to(1)
	for _, stat in explain(rider) do
		local parts = {}
		for index, part in stat.parts do
			parts[index] = `{part.label} {part.amount}`
		end
		told[stat.name] = table.concat(parts, ", ")
	end
	test.equal(told.damage, "Rider 20, Epic 1.02, Roll 0.95, Rounded 19, Ashkara 1.1")
	test.equal(told.speed, "Rider 90, Pace 0.7")
	test.equal(told.pace, "Base 1, Slowed 0.7")
	assert(#explain(arena.base(LEFT)) > 0 and #explain(arena.dummy(900)) > 0, "a base or a token has no stats")
	test.equal(explain(9999), {})
end)

test.case("a frozen unit's speed is explained as nothing, and no line of a base or a token is a mod's", function()
	arena.start()
	local rider = arena.place(LEFT, "rider.raider", 500)
	arena.afflict(rider, "freeze", 60)
	arena.to(2)
	local values = {}
	for _, entity in { arena.base(LEFT), arena.dummy(900), rider } do
		for _, stat in explain(entity) do
			values[stat.name] = stat.value
			for _, part in stat.parts do
				assert(part.label ~= "A mod", stat.name)
			end
		end
	end
	test.equal({ values.speed, values.pace }, { 0, 0 })
end)
