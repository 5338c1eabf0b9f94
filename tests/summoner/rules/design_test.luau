-- The numbers that the game's design fixes, held on the content that ships. Balance tuning must leave them alone.
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local decks = require("@summoner/rules/cards/decks")
local game = require("@engine/game")
local kits = require("@summoner/rules/cards/kits")
local mana = require("@summoner/rules/mana")
local projectiles = require("@engine/projectiles")
local run = require("@engine/run")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local units = require("@summoner/rules/units")
local world = require("@engine/world")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT
local SECOND, MINUTE = 60, 3600

local function assert_between(value, least, most, what)
	assert(value >= least and value <= most, `{what} is {value}, and must be from {least} to {most}`)
end

test.case("there are 60 ticks a second, and a match ends after five minutes", function()
	test.equal(game.tick_rate(), SECOND)
	arena.start()
	arena.skip_to(5 * MINUTE - 2)
	test.equal({ run.step(10), state.match().result.reason }, { 2, "time" })
end)

test.case(
	"the middle one of five duels with full decks lasts three to five minutes, and has 40 bodies at once",
	function()
		local lengths, peaks = {}, {}
		for seed = 1, 5 do
			test.play({ seed = seed })
			lengths[seed], peaks[seed] = world.tick(), state.match().peak
		end
		table.sort(lengths)
		table.sort(peaks)
		assert_between(peaks[3], 40, 100, "the median peak")
		assert_between(lengths[3], 3 * MINUTE, 5 * MINUTE, "the median in ticks")
	end
)

test.case("overtime begins after four minutes, and mana then comes half as fast again", function()
	arena.start({ hero = "fire" })
	arena.skip_to(4 * MINUTE - 1)
	local gains = {}
	for tick = 1, 2 do
		arena.set_mana(LEFT, 0)
		arena.to(tick)
		gains[tick] = state.side(LEFT).mana
	end
	test.equal(gains[2], gains[1] * 1.5)
end)

test.case("a base takes a third more damage from the first tick of overtime", function()
	local dealt = {}
	for index, landing in { 4 * MINUTE, 4 * MINUTE + 1 } do
		arena.start()
		arena.skip_to(landing - 19)
		arena.place(LEFT, "warrior.line", 1730)
		dealt[index] = arena.watch(19)("damaged", arena.base(RIGHT), "amount")[1][2]
	end
	test.equal(dealt, { 18, 24 })
	test.equal(content.tuning.overtime.base_damage_percent, 133)
end)

test.case("the field is one and a half to two screens wide, and each side summons in one half", function()
	arena.start()
	local width = state.match().field.width
	assert_between(width / 1280, 1.5, 2, "the field's width in screens")
	arena.deal(LEFT, "warrior.line")
	test.refuse("own half", "play", { slot = 1, x = width / 2, y = arena.Y })
	test.accept("play", { slot = 1, x = width / 2 - 1, y = arena.Y })
end)

