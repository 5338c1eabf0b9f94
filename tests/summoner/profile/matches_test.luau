-- Rewards, wagers, the campaign and challenges.
local account = require("@summoner/queries/account")
local arena = require("../arena")
local cards = require("@summoner/rules/cards/cards")
local career = require("../career")
local content = require("@summoner/content")
local data = require("@engine/data")
local matches = require("@summoner/screens/matches")
local replays = require("@engine/replays")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

local function case(name, body)
	test.case(name, function()
		career.begin()
		body()
	end)
end

case("a skirmish opponent matches the player's level and deck size", function()
	career.trim(15)
	assert(matches.skirmish("normal"))
	test.equal({ #state.side(RIGHT).cards, state.side(RIGHT).level, state.side(RIGHT).ai }, { 15, 1, "normal" })
	for _, card in state.side(RIGHT).cards do
		test.equal(card.rarity, "common")
	end
end)

case("a draw keeps a streak, a loss ends it, and its bonus stops at 150%", function()
	local gold = {}
	for index, outcome in { "win", "draw", "win", "win", "win", "win", "win", "win", "loss", "win" } do
		gold[index] = career.skirmish(outcome).pay.gold
	end
	test.equal(gold, { 60, 30, 66, 72, 78, 84, 90, 90, 20, 60 })
	local own = career.own()
	test.equal({ own.glory, own.heroes[own.fated].xp, #own.cards }, { 80, 900, 24 + 27 })
	test.equal(own.record, { win = 8, draw = 1, loss = 1 })
end)

case("rewards are saved before they are shown, paid once, and kept if undecided", function()
	local summary = data.copy(career.skirmish("win"))
	career.refuse("already been settled", "settle_match", { ticket = 1, outcome = "win", conceded = false })
	test.restart()
	career.begin()
	test.equal({ career.own().summary, career.own().gold, career.card(summary.cards[1]).fresh }, { summary, 160, true })
	career.send("dismiss_summary")
	test.equal({ #career.own().cards, career.card(summary.cards[1]).fresh }, { 27 })
end)

case("conceding pays nothing and ends the streak", function()
	career.skirmish("win")
	assert(matches.skirmish("normal"))
	test.accept("concede")
	local own = career.own()
	test.equal({ own.gold, own.streak, own.summary.forfeited, own.summary.cards }, { 160, 0, true, {} })
end)

case("Hard brings a full deck against a short one", function()
	career.trim(12)
	assert(matches.skirmish("hard"))
	test.equal(#state.side(RIGHT).cards, 30)
end)

local function offer(ai)
	career.send("show_offer", { ai = ai })
	return data.copy(account.offer(career.own(), ai))
end

case("a won wager doubles Glory and takes the card that was shown, whatever was staked", function()
	local stake, shown = career.give("golem.granite", "legendary"), offer("hard")
	career.send("add_card", { card = stake })
	local summary = career.skirmish("win", "hard", stake)
	test.equal({ summary.pay.glory, #summary.cards, cards.copy(career.card(summary.wager_prize)) }, { 30, 4, shown })
	assert(career.card(stake), "the stake was taken")
	test.equal(account.offer(career.own(), "hard"), nil)
end)

case("an opponent's stake is not drawn again by looking, a restart, another match or a lost wager", function()
	local shown = offer("normal")
	test.restart()
	career.begin()
	career.skirmish("win")
	career.skirmish("loss", "normal", 1)
	test.equal(offer("normal"), shown)
	career.refuse("no AI level", "show_offer", { ai = "gentle" })
end)

case("a stronger opponent stakes rarer cards", function()
	local commons = { normal = 0, hard = 0 }
	for _ = 1, 100 do
		career.grant({ offers = {} })
		for ai in table.clone(commons) do
			commons[ai] += if offer(ai).rarity == "common" then 1 else 0
		end
	end
	test.near(commons.normal, 70, 14)
	test.near(commons.hard, 34, 14)
end)

case("a drawn wager changes nothing, and a lost one leaves every deck", function()
	career.send("new_deck", { copy = true })
	career.trim(12)
	career.send("select_deck", { deck = 1 })
	career.skirmish("draw", "normal", 1)
	assert(career.card(1), "a draw took the stake")
	test.equal(career.skirmish("loss", "normal", 1).wager_lost.variant, "warrior.line")
	test.equal({ career.card(1), #career.own().decks[1].cards, #career.own().decks[2].cards }, { nil, 23, 11 })
	career.send("select_deck", { deck = 2 })
	career.refuse("needs 12 cards", "open_match", { mode = "campaign" })
end)

case("killing the game does not undo a wager", function()
	assert(matches.skirmish("normal", 3))
	career.refuse("at stake", "dismantle", { card = 3 })
	test.restart()
	assert(matches.arrive())
	test.equal({ career.card(3), career.own().summary.forfeited, career.own().gold }, { nil, true, 100 })
end)

case("on a full disk a wager is refused, and a match without one is played", function()
	local before = data.copy(career.own())
	test.fail_writes(true)
	local started, reason = matches.skirmish("normal", 1)
	assert(not started and string.find(reason, "needs your profile to be saved", 1, true), reason)
	test.equal({ run.active(), career.own() }, { false, before })
	assert(matches.skirmish("normal"))
end)

case("a wager needs 13 cards, and one of them", function()
	career.trim(13)
	career.refuse("not in the deck", "open_match", { mode = "campaign", wager = 24 })
	career.trim(12)
	career.refuse("at least 13", "open_match", { mode = "campaign", wager = 1 })
end)

case("the campaign climbs, repeats a draw, falls back on a loss, and pays each prize once", function()
	local seen = {}
	for index, outcome in { "win", "draw", "win", "loss", "win", "win", "win" } do
		assert(matches.campaign())
		local size, summary = #state.side(RIGHT).cards, career.finish(outcome)
		seen[index] = { size, summary.stakes, summary.prize and career.card(summary.prize).rarity }
	end
	test.equal(seen, {
		{ 16, 100, "rare" },
		{ 24, 150 },
		{ 24, 150, "epic" },
		{ 30, 200 },
		{ 16, 100 },
		{ 24, 150 },
		{ 30, 200, "legendary" },
	})
	test.equal({ career.own().campaign.duel, career.own().campaign.clears }, { 4, 0 })
end)

case("a loss goes back to the first duel of its act, and says so only if that is another", function()
	for from, expected in
		{ [1] = { 1 }, [3] = { 1, "grove" }, [4] = { 4 }, [6] = { 4, "quarry" }, [12] = { 10, "barrow" } }
	do
		career.grant({ campaign = { duel = from, clears = 0, won = {} } })
		assert(matches.campaign())
		local summary = career.finish("loss")
		test.equal({ career.own().campaign.duel, summary.set_back }, expected)
	end
end)

case("the twelfth win clears the campaign", function()
	career.grant({ campaign = { duel = 12, clears = 0, won = {} } })
	assert(matches.campaign())
	local summary, own = career.finish("win"), career.own()
	test.equal({ own.campaign.duel, own.campaign.clears, summary.campaign_cleared }, { 1, 1, true })
end)

--- Plays two cards in a short skirmish, and returns its replay with what was played.
local function record()
	assert(matches.skirmish("normal"))
	local own, played = state.side(LEFT), {}
	for index, tick in { 700, 1500 } do
		arena.to(tick - 1)
		played[index] = own.cards[own.hand[index]].variant
		test.accept("play", { slot = index, x = 300, y = 100 * index, hold = index == 2 })
	end
	test.accept("concede")
	assert(matches.keep_replay())
	return replays.list()[1], played
end

case("a ghost has the same hand, and gives the same orders mirrored, until the AI takes over", function()
	local entry, played = record()
	test.equal({ entry.summary.outcome, entry.summary.ticks }, { "loss", 1499 })
	assert(matches.challenge(entry))
	test.equal({ state.side(RIGHT).hero, state.side(RIGHT).ai }, { career.own().fated })
	local heard = arena.watch(1500)
	test.equal(heard("played", nil, "x"), { { 700, 1620 }, { 1500, 1620 } })
	for index, event in heard("played", nil, "kit") do
		test.equal(state.kit(event[2]).variant, played[index])
	end
	test.equal(state.side(RIGHT).ai, "normal")
end)

case("a challenge pays once for each replay, takes no wager, and can itself be challenged", function()
	local entry = record()
	for _, gold in { 60, 0 } do
		assert(matches.challenge(entry))
		test.equal(career.finish("win").pay.gold, gold)
	end
	test.equal({ career.own().summary.repeated, career.own().streak }, { true, 1 })
	local request = { mode = "challenge", ghost = arena.setup().sides[1], digest = "x", wager = 1 }
	career.refuse("only against the AI", "open_match", request)

	assert(matches.challenge(entry))
	test.accept("concede")
	local _, reply = assert(matches.keep_replay())
	assert(matches.challenge({ id = reply, unbroken = true, same_rules = true }))
end)

case("a replay made under other rules cannot be challenged", function()
	local entry = table.clone(record())
	entry.same_rules = false
	test.equal({ matches.challenge(entry) }, { false, content.texts["refusal.other_rules"] })
end)

test.case("a ghost waits for mana, slides a spell out of the fog, and drops what can never be played", function()
	local setup = arena.setup()
	setup.sides[RIGHT].ghost = {
		seed = 1,
		orders = {
			{ tick = 5, slot = 1, x = 1500, y = 270 },
			{ tick = 6, slot = 3, x = 100, y = 270 },
			{ tick = 7, slot = 2, x = 200, y = 50 },
		},
	}
	run.start(setup, 1)
	for slot, variant in { "wall.bastion", "fireball.meteor", "wall.bastion" } do
		state.side(RIGHT).hand[slot] = arena.own(RIGHT, variant)
	end
	-- It has 5 mana, and its two cards cost 6.
	local paid = math.ceil(content.tuning.points_per_mana / content.heroes.water.regen) + 1
	test.equal(arena.watch(paid)("played", nil, "x"), { { 5, 1500 }, { paid, 900 } })
end)
