-- Profiles from before the campaign had acts, and opponents had stakes.
local career = require("../career")
local matches = require("@summoner/screens/matches")
local released = require("./released")
local test = require("@engine/test")

local STORED_CARD = '"id":(%d+),.-"rarity":"(%a+)","rolls":%[(%-?%d),(%-?%d)%],"variant":"([%a.]+)"'

local function open(stored)
	test.write("profile.json", stored)
	test.restart()
	career.begin()
	local own = career.own()
	test.equal({ #own.cards, own.cards[25].variant, own.cards[25].rarity }, { 25, "drake.brood", "legendary" })
	local kept = 0
	for id, rarity, first, second, variant in string.gmatch(stored, STORED_CARD) do
		local card = career.card(tonumber(id))
		test.equal(
			{ card.variant, card.rarity, card.rolls },
			{ variant, rarity, { tonumber(first), tonumber(second) } }
		)
		kept += 1
	end
	test.equal(kept, #own.cards)
	test.equal(own.heroes.storm, { rarity = "epic", level = 1, xp = 0 })
	test.equal(own.heroes.void, { rarity = "epic", level = 1, xp = 300 })
	return own.campaign
end

test.case("one that had won the three duels keeps its wins, and goes on with the second act", function()
	test.equal(open(released.cleared), { duel = 4, clears = 2, won = { grove = true, spire = true, pyre = true } })
	assert(matches.campaign(1))
	assert(career.finish("win").wager_prize, "the rival staked nothing")
end)

test.case("one that was part of the way through stays where it was", function()
	test.equal(open(released.begun), { duel = 2, clears = 0, won = { grove = true } })
end)
