-- Set-ups, the hand, placement and signatures.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local content = require("@summoner/content")
local mana = require("@summoner/rules/mana")
local run = require("@engine/run")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local statuses = require("@engine/statuses")
local test = require("@engine/test")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

test.case("an illegal set-up is refused with the reason", function()
	local function refused(words, spoil)
		local setup = arena.setup()
		spoil(setup.sides[1], setup)
		test.raises(words, function()
			run.start(setup, 1)
		end)
	end
	local function with(field, value, inside)
		return function(side)
			(if inside then side.cards[1] else side)[field] = value
		end
	end
	refused("no hero", with("hero", "paladin"))
	refused("level is from 1 to 10", with("level", 11))
	refused("no AI level", with("ai", 7))
	refused("no habits", with("habits", "sloth"))
	refused("no duel", with("duel", 13))
	refused("not the set-up", with("cards", "all"))
	refused("needs 12 cards", with("cards", arena.deck(11)))
	refused("at most 30", with("cards", arena.deck(31)))
	refused("The ghost", with("ghost", { seed = 1, orders = { { tick = 1, slot = 9, x = 0, y = 0 } } }))
	refused("no card", with("variant", "warrior.king", true))
	refused("no rarity", with("rarity", "mythic", true))
	refused("rolls", with("rolls", { 6, 0 }, true))
	refused("rolls", with("rolls", { 0.5, 0 }, true))
	refused("rolls", with("look", nil, true))
	refused("quirk", with("quirk", "wide", true))
	refused("at most 2 of", function(side)
		side.cards[2], side.cards[3] = cards.copy(side.cards[1]), cards.copy(side.cards[1])
	end)
	refused("not the set-up", function(_, setup)
		setup.sides[2] = nil
	end)
end)