test.case("a deck holds up to 30 cards, and a hand four", function()
	test.equal(decks.fault(arena.deck(30)), nil)
	assert(decks.fault(arena.deck(31)), "31 cards make a legal deck")
	arena.start({ size = 30 })
	test.equal({ #state.side(RIGHT).hand, #state.side(RIGHT).pile }, { 4, 26 })
end)

test.case("the field has room for 100 units, and no more", function()
	arena.start()
	test.equal(units.room(LEFT) + units.room(RIGHT), 100)
end)

test.case("every archetype costs 1 to 10 mana, and has three to five variants", function()
	assert(#cards.ARCHETYPES >= 22, "there are fewer than 22 archetypes")
	for _, id in catalogue.ids("archetypes") do
		assert_between(content.archetypes[id].mana, 1, 10, `the cost of {id}`)
		assert_between(#cards.variants_of(id), 3, 5, `the number of variants of {id}`)
	end
end)

test.case("there are four rarities, and four Fireballs", function()
	test.equal(cards.RARITIES, { "common", "rare", "epic", "legendary" })
	test.equal(
		cards.variants_of("fireball"),
		{ "fireball.focused", "fireball.scatterburst", "fireball.lingering", "fireball.meteor" }
	)
end)

test.case("each of the six affinities has a hero, and Fire's adds a tenth to fire damage", function()
	local found = {}
	for _, hero in content.heroes do
		found[hero.affinity] = true
	end
	test.equal(found, { fire = true, water = true, nature = true, storm = true, earth = true, void = true })
	arena.start({ hero = "fire" })
	local dummy = arena.dummy(200)
	arena.play("fireball.focused", 200)
	arena.to(10)
	test.equal(arena.losses({ dummy }), { 528 })
end)

test.case("allies push each other when they are nearer than 48, and flyers never do", function()
	for _, case in { { "warrior.line", 47, true }, { "warrior.line", 48, false }, { "drake.gale", 10, false } } do
		arena.start()
		local first, second = arena.place(LEFT, case[1], 500, 200), arena.place(LEFT, case[1], 500, 200 + case[2])
		arena.unit(first).held, arena.unit(second).held = true, true
		arena.to(1)
		test.equal(select(2, space.position(first)) < 200, case[3], `{case[1]} at {case[2]}`)
	end
end)

test.case("a unit attacks the base only with no enemy within 200", function()
	for gap, attacks_base in { [200] = false, [201] = true } do
		arena.start()
		local warrior = arena.place(LEFT, "warrior.line", 1730)
		arena.dummy(1730 - gap - content.tuning.radius.unit)
		arena.to(1)
		test.equal(arena.unit(warrior).target == arena.base(RIGHT), attacks_base, `at {gap}`)
	end
end)

test.case("every shot flies at 120 to 180 pixels a second", function()
	local speeds = {}
	for _, id in catalogue.ids("variants") do
		for _, rarity in cards.RARITIES do
			speeds[`{rarity} {id}`] = kits.of_card(cards.plain(id, rarity)).stats.shot_speed
		end
	end
	for id, token in content.tokens do
		speeds[id] = token.stats.shot_speed
	end
	assert(speeds["common archer.line"] and speeds.wisp, "no shooter was found")
	for id, speed in speeds do
		assert_between(speed, 120, 180, `the shot speed of {id}`)
	end
end)

--- Has an Archer at 600 loose one shot, of 3 pixels a move, on tick 25. Then it moves the target to `x`.
local function shoot_at(x)
	arena.start()
	local archer, dummy = arena.place(LEFT, "archer.line", 600), arena.dummy(816)
	arena.to(25)
	arena.hit(archer, 1000)
	space.place(dummy, x, arena.Y)
	return dummy
end

test.case("a shot hits when it is within 8 of its target's edge", function()
	-- After ten moves, on tick 34, the shot is at 630.
	for gap, tick in { [8] = 34, [9] = 35 } do
		local dummy = shoot_at(630 + gap + content.tuning.radius.unit)
		test.equal(arena.watch(40)("damaged", dummy), { tick }, `at {gap}`)
	end
end)

test.case("a shot that has hit nothing is gone after two seconds", function()
	local dummy = shoot_at(1500)
	arena.to(24 + 2 * SECOND - 1)
	test.equal(world.count(projectiles.Shot), 1)
	arena.to(24 + 2 * SECOND)
	test.equal({ world.count(projectiles.Shot), arena.losses({ dummy }) }, { 0, { 0 } })
end)

test.case("there are two AI levels, and each likes front-line cards best, then shooters, then spells", function()
	test.equal(catalogue.ids("ai_levels"), { "normal", "hard" })
	for id, level in content.ai_levels do
		assert(level.weights.melee > level.weights.ranged and level.weights.ranged > level.weights.spell, id)
	end
end)

test.case("the Normal AI gains mana as the player does", function()
	arena.start({ ai = "normal" })
	arena.to(SECOND)
	assert(mana.of(LEFT) > 5, "no mana was gained")
	test.equal(mana.of(RIGHT), mana.of(LEFT))
end)

test.case("the campaign opens with three duels of rising stakes", function()
	local stakes = 0
	for number = 1, 3 do
		local duel = content.duels[catalogue.ids("duels")[number]]
		assert(duel.stakes_percent > stakes, `duel {number} raises no stakes`)
		stakes = duel.stakes_percent
	end
end)
