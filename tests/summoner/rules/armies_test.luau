-- Squads and how they grow, Hold, crowding, and the twists of the campaign.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../arena")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local field = require("@summoner/rules/field")
local lineup = require("@summoner/rules/cards/lineup")
local mana = require("@summoner/rules/mana")
local run = require("@engine/run")
local space = require("@engine/space")
local state = require("@summoner/rules/state")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local units = require("@summoner/rules/units")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT
local tuning = content.tuning

local function case(name, body)
	test.case(name, function()
		arena.start()
		body()
	end)
end

local function places(side)
	local found = {}
	for index, entity in arena.army(side) do
		found[index] = { space.position(entity) }
	end
	return found
end

test.case("a squad grows from the first tick of each stage, which is announced", function()
	for stage, sizes in { [2] = { 4, 6 }, [3] = { 6, 8 } } do
		arena.start()
		arena.skip_to(tuning.swell[stage].after_ticks - 1)
		arena.play("warrior.line", 300)
		test.equal(#arena.army(LEFT), sizes[1])
		test.equal(arena.watch(1)("swelled", nil, "stage"), { { 1, stage } })
		arena.play("warrior.line", 600)
		test.equal(#arena.army(LEFT), sizes[1] + sizes[2])
	end
end)

case("each quarter lost from a base brings its side mana, and doubles its next two squads", function()
	local base = arena.base(LEFT)
	local quarter = arena.hp(base) // 4
	arena.hit(base, quarter - 1)
	test.equal(arena.watch(1)("rallied"), {})
	arena.set_mana(LEFT, 0)
	arena.hit(base, 1)
	test.equal(arena.watch(2)("rallied", nil, "side"), { { 2, LEFT } })
	test.near(mana.of(LEFT), tuning.rally.mana, 0.02)
	local sizes = {}
	for index, card in { "wall.bastion", "warrior.line", "warrior.line", "warrior.line" } do
		local before = #arena.army(LEFT)
		arena.play(card, 150 * index)
		sizes[index] = #arena.army(LEFT) - before
	end
	test.equal(sizes, { 2, 8, 8, 4 })
	arena.hit(base, quarter * 2)
	test.equal({ arena.watch(3)("rallied"), state.side(RIGHT).rallied }, { { 3, 3 }, 0 })
end)

case("a rally routs the attackers near the base, which then come on again", function()
	local near, far = arena.place(RIGHT, "warrior.line", 190), arena.place(RIGHT, "warrior.line", 700)
	local base = arena.base(LEFT)
	arena.hit(base, arena.hp(base) // 4)
	local heard = arena.watch(1 + tuning.rally.rout_ticks)
	test.equal({ heard("damaged", base), state.match().first_rallied }, { { 1 }, LEFT })
	test.equal({ arena.x(near), arena.x(far) < 700 }, { 190 + tuning.rally.rout_ticks, true })
	arena.to(10 + tuning.rally.rout_ticks)
	assert(arena.x(near) < 190 + tuning.rally.rout_ticks, "it never came back")
end)

case("the vanguard opens with the Battle", function()
	arena.skip_to(tuning.swell[2].after_ticks - 1)
	arena.play("warrior.line", 900, 120)
	test.equal(#arena.army(LEFT), 4)
	arena.to(1)
	arena.play("warrior.line", 700, 380)
	test.equal(#arena.army(LEFT), 4 + 7)
end)

test.case("a squad is larger in either side's vanguard, and a row of structures is not", function()
	local depth = tuning.vanguard.depth
	for _, try in { { "warrior.line", depth + 1, 6 }, { "warrior.line", depth, 7 }, { "wall.bastion", depth, 3 } } do
		arena.start()
		arena.skip_to(tuning.swell[2].after_ticks)
		arena.play(try[1], 960 - try[2])
		units.deploy(RIGHT, state.kit_key(RIGHT, arena.own(RIGHT, try[1])), 960 + try[2], 270, false)
		test.equal({ #arena.army(LEFT), #arena.army(RIGHT) }, { try[3], try[3] })
	end
end)

test.case("a wedge points at the enemy, and a long line forms two ranks", function()
	arena.start()
	arena.play("rider.raider", 500)
	test.equal(places(LEFT), { { 500, 270 }, { 452, 246 }, { 452, 294 }, { 404, 270 } })
	arena.start()
	arena.skip_to(tuning.swell[3].after_ticks)
	arena.play("warrior.line", 500)
	test.equal({ places(LEFT)[1], places(LEFT)[4], places(LEFT)[8] }, { { 500, 198 }, { 500, 342 }, { 452, 342 } })
end)

case("a held squad digs in up to a limit, and keeps its cover as it marches", function()
	local warrior = arena.play("warrior.line", 500, nil, true)
	local step = math.round(168 * tuning.hold.shield_percent / 100)
	arena.to(181)
	test.equal(afflictions.shield(warrior), 2 * step)
	arena.to(tuning.hold.ticks + 120)
	assert(arena.x(warrior) > 500, "it never marched")
	test.equal(afflictions.shield(warrior), math.round(168 * tuning.hold.most_shield_percent / 100))
end)

case("a squad under fire does not dig in", function()
	local archer = arena.play("archer.line", 500, nil, true)
	arena.hit(archer, 1)
	arena.to(181)
	test.equal(afflictions.shield(archer), 0)
end)

case("a squad without Hold calls the held forward, and a spell, a structure or another held squad does not", function()
	local warrior = arena.play("warrior.line", 500, nil, true)
	arena.play("archer.line", 300, nil, true)
	arena.play("wall.bastion", 700)
	arena.play("tide.ice", 900)
	test.equal({ arena.watch(100)("marched"), arena.x(warrior) }, { {}, 500 })
	arena.play("wolves.timber", 400, 100)
	arena.to(110)
	assert(arena.x(warrior) > 509, "it stayed at its post")
end)

case("held melee goes out to meet a shooter, and held shooters stay", function()
	local warrior, archer = arena.place(LEFT, "warrior.line", 500, 100), arena.place(LEFT, "archer.line", 480, 400)
	arena.unit(warrior).held, arena.unit(archer).held = true, true
	arena.place(RIGHT, "archer.longbow", 716, 100)
	arena.dummy(716, 400)
	arena.to(10)
	test.equal({ arena.x(warrior), arena.x(archer) }, { 510, 480 })
end)

case("a Hold pays: a dug-in squad beats the same squad fresh", function()
	arena.play("warrior.line", 700, nil, true)
	arena.to(900)
	units.deploy(RIGHT, state.kit_key(RIGHT, arena.own(RIGHT, "warrior.line")), 970, 270, false)
	arena.to(1900)
	test.equal({ #arena.army(LEFT) >= 3, #arena.army(RIGHT) }, { true, 0 })
end)

case("a crowd that falls on one target does not pile up", function()
	arena.dummy(900, nil, { hp = 100000 })
	for _, x in { 400, 500, 600, 700 } do
		arena.play("warrior.line", x)
	end
	arena.to(900)
	for _, entity in arena.army(LEFT) do
		local x, y = space.position(entity)
		test.equal(space.within(x, y, 36), { entity })
	end
end)

case("a unit behind its own base walks around it", function()
	local warrior = arena.place(LEFT, "warrior.line", 20)
	for tick = 1, 400 do
		arena.to(tick)
		local x, y = space.position(warrior)
		assert(math.sqrt((x - 100) ^ 2 + (y - 270) ^ 2) > 75.9, `it stands on the base on tick {tick}`)
	end
	assert(arena.x(warrior) > 200, "it is stuck")
end)

test.case("fury and weakness change what a unit deals, and a mark what it takes", function()
	for status, dealt in { fury = 22, weak = 14, mark = 22 } do
		arena.start()
		local warrior, dummy = arena.place(LEFT, "warrior.line", 700), arena.dummy(740)
		arena.afflict(if status == "mark" then dummy else warrior, status, 200)
		test.equal(arena.watch(79)("damaged", dummy, "amount")[2], { 79, dealt }, status)
	end
end)

local function face(duel)
	local setup = arena.setup()
	setup.sides[RIGHT] = lineup.rival(content.duels[duel])
	run.start(setup, 1)
	state.side(RIGHT).next_think = 1e9
end

test.case("there are twelve rivals or more, each with a name, habits, a twist and a deck of its own", function()
	local seen = {}
	assert(#catalogue.ids("duels") >= 12, "the campaign is short")
	for _, id in catalogue.ids("duels") do
		local duel = content.duels[id]
		for _, part in { duel.rival, duel.habits, duel.twist.name, table.concat(duel.deck.common) } do
			assert(not seen[part], `{id} and {seen[part]} share {part}`)
			seen[part] = id
		end
		face(id)
		test.equal(run.step(2), 2)
	end
end)

test.case("a twist changes the rival's base, mana and charge, and not the player's", function()
	face("grove")
	local weakened = math.round(content.heroes.nature.base_hp * content.duels.grove.twist.base_hp_percent / 100)
	test.equal({ arena.hp(arena.base(LEFT)), arena.hp(arena.base(RIGHT)) }, { content.heroes.water.base_hp, weakened })
	face("pyre")
	test.equal({ mana.of(LEFT), mana.of(RIGHT) }, { 5, 10 })
	face("glacier")
	assert(state.hero_stats(RIGHT).charge_ticks < 3600, "her signature is no sooner")
end)

test.case("a twist's effects reach the rival's summons, and the player's only if they are shared", function()
	for duel, expected in { spire = { "haste", true }, eclipse = { "fury", false } } do
		face(duel)
		local ours, theirs = arena.place(LEFT, "warrior.line", 300), arena.place(RIGHT, "warrior.line", 1600)
		test.equal({ statuses.get(theirs, expected[1]).id, statuses.get(ours, expected[1]) ~= nil }, expected)
	end
end)

test.case("a garrison stands from the start, an omen comes on time, and the war can come early", function()
	face("quarry")
	test.equal({ #arena.army(RIGHT), places(RIGHT)[1][1] }, { 4, 1400 })
	face("moor")
	arena.skip_to(content.duels.moor.twist.omen.every_ticks - 2)
	test.equal({ arena.watch(3)("omen"), #arena.army(RIGHT), state.side(RIGHT).played }, { { 2 }, 6, {} })
	face("eyrie")
	local dummy = arena.dummy(1000, nil, { side = LEFT })
	arena.skip_to(content.duels.eyrie.twist.omen.every_ticks - 2)
	test.equal(arena.watch(3)("damaged", dummy), { 2 })
	face("siege")
	test.equal((field.stage()), 2)
end)
