-- A new profile, the collection, decks and heroes.
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local content = require("@summoner/content")
local data = require("@engine/data")
local matches = require("@summoner/screens/matches")
local test = require("@engine/test")

local function case(name, body)
	test.case(name, function()
		career.begin()
		body()
	end)
end

local function locked_hero()
	for id in data.ordered(content.heroes) do
		if not career.own().heroes[id] then
			return id
		end
	end
	return nil
end

test.case("nothing can be done before the Fated Hero is met", function()
	career.refuse("Fated Hero", "buy_drop")
	test.equal({ matches.skirmish("normal") }, { false, "Meet your Fated Hero first." })
end)

case("a new profile has a hero, 100 Gold and 24 commons, and keeps them", function()
	local before = data.copy(career.own())
	test.equal({ before.gold, #before.cards, #career.deck().cards, career.deck().hero }, { 100, 24, 24, before.fated })
	for index, card in before.cards do
		local archetype = cards.ARCHETYPES[index]
		test.equal(
			{ card.rarity, card.variant },
			{ "common", archetype and cards.variants_of(archetype)[1] or card.variant }
		)
	end
	test.restart()
	career.begin(2)
	test.equal(career.own(), before)
end)

case("a bought drop is saved at once, and no balance goes below zero", function()
	local id = career.send("buy_drop")
	local card = data.copy(career.card(id))
	test.restart()
	test.equal({ career.card(id), card.fresh }, { card, true })
	career.refuse("100 Gold", "buy_drop")
end)

case("there are never twenty drops in a row below epic", function()
	career.grant({ gold = 15000 })
	local dry, longest = 0, 0
	for _ = 1, 150 do
		dry = if cards.rank(career.card(career.send("buy_drop")).rarity) >= 3 then 0 else dry + 1
		longest = math.max(longest, dry)
	end
	test.equal(longest, 19)
end)

case("dismantling pays by rarity, and is refused if a deck needs the card", function()
	for _, rarity in cards.RARITIES do
		career.send("dismantle", { card = career.give("mage.hush", rarity) })
	end
	test.equal(career.purse(), { gold = 100, essence = 625, fragments = 20 })
	career.trim(13)
	career.send("dismantle", { card = 1 })
	test.equal(#career.deck().cards, 12)
	career.refuse("fewer than 12", "dismantle", { card = 2 })
	career.refuse("do not own", "dismantle", { card = 1 })
end)

case("the last twelve cards cannot be dismantled", function()
	career.send("clear_deck")
	for id = 1, 12 do
		career.send("dismantle", { card = id })
	end
	career.refuse("12 cards", "dismantle", { card = 13 })
end)

case("refining keeps everything but the rarity", function()
	career.grant({ gold = 1300, fragments = 60 })
	local expected = data.copy(career.card(1))
	for _ = 1, 3 do
		career.send("refine", { card = 1 })
	end
	expected.rarity = "legendary"
	test.equal({ career.card(1), career.purse() }, { expected, { gold = 0, essence = 0, fragments = 0 } })
	career.refuse("as rare as", "refine", { card = 1 })
end)

case("reshaping gives another variant, and never a third copy in a deck", function()
	career.grant({ gold = 1000, fragments = 10 })
	career.send("clear_deck")
	local ids = {}
	for index, variant in { "mage.chill", "mage.hush", "mage.hush", "mage.glacial" } do
		ids[index] = career.give(variant, "epic")
		career.send("add_card", { card = ids[index] })
	end
	career.send("reshape", { card = ids[1] })
	test.equal({ career.card(ids[1]).variant, career.card(ids[1]).rarity }, { "mage.glacial", "epic" })
	local last = career.give("mage.chill")
	career.send("add_card", { card = last })
	career.refuse("no room", "reshape", { card = last })
end)

case("a deck holds at most 30 cards and 2 of a variant, and must have 12 to be used", function()
	career.send("new_deck")
	test.equal({ career.own().deck, career.deck().cards }, { 2, {} })
	test.equal({ matches.skirmish("normal") }, { false, "A deck needs 12 cards, and this one has 0." })
	local rare =
		{ career.give("drake.brood", "rare"), career.give("drake.brood", "rare"), career.give("drake.brood", "rare") }
	career.send("add_card", { card = rare[1] })
	career.refuse("already", "add_card", { card = rare[1] })
	career.send("add_card", { card = rare[2] })
	career.refuse("at most 2", "add_card", { card = rare[3] })
	for _, variant in { "mage.hush", "tide.ice", "wall.cairn", "nest.bloom", "imps.cinder", "rider.brand" } do
		career.give(variant)
	end
	career.send("fill_deck")
	test.equal(#career.deck().cards, 30)
	career.refuse("at most 30", "add_card", { card = career.give("tower.beacon") })
end)

case("decks can be copied, named, chosen and deleted", function()
	career.refuse("at least one", "delete_deck")
	career.send("new_deck", { copy = true })
	career.send("rename_deck", { name = "Ясень" })
	career.refuse("1 to 24", "rename_deck", { name = " " })
	career.refuse("no such deck", "select_deck", { deck = 3 })
	career.send("delete_deck", { deck = 1 })
	test.equal({ career.own().deck, career.deck().name, #career.deck().cards }, { 1, "Ясень", 24 })
end)

case("promoting lifts a hero's level cap", function()
	career.send(
		"test_grant",
		{ fields = { essence = 1125, fragments = 70 }, hero = { id = "void", rarity = "common", xp = 5200 } }
	)
	for level = 2, 10 do
		if level == 5 or level == 7 or level == 9 then
			career.refuse("Promote", "level_up", { hero = "void" })
			career.send("promote", { hero = "void" })
		end
		career.send("level_up", { hero = "void" })
	end
	test.equal(career.purse(), { gold = 100, essence = 0, fragments = 0 })
	career.refuse("highest level", "level_up", { hero = "void" })
	career.refuse("as rare as", "promote", { hero = "void" })
end)

case("each milestone gives one hero of the player's choice, and Glory is not spent", function()
	local hero = locked_hero()
	career.refuse("unlock that hero", "set_hero", { hero = hero })
	career.refuse("100 Glory", "unlock_hero", { milestone = "renown", hero = hero })
	career.grant({ glory = 100 })
	career.refuse("already yours", "unlock_hero", { milestone = "renown", hero = career.own().fated })
	career.send("unlock_hero", { milestone = "renown", hero = hero })
	career.send("set_hero", { hero = hero })
	career.refuse("no hero left", "unlock_hero", { milestone = "renown", hero = locked_hero() })
	test.equal(career.own().glory, 100)

	career.refuse("Legendary card", "unlock_hero", { milestone = "offering", hero = locked_hero(), card = 1 })
	local offering = career.give("golem.quaker", "legendary")
	career.send("unlock_hero", { milestone = "offering", hero = locked_hero(), card = offering })
	test.equal({ career.card(offering), #data.keys(career.own().heroes) }, { nil, 3 })
end)
