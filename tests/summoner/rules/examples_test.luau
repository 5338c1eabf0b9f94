-- Worked examples of the battle, each figure computed by hand from the rules.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local mana = require("@summoner/rules/mana")
local run = require("@engine/run")
local space = require("@engine/space")
local starting_numbers = require("../starting_numbers")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local vision = require("@summoner/rules/vision")
local world = require("@engine/world")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

test.patch(starting_numbers)

test.case("the starting numbers switch no rule off", function()
	for path, value in starting_numbers do
		assert(type(value) == "number" and value > 0, `{path} is not a number above zero`)
	end
end)

test.case("1: mana reaches 6 on tick 150 and 10 on 750, or on 625 for Hard", function()
	arena.start({ ai = "hard" })
	state.side(RIGHT).next_think = 1e9
	arena.deal(LEFT, "drake.gale")
	arena.to(149)
	test.refuse("mana", "play", { slot = 1, x = 500, y = 270 })
	arena.to(150)
	test.equal(mana.of(LEFT), 6)
	test.equal(run.check("play", { slot = 1, x = 500, y = 270 }), nil)
	for _, full in { { RIGHT, 625 }, { LEFT, 750 } } do
		arena.to(full[2] - 1)
		assert(mana.of(full[1]) < 10, "full a tick early")
		arena.to(full[2])
		test.equal(mana.of(full[1]), 10)
	end
end)

test.case("2: overtime speeds mana from tick 14401", function()
	arena.start()
	arena.skip_to(14100)
	arena.set_mana(LEFT, 0)
	run.step(400)
	test.equal(mana.of(LEFT), 3)
end)

test.case("3: an unopposed Warrior takes the base on tick 16269", function()
	arena.start()
	local warrior = arena.play("warrior.line", 900)
	arena.to(60)
	test.equal(arena.x(warrior), 900)
	arena.to(61)
	test.equal(arena.x(warrior), 901)
	test.equal(arena.watch(908)("swung", warrior, "x"), { { 891, 1730 } })
	arena.to(909)
	test.equal(arena.hp(arena.base(RIGHT)), 3985)
	arena.to(969)
	test.equal(arena.hp(arena.base(RIGHT)), 3970)
	test.equal(test.play({ bot = "idle" }), "win")
	test.equal({ world.tick(), state.side(LEFT).base_damage }, { 16269, 4015 })
end)

test.case("4: equal Warriors fall together", function()
	arena.start()
	local left, right = arena.place(LEFT, "warrior.line", 860), arena.place(RIGHT, "warrior.line", 1060)
	local heard = arena.watch(460)
	test.equal({ heard("swung", left, "x")[1], heard("swung", right, "x")[1] }, { { 78, 937 }, { 78, 983 } })
	test.equal({ heard("damaged", left)[1], heard("damaged", right)[1] }, { 96, 96 })
	test.equal(heard("died"), { 456, 456 })
end)

test.case("5: an Archer's shots take 64 moves", function()
	arena.start()
	local archer, dummy = arena.place(LEFT, "archer.line", 600), arena.dummy(816)
	local heard = arena.watch(163)
	test.equal(heard("attacked", archer), { 25, 100 })
	test.equal(heard("damaged", dummy), { 88, 163 })
	test.equal(arena.hp(dummy), 970)
end)

test.case("6: allies push each other apart", function()
	arena.start()
	local pair = { arena.place(LEFT, "warrior.line", 500, 270), arena.place(LEFT, "warrior.line", 500, 294) }
	arena.unit(pair[1]).held, arena.unit(pair[2]).held = true, true
	for tick, expected in { { 269.5, 294.5 }, { 269.0208, 294.9792 } } do
		arena.to(tick)
		test.near(select(2, space.position(pair[1])), expected[1], 0.00005)
		test.near(select(2, space.position(pair[2])), expected[2], 0.00005)
	end
end)

test.case("7: a squad lines up, and a blocked summon takes the nearest open ground", function()
	arena.start()
	arena.play("imps.pack", 700)
	for index, y in { 222, 270, 318 } do
		test.equal({ space.position(arena.army(LEFT)[index]) }, { 700, y })
	end
	arena.start()
	arena.place(LEFT, "warrior.line", 700)
	test.equal({ space.position(arena.play("warrior.line", 700)) }, { 668, 270 })
end, { ["archetypes/imps/formation"] = "line" })

