-- Measures how long the careful bot takes to unlock every hero from a new profile. It plays some 150 matches, so it is
-- run by name and not with the tests: `trellis test summoner tests/summoner/unlock_time.luau`.
local career = require("./career")
local catalogue = require("@engine/content")
local data = require("@engine/data")
local matches = require("@summoner/loop/matches")
local profile = require("@engine/profile")
local test = require("@engine/test")
local world = require("@engine/world")

local TICKS_AN_HOUR = 60 * 60 * 60

local function legendary()
	for _, card in career.own().cards do
		if card.rarity == "legendary" then
			return card.id
		end
	end
	return nil
end

--- Takes every unlock and level that is on offer, spends its Gold on drops, and fields its finest cards.
local function tend()
	for _, milestone in catalogue.ids("milestones") do
		for _, hero in catalogue.ids("heroes") do
			profile.send("unlock_hero", { milestone = milestone, hero = hero, card = legendary() })
		end
	end
	profile.send("promote", { hero = career.own().fated })
	profile.send("level_up", { hero = career.own().fated })
	profile.send("buy_drop")
	career.send("clear_deck")
	career.send("fill_deck")
end

for seed = 1, 3 do
	test.case(`career {seed}`, function()
		career.begin(seed)
		local ticks, played = 0, 0
		while #data.keys(career.own().heroes) < #catalogue.ids("heroes") do
			local cleared = career.own().campaign.clears > 0
			assert(if cleared then matches.skirmish("hard") else matches.campaign(), "the match did not start")
			test.play({})
			ticks, played = ticks + world.tick(), played + 1
			tend()
		end
		local hours = string.format("%.1f", ticks / TICKS_AN_HOUR)
		print(`career {seed}: {hours} hours, {played} matches, {career.own().record.win} won`)
	end)
end
