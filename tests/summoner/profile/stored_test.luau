-- A profile from before the campaign had acts, and opponents had stakes.
local career = require("../career")
local data = require("@engine/data")
local matches = require("@summoner/screens/matches")
local test = require("@engine/test")

local WON = { grove = true, spire = true, pyre = true }

--- Stores a profile with that progress as the first release would have, and opens it again.
local function reopen(campaign)
	career.begin()
	career.give("drake.brood", "legendary")
	career.grant({ campaign = campaign })
	local before, stored = data.copy(career.own()), test.read("profile.json")
	local older, cuts = string.gsub(stored, '"migrations":%s*%b[]', '"migrations":[]')
	older = string.gsub(older, '"offers":%s*[%[{]%s*[%]}],', "")
	assert(cuts == 1 and not string.find(older, "offers"), "the stored profile has another shape")
	test.write("profile.json", older)
	test.restart()
	career.begin()
	test.equal({ career.own().cards, career.own().heroes }, { before.cards, before.heroes })
	return career.own().campaign
end

test.case("one that had won the three duels keeps its wins, and goes on with the second act", function()
	test.equal(reopen({ duel = 1, clears = 2, won = WON }), { duel = 4, clears = 2, won = WON })
	assert(matches.campaign(1))
	assert(career.finish("win").wager_prize, "the rival staked nothing")
end)

test.case("one that was part of the way through stays where it was", function()
	test.equal(
		reopen({ duel = 2, clears = 0, won = { grove = true } }),
		{ duel = 2, clears = 0, won = { grove = true } }
	)
end)