test.case("8: a unit sees a circle of 300", function()
	arena.start()
	arena.place(LEFT, "warrior.line", 1100)
	test.equal({ vision.sees_point(LEFT, 1400, 270), vision.sees_point(LEFT, 1340, 450) }, { true, true })
	test.equal({ vision.sees_point(LEFT, 1401, 270), vision.sees_point(LEFT, 1341, 450) }, { false, false })
end)

test.case("9: affinity is rounded before armour", function()
	for hero, dealt in { water = 5, fire = 6 } do
		arena.start({ hero = hero })
		arena.place(LEFT, "imps.pack", 700)
		local wall = arena.place(RIGHT, "wall.rampart", 750)
		test.equal(arena.watch(13)("damaged", wall, "amount"), { { 13, dealt } })
	end
end)

test.case("10: a second burn keeps the rhythm, the higher amount and the most pulses", function()
	arena.start()
	local dummy = arena.dummy(1000)
	arena.to(9)
	arena.afflict(dummy, "burn", 180, 4)
	test.equal(arena.watch(99)("damaged", dummy, "amount"), { { 70, 4 } })
	arena.afflict(dummy, "burn", 180, 3)
	test.equal(arena.watch(400)("damaged", dummy, "amount"), { { 130, 4 }, { 190, 4 }, { 250, 4 } })
	test.equal(arena.hp(dummy), 984)
end)

