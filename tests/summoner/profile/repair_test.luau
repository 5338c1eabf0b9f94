-- Decks, heroes and wagers while mods go and come back. A test cannot switch a mod, so a command here does to a
-- "mod's" cards and heroes what the engine would, and a restart then runs the game's repair.
local account = require("@summoner/profile/account")
local app = require("@engine/app")
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local data = require("@engine/data")
local decks = require("@summoner/rules/cards/decks")
local matches = require("@summoner/screens/matches")
local player = require("@engine/player")
local profile = require("@engine/profile")
local random = require("@engine/random")
local test = require("@engine/test")
local tour = require("@lib/tour")

local own, deck = career.own, career.deck
local limits = content.tuning.deck

profile.define({ test_away = {} }, {})

profile.command("test_switch", {
	doc = "Takes some cards and a hero out of the profile or, if they are out, puts them back.",
	args = { name = "string", cards = "table?", hero = "string?" },
	apply = function(stored, mod)
		local away = stored.test_away[mod.name]
		if away then
			table.move(away.cards, 1, #away.cards, #stored.cards + 1, stored.cards)
			stored.heroes[mod.hero or ""], stored.test_away[mod.name] = away.hero, nil
			return
		end
		away = { cards = {}, hero = stored.heroes[mod.hero or ""] }
		for _, id in mod.cards or {} do
			table.insert(away.cards, table.remove(stored.cards, (select(2, account.card(stored, id)))))
		end
		stored.heroes[mod.hero or ""], stored.test_away[mod.name] = nil, away
	end,
})

--- Returns what the player is told.
local function switch(mod)
	career.send("test_switch", mod)
	test.restart()
	return table.concat(app.notices(), " ")
end

local function case(name, body)
	test.case(name, function()
		career.begin()
		career.grant({ flags = { fate_seen = true, taught = true } })
		body()
	end)
end

--- Gives the player a hero that they lack, and returns its id.
local function new_hero()
	local ids = catalogue.ids("heroes")
	for index = #ids, 1, -1 do
		if not own().heroes[ids[index]] then
			career.send("test_grant", { hero = { id = ids[index], rarity = "rare", xp = 77 } })
			return ids[index]
		end
	end
end

local function range(first, last)
	local ids = {}
	for id = first, last do
		table.insert(ids, id)
	end
	return ids
end

local function assert_playable()
	test.equal(profile.check("open_match", { mode = "skirmish", ai = "normal" }), nil)
end

case("another hero leads a deck while its own is away, and the player is told each time", function()
	local mod = { name = "a", hero = new_hero() }
	career.send("set_hero", { hero = mod.hero })
	local before = data.copy(deck())
	test.equal(switch(mod), `{content.heroes[own().fated].name} leads Deck 1 until its own hero is back.`)
	test.equal(career.skirmish("win").hero, own().fated)
	test.restart()
	test.equal(app.notices(), {})
	test.equal(switch(mod), `{content.heroes[mod.hero].name} leads Deck 1 again.`)
	test.equal({ deck(), own().heroes[mod.hero].xp, own().record.win }, { before, 77, 1 })
end)

case("a hero that the player chooses meanwhile stays", function()
	local mod, chosen = { name = "a", hero = new_hero() }, new_hero()
	career.send("set_hero", { hero = mod.hero })
	switch(mod)
	career.send("set_hero", { hero = chosen })
	switch(mod)
	test.equal(deck().hero, chosen)
end)

case("a player whose only hero is away is given one, and fate is not drawn again", function()
	local before = data.copy(own())
	career.grant({ flags = {} })
	switch({ name = "a", hero = before.fated })
	player.wait(0.3)
	tour.click("Reveal my fate", "Accept")
	tour.at("home")
	assert_playable()
	switch({ name = "a", hero = before.fated })
	test.equal({ own().fated, own().cards, own().decks }, { before.fated, before.cards, before.decks })
end)

case("spare cards stand in for a deck that would be too short, and leave again", function()
	career.trim(13)
	local mod, before = { name = "a", cards = { 2, 5, 13 } }, data.copy(deck())
	test.equal(switch(mod), "Deck 1 is without 3 cards from mods that are off. 2 spare cards stand in.")
	test.equal(#deck().cards, limits.min_cards)
	assert_playable()
	player.wait(0.3)
	tour.click("Deck")
	tour.see("Ready, without 3 cards")
	test.equal(switch(mod), "3 cards are back in Deck 1.")
	test.equal(deck(), before)
end)

case("cards are lent to a player who has too few left, and cannot be turned to profit", function()
	local mod, before = { name = "a", cards = range(3, 24) }, data.copy(own())
	switch(mod)
	assert_playable()
	local lent, spare = deck().cards[limits.min_cards], career.give("golem.quaker")
	career.send("add_card", { card = spare })
	career.grant({ gold = 999, fragments = 99 })
	for _, command in { "dismantle", "reshape", "refine" } do
		career.refuse("only lent", command, { card = lent })
	end
	career.refuse("only lent", "open_match", { mode = "campaign", wager = lent })
	switch(mod)
	table.insert(before.decks[1].cards, spare)
	test.equal({ own().decks, #own().cards }, { before.decks, 25 })
end)

case("edits made meanwhile are kept, as far as there is room", function()
	local mod = { name = "a", cards = { 1 } }
	local variant = career.card(1).variant
	switch(mod)
	career.send("remove_card", { card = 2 })
	while decks.copies(account.cards_of(own(), deck()), variant) < limits.max_copies do
		career.send("add_card", { card = career.give(variant) })
	end
	local third_copy = own().last_id
	for _, other in catalogue.ids("variants") do
		profile.send("add_card", { card = career.give(other) })
	end
	local expected = table.clone(deck().cards)
	table.remove(expected, table.find(expected, third_copy))
	table.insert(expected, 1, 1)
	test.equal(switch(mod), "1 card is back in Deck 1. To make room, 1 newer card has left it.")
	test.equal({ deck().cards, #expected }, { expected, limits.max_cards })
	assert_playable()
end)

case("a deck that is emptied meanwhile stays empty", function()
	local mod = { name = "a", cards = { 1 } }
	switch(mod)
	career.send("clear_deck")
	switch(mod)
	test.equal(deck().cards, {})
end)

case("through any order of switching every deck can be played, and ends as it was", function()
	local mods = {
		{ name = "a", hero = new_hero(), cards = { 1, 4, 7, 10, 13, 16, 19, 22 } },
		{ name = "b", hero = new_hero(), cards = { 2, 5, 8, 11, 14, 17, 20, 23 } },
		{ name = "c", hero = own().fated, cards = { 3, 6, 9, 12, 15, 18 } },
	}
	for index, size in { 14, 12 } do
		career.send("new_deck", { copy = true })
		career.send("set_hero", { hero = mods[index].hero })
		career.trim(size)
	end
	local before, generator = data.copy(own().decks), random.new(7)
	for _ = 1, 40 do
		switch(random.pick(generator, mods))
		for index in own().decks do
			career.send("select_deck", { deck = index })
			assert_playable()
		end
	end
	for _, mod in mods do
		if own().test_away[mod.name] then
			switch(mod)
		end
	end
	test.equal({ own().decks, #own().cards }, { before, 24 })
end)

case("turning a mod off does not save a card that was staked", function()
	local mod = { name = "a", hero = new_hero(), cards = { 3 } }
	local name = cards.name(career.card(3))
	career.send("set_hero", { hero = mod.hero })
	assert(matches.skirmish("normal", 3))
	switch(mod)
	player.wait(0.3)
	tour.see("Defeat")
	assert(string.find(switch(mod), `Your {name} was lost in a wager`, 1, true), "the player was not told")
	test.equal({ career.card(3), table.find(deck().cards, 3), own().owed }, { nil, nil, {} })
end)

case("a rarity or a duel that has gone is remembered", function()
	local hero, last = own().fated, #catalogue.ids("duels")
	career.grant({
		heroes = { [hero] = { rarity = "gone.mythic", level = 4, xp = 9 } },
		campaign = { duel = last + 2, clears = 0, won = {} },
	})
	test.restart()
	test.equal(own().heroes[hero], { rarity = "legendary", absent_rarity = "gone.mythic", level = 4, xp = 9 })
	test.equal({ own().campaign.duel, own().campaign.absent_duel }, { last, last + 2 })
	assert_playable()

	career.grant({
		heroes = { [hero] = { rarity = "rare", absent_rarity = "epic", level = 4, xp = 9 } },
		campaign = { duel = 1, absent_duel = last, clears = 0, won = {} },
	})
	test.restart()
	test.equal(own().heroes[hero], { rarity = "epic", level = 4, xp = 9 })
	test.equal(own().campaign, { duel = last, clears = 0, won = {} })
end)

case("every screen works when the last match names what has gone", function()
	local summary = data.copy(career.skirmish("win"))
	summary.hero, summary.enemy, summary.duel = "gone.hero", "gone.enemy", "gone.duel"
	summary.wager_lost = cards.plain("gone.card")
	summary.cards = { career.give("gone.card") }
	career.send("add_card", { card = career.give("golem.quaker") })
	career.grant({ summary = summary, fated = "gone.hero", claimed = { ["gone.milestone"] = true } })
	test.restart()
	player.wait(0.3)
	tour.see("with it your card")
	tour.click("Continue")
	for _, screen in { "Campaign", "Skirmish", "Deck", "Collection", "Heroes", "Replays" } do
		tour.at("home")
		tour.click(screen, "Back")
	end
end)
