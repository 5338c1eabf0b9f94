-- Profiles of the first release, opened with the mod that they knew and without it.
local career = require("../career")
local content = require("@summoner/content")
local data = require("@engine/data")
local released = require("./released")
local test = require("@engine/test")

local own = career.own

local ember = data.copy(content.heroes.fire)
ember.id, ember.name = nil, "Ember"
local GIFT = { ["heroes/gift.ember"] = ember, ["variants/gift.paladin"] = { archetype = "warrior", name = "Paladin" } }

local function open_forked()
	test.write("profile.json", released.original)
	test.write("profile-cea28f0cee5feedb.json", released.copy)
	test.restart()
end

local function paladins()
	local ids = {}
	for _, card in own().cards do
		if card.variant == "gift.paladin" then
			table.insert(ids, card.id)
		end
	end
	return ids
end

test.case("a shelved card rejoins the collection when its mod is on", function()
	test.write("profile.json", released.shelved)
	test.restart()
	test.equal({ paladins(), own().shelved }, { { 25 } })
end, GIFT)

test.case("a shelved card is set aside by the engine while its mod is off", function()
	test.write("profile.json", released.shelved)
	test.restart()
	career.send("keep")
	test.equal({ paladins(), own().shelved }, { {} })
	assert(string.find(test.read("profile.json"), '"needs":["gift.paladin"]', 1, true), "the card is not in the file")
end)

test.case("joined copies keep every card, each under an id of its own", function()
	open_forked()
	test.equal({ #own().cards, paladins(), own().last_id }, { 28, { 24, 25, 28, 27 }, 28 })
	test.equal({ own().gold, career.card(26).rarity }, { 0, "common" })
	test.equal({ own().decks[2].hero, own().decks[1].cards[25], own().decks[2].cards[25] }, { "gift.ember", 25, 25 })
	test.equal(career.give("warrior.line"), 29)
end, GIFT)

test.case("joined while the mod is off, no new card takes the id of one that is set aside", function()
	open_forked()
	test.equal({ #own().cards, career.give("warrior.line") }, { 24, 29 })
	local deck = own().decks[2]
	test.equal(
		{ deck.hero, deck.absent_hero, deck.absent },
		{ own().fated, "gift.ember", { { card = 24, place = 24 }, { card = 25, place = 25 } } }
	)
	career.send("select_deck", { deck = 2 })
	test.equal(career.skirmish("win").outcome, "win")
end)