test.case("11: a freeze cancels a wind-up, and cannot be repeated for 120 ticks", function()
	arena.start()
	local warrior, dummy = arena.place(LEFT, "warrior.line", 700), arena.dummy(740)
	local changes, hits, was = {}, {}, false
	for tick = 1, 270 do
		if tick == 10 or tick == 190 or tick == 191 then
			arena.afflict(warrior, "freeze", 60)
		end
		hits[#hits + 1] = arena.watch(tick)("damaged", dummy)[1]
		if arena.unit(warrior).frozen ~= was then
			was = not was
			table.insert(changes, tick)
		end
	end
	test.equal(changes, { 11, 71, 192, 252 })
	test.equal(hits, { 89, 149, 270 })
end)

test.case("12: a shield is spent before HP", function()
	arena.start()
	arena.place(LEFT, "warrior.line", 700)
	local dummy = arena.dummy(740, nil, { hp = 100 })
	arena.afflict(dummy, "shield", nil, 40)
	for _, expected in { { 19, 100, 25 }, { 79, 100, 10 }, { 139, 95, 0 } } do
		arena.to(expected[1])
		test.equal({ world.tick(), arena.hp(dummy), afflictions.shield(dummy) }, expected)
	end
end)

test.case("13: lifesteal counts only the HP really removed", function()
	arena.start()
	local reaver = arena.place(LEFT, "warrior.reaver", 700)
	arena.unit(reaver).hp = 50
	arena.dummy(740, nil, { hp = 20 })
	arena.to(19)
	test.equal(arena.hp(reaver), 55)
	arena.to(79)
	test.equal(arena.hp(reaver), 57)
end)

test.case("14: a Rider dashes into its first swing", function()
	arena.start()
	local rider, dummy = arena.place(LEFT, "rider.charger", 700), arena.dummy(916)
	local heard = arena.watch(101)
	test.equal(heard("dashed", rider), { 1 })
	test.equal(heard("swung", rider, "x")[1], { 39, 871 })
	test.equal(heard("damaged", dummy, "amount"), { { 51, 27 }, { 101, 18 } })
end)

test.case("15: a taunt reaches exactly 150", function()
	for wall_x, expected in { [874] = { {}, { { 139, 13 } } }, [875] = { { 19, 79, 139 }, {} } } do
		arena.start()
		arena.place(LEFT, "warrior.line", 700)
		local dummy, wall = arena.dummy(660), arena.place(RIGHT, "wall.rampart", wall_x)
		local heard = arena.watch(139)
		test.equal({ heard("damaged", dummy), heard("damaged", wall, "amount") }, expected)
	end
end)

test.case("16: a Tower sees a Stalker only within 80", function()
	arena.start()
	local tower, stalker = arena.place(LEFT, "tower.arrow", 600), arena.place(RIGHT, "stalker.prowler", 900)
	local heard = arena.watch(210)
	test.equal({ heard("swung", tower), heard("swung", stalker) }, { { 177 }, { 198 } })
	test.equal(heard("damaged"), { 210, 210 })
	test.equal({ arena.hp(tower), arena.hp(stalker) }, { 192, 54 })
end)

test.case("17: Sprouts appear where a Seedfall Treant died", function()
	arena.start()
	local treant = arena.place(LEFT, "treant.seedfall", 900)
	arena.unit(treant).held = true
	arena.to(49)
	arena.hit(treant, 1000)
	arena.to(50)
	local sprouts = arena.army(LEFT)
	test.equal({ { space.position(sprouts[1]) }, { space.position(sprouts[2]) } }, { { 900, 246 }, { 900, 294 } })
	arena.to(51)
	test.near(arena.x(sprouts[1]), 901, 0.01)
end)

test.case("18: a Nest makes five Sprouts and expires", function()
	arena.start()
	local nest = arena.play("nest.seedbed", 300)
	local heard = arena.watch(1900)
	test.equal(heard("summoned"), { 391, 691, 991, 1291, 1591 })
	test.equal(heard("died", nest, "expired"), { { 1890, true } })
end)

test.case("19: Hold lasts 1200 ticks", function()
	arena.start()
	local warrior = arena.play("warrior.line", 500, nil, true)
	arena.to(1260)
	test.equal(arena.x(warrior), 500)
	arena.to(1261)
	test.equal(arena.x(warrior), 501)
end)

test.case("20: a hurt Skirmisher retreats once", function()
	arena.start()
	local archer = arena.place(LEFT, "archer.skirmisher", 700)
	arena.unit(archer).hp = 18
	arena.to(120)
	test.equal(arena.x(archer), 550)
	arena.to(121)
	test.equal(arena.x(archer), 551.25)
end)

--- Casts a Fireball at x 1000 on tick 100, and returns what is heard up to tick 600.
local function cast(variant, rarity)
	arena.to(99)
	arena.play(cards.plain(variant, rarity), 1000)
	return arena.watch(600)
end

test.case("21: a Focused Fireball flies from the base", function()
	for _, case in { { "water", "common", 160, 100 }, { "fire", "common", 160, 110 }, { "water", "rare", 145, 104 } } do
		arena.start({ hero = case[1] })
		local dummy = arena.dummy(1000)
		test.equal(cast("fireball.focused", case[2])("damaged", dummy, "amount"), { { case[3], case[4] } })
	end
end)

test.case("22: Scatterburst's orbs overlap", function()
	for rarity, expected in { common = { 90, 45, 0 }, rare = { 94, 47, 47 } } do
		arena.start()
		local dummies = { arena.dummy(1000, 270), arena.dummy(1000, 330), arena.dummy(1000, 380) }
		test.equal(cast("fireball.scatterburst", rarity)("damaged", dummies[1]), { 190, 190 })
		test.equal(arena.losses(dummies), expected)
	end
end)

test.case("23: an epic Lingering Flame pulses six times", function()
	arena.start()
	local dummy = arena.dummy(1000)
	test.equal(cast("fireball.lingering", "epic")("damaged", dummy), { 190, 250, 310, 370, 430, 490 })
	test.equal(arena.losses({ dummy }), { 96 })
end)

test.case("24: an epic Meteor has a shockwave", function()
	arena.start()
	local dummies = { arena.dummy(1000), arena.dummy(1096), arena.dummy(1097), arena.dummy(1157) }
	test.equal(cast("fireball.meteor", "epic")("damaged"), { 205, 205, 205 })
	test.equal(arena.losses(dummies), { 119, 119, 25, 0 })
end)

test.case("25: a base takes half from spells, and a third more in overtime", function()
	arena.start()
	arena.skip_to(14400)
	arena.place(LEFT, "warrior.line", 1730)
	test.equal(arena.watch(19)("damaged", arena.base(RIGHT), "amount"), { { 19, 20 } })
	for tick, dealt in { [0] = 55, [14400] = 73 } do
		arena.start({ hero = "fire" })
		arena.skip_to(tick)
		arena.dummy(1600, nil, { side = LEFT })
		arena.play("fireball.focused", 1820)
		arena.to(120)
		test.equal(arena.losses({ arena.base(RIGHT) }), { dealt })
	end
end)

test.case("26: rarity, rolls and a quirk make a card's numbers", function()
	local card = cards.plain("warrior.guard", "epic")
	card.rolls, card.quirk = { 3, -4 }, "swift"
	arena.start({ hero = "storm" })
	local guard = arena.play(card, 500)
	local unit = arena.unit(guard)
	test.equal(
		{ unit.hp, state.kit(unit.kit).damage, afflictions.shield(guard), cards.power(card) },
		{ 111, 16, 39, 332 }
	)
	test.equal(unit.active_from - unit.summoned, 38)
end)