test.case("a played slot is refilled with the next card until the pile is gone", function()
	arena.start()
	local own = state.side(LEFT)
	test.equal({ #own.hand, #own.pile }, { 4, 8 })
	for _ = 1, 9 do
		local coming = own.pile[#own.pile] or 0
		arena.set_mana(LEFT, 10)
		test.accept("play", { slot = 2, x = 500, y = 270 })
		test.equal(own.hand[2], coming)
	end
	test.refuse("no card", "play", { slot = 2, x = 500, y = 270 })
	test.refuse("no card", "play", { slot = 5, x = 500, y = 270 })
end)

test.case("a summon needs its own half, and a spell needs sight", function()
	arena.start()
	arena.deal(LEFT, "warrior.line")
	test.refuse("own half", "play", { slot = 1, x = 960, y = 270 })
	test.refuse("inside the field", "play", { slot = 1, x = 500, y = 541 })
	arena.deal(LEFT, "tide.ice")
	test.refuse("fog", "play", { slot = 1, x = 1021, y = 270 })
	test.equal(mana.of(LEFT), 5)
	test.accept("play", { slot = 1, x = 1020, y = 270 })
	test.equal(mana.of(LEFT), 2)
end)

test.case("a squad at the edge stays in the field and in its half, with no overlap", function()
	arena.start()
	for _ = 1, 5 do
		arena.play("imps.pack", 959, 0)
	end
	for _, imp in arena.army(LEFT) do
		local x, y = space.position(imp)
		assert(x < 960 and y >= 16, `({x}, {y}) is out of bounds`)
		test.equal(space.within(x, y, 31.9), { imp })
	end
end)

test.case("the cap refuses a squad with no room, trims one that has swollen, and holds back tokens", function()
	arena.start()
	arena.skip_to(10000)
	for index = 1, 44 do
		arena.dummy(200 + index * 10, 40, { side = LEFT })
	end
	local treant = arena.place(LEFT, "treant.seedfall", 500)
	arena.deal(LEFT, "imps.pack")
	test.refuse("army is full", "play", { slot = 1, x = 500, y = 400 })
	arena.play("wisps.spark", 500, 400)
	test.equal(#arena.army(LEFT), 50)
	arena.hit(treant, 1000)
	arena.to(1)
	test.equal(#arena.army(LEFT), 50)
end)

test.case("a summon sees and can be hit while it deploys", function()
	arena.start({ hero = "earth" })
	arena.place(RIGHT, "warrior.line", 940)
	local archer = arena.play("archer.line", 900, 198)
	local heard = arena.watch(76)
	test.equal({ heard("damaged", archer), heard("swung", archer) }, { { 19 }, { 64 } })
end)

local function signature(hero, ticks, arrange)
	test.case(`the {hero} signature`, function()
		arena.start({ hero = hero })
		test.refuse("charging", "signature", { x = 500, y = 270 })
		arena.skip_to(state.hero_stats(LEFT).charge_ticks)
		local check = arrange()
		arena.to(1)
		test.accept("signature", { x = 500, y = 270 })
		arena.to(1 + ticks)
		check()
		test.refuse("spent", "signature", { x = 500, y = 270 })
	end)
end

--- One of the effects of a hero's signature.
local function written(hero, index)
	return content.heroes[hero].signature.effects[index]
end

local function ticks_left(entity, status)
	local found = statuses.get(entity, status)
	return found and found.ends - (state.match().now - 1)
end

signature("fire", 400, function()
	test.refuse("fog", "signature", { x = 1500, y = 270 })
	test.refuse("inside the field", "signature")
	local edge = 516 + written("fire", 1).target.radius
	local dummies = { arena.dummy(edge), arena.dummy(500, nil, { flying = true }), arena.dummy(edge + 1) }
	return function()
		local blast, embers = written("fire", 1).amount, written("fire", 2).amount
		test.equal(arena.losses(dummies), { blast + 5 * embers, blast, 0 })
	end
end)

signature("water", 61, function()
	local patients, enemy = { arena.patient(300), arena.patient(1500) }, arena.dummy(1700, 50)
	return function()
		local left = 500 - written("water", 1).amount - written("water", 2).amount
		test.equal(arena.losses(patients), { left, left })
		test.equal(
			{ arena.losses({ enemy })[1], ticks_left(enemy, "slow") },
			{ written("water", 3).amount, written("water", 4).ticks - 60 }
		)
	end
end)

signature("nature", 1, function()
	local edge = 516 + written("nature", 1).target.radius
	local near, far = arena.dummy(edge), arena.dummy(edge + 1)
	return function()
		test.equal({ ticks_left(near, "root"), ticks_left(far, "root") }, { written("nature", 1).ticks })
		test.equal(arena.losses({ near, far }), { written("nature", 3).amount, 0 })
		test.equal(#arena.army(LEFT), written("nature", 2).count)
	end
end)

signature("storm", 300, function()
	local seen, hidden, bolts = {}, { arena.dummy(1200), arena.base(RIGHT) }, written("storm", 1)
	arena.dummy(1700, nil, { side = LEFT })
	for index = 1, 12 do
		seen[index] = arena.dummy(200 + index * 50)
	end
	return function()
		local total = 0
		for _, lost in arena.losses(seen) do
			total += lost
		end
		test.equal({ total, arena.losses(hidden) }, { bolts.amount * bolts.target.count * 5, { 0, 0 } })
	end
end)

signature("earth", 1, function()
	local guarded = { arena.patient(1500), arena.place(LEFT, "wall.bastion", 300), arena.base(LEFT) }
	local walker, flyer = arena.dummy(900), arena.dummy(900, nil, { flying = true })
	return function()
		for index, expected in { written("earth", 1).amount, written("earth", 1).amount, 0 } do
			test.equal(afflictions.shield(guarded[index]), expected)
		end
		test.equal({ ticks_left(walker, "stun"), ticks_left(flyer, "stun") }, { written("earth", 2).ticks })
	end
end)

signature("void", 61, function()
	arena.set_mana(LEFT, 1)
	local enemy = arena.place(RIGHT, "warrior.line", 1500)
	arena.afflict(enemy, "thawed", 500)
	return function()
		test.near(mana.of(LEFT), 1.5 + written("void", 2).amount, 0.1)
		test.equal({ arena.x(enemy), ticks_left(enemy, "stasis") }, { 1498, written("void", 1).ticks - 60 })
	end
end)

test.case("Void strengthens every card a little, and mastery comes at level 8", function()
	for _, case in
		{ { "void", 1, 518 }, { "void", 8, 528 }, { "fire", 7, 528 }, { "fire", 8, 552 }, { "earth", 8, 480 } }
	do
		arena.start({ hero = case[1], level = case[2] })
		local dummy = arena.dummy(200)
		arena.play("fireball.focused", 200)
		arena.to(10)
		test.equal(arena.losses({ dummy }), { case[3] })
	end
end)
