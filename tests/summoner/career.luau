-- A profile for tests, and ways to end its matches at once.
local account = require("@summoner/profile/account")
local arena = require("./arena")
local cards = require("@summoner/rules/cards/cards")
local matches = require("@summoner/screens/matches")
local profile = require("@engine/profile")
local run = require("@engine/run")
local test = require("@engine/test")

local career = { own = account.get }

function career.send(name, args)
	local accepted, result = profile.send(name, args)
	assert(accepted, `"{name}" was refused: {result}`)
	return result
end

function career.refuse(words, name, args)
	local accepted, reason = profile.send(name, args)
	assert(not accepted, `"{name}" should have been refused with "{words}"`)
	assert(string.find(reason, words, 1, true), `"{name}" should have been refused with "{words}", got: {reason}`)
end

profile.command("test_grant", {
	doc = "Sets fields of the profile, and adds a card or a hero.",
	args = { fields = "table?", card = "table?", hero = "table?" },
	apply = function(own, args)
		for field, value in args.fields or {} do
			own[field] = value
		end
		if args.hero then
			own.heroes[args.hero.id] = { rarity = args.hero.rarity, level = 1, xp = args.hero.xp or 0 }
		end
		return args.card and account.gain(own, cards.copy(args.card))
	end,
})

function career.begin(seed)
	career.send("arrive", { seed = seed or 1 })
end

function career.grant(fields)
	career.send("test_grant", { fields = fields })
end

--- Returns the new card's id.
function career.give(variant, rarity)
	return career.send("test_grant", { card = cards.plain(variant, rarity) })
end

function career.card(id)
	return (account.card(career.own(), id))
end

function career.deck()
	return career.own().decks[career.own().deck]
end

--- Removes cards from the end of the deck in use.
function career.trim(size)
	while #career.deck().cards > size do
		career.send("remove_card", { card = career.deck().cards[#career.deck().cards] })
	end
end

function career.purse()
	local own = career.own()
	return { gold = own.gold, essence = own.essence, fragments = own.fragments }
end

--- Ends the current match on its next tick, and returns the summary.
function career.finish(outcome)
	for _, side in if outcome == "draw" then { 1, 2 } else { if outcome == "win" then 2 else 1 } do
		arena.hit(arena.base(side), 100000)
	end
	run.step(1)
	test.equal(run.outcome(), outcome)
	return career.own().summary
end

function career.skirmish(outcome, ai, wager)
	assert(matches.skirmish(ai or "normal", wager))
	return career.finish(outcome)
end

return career
