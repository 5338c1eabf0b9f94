-- Worked examples of the collection loop. They follow on from those of the battle.
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local drops = require("@summoner/rules/cards/drops")
local heroes = require("@summoner/rules/cards/heroes")
local run = require("@engine/run")
local test = require("@engine/test")

test.patch(require("../starting_numbers"))

local function share(ids, wanted, weigh)
	local total = 0
	for _, id in ids do
		total += weigh(id)
	end
	return weigh(wanted) / total
end

test.case("27: a legendary Scatterburst is twice as likely for a Fire hero", function()
	for hero, one_in in { fire = 5200, water = 10400 } do
		local archetype = share(cards.ARCHETYPES, "fireball", function(id)
			return drops.archetype_weight(id, hero)
		end)
		local rarity = share(cards.RARITIES, "legendary", function(id)
			return drops.rarity_weight(id, 0)
		end)
		test.near(#cards.variants_of("fireball") / archetype / rarity, one_in)
	end
end)

test.case("28: a third win in a row, against Hard", function()
	career.begin()
	career.skirmish("win")
	career.skirmish("win")
	local summary = career.skirmish("win", "hard")
	test.equal(summary.pay, { gold = 108, xp = 150, essence = 23, fragments = 3, glory = 15 })
	test.equal(#summary.cards, 3)
end)

test.case("29: a first win, a dismantle and a reshape", function()
	career.begin()
	career.send("keep", { card = career.skirmish("win").cards[1] })
	career.send("dismantle", { card = career.give("mage.chill", "rare") })
	local common = career.give("golem.warden", "common")
	career.send("reshape", { card = common })
	test.equal(career.purse(), { gold = 130, essence = 35, fragments = 3 })
	career.refuse("5 Fragments", "refine", { card = common })
end)

test.case("30: a rare Water hero raised to level 5", function()
	career.begin()
	for _, case in { { "common", 850, "stop at level 4" }, { "rare", 849, "850 XP" }, { "rare", 850 } } do
		career.send(
			"test_grant",
			{ fields = { essence = 250 }, hero = { id = "water", rarity = case[1], xp = case[2] } }
		)
		for _ = 2, 4 do
			career.send("level_up", { hero = "water" })
		end
		if case[3] then
			career.refuse(case[3], "level_up", { hero = "water" })
		end
	end
	career.send("level_up", { hero = "water" })
	test.equal({ career.own().heroes.water.level, career.own().essence }, { 5, 0 })

	arena.start({ level = 5 })
	test.equal({ arena.hp(arena.base(arena.LEFT)), heroes.stats("water", 5).regen }, { 4320, 416 })
	local patient = arena.patient(500)
	arena.skip_to(6479)
	test.refuse("charging", "signature")
	run.step(1)
	test.accept("signature")
	run.step(1)
	test.equal(arena.hp(patient), 600)
end)
