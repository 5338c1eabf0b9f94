-- The careful bot plays from a new profile until it owns every hero: the campaign until it has won it, and then Normal
-- skirmishes. It stakes nothing and buys nothing. Each career prints its length.
local api = require("@summoner/api")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local game = require("@engine/game")
local profile = require("@engine/profile")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

local FIRST_SEED, CAREERS = 50001, 8
local FEWEST_HOURS, MOST_HOURS = 2, 8

local own = api.profile.get

local function locked_hero()
	for _, id in catalogue.ids("heroes") do
		if not own().heroes[id] then
			return id
		end
	end
	return nil
end

local function card_of(rarity)
	for _, card in own().cards do
		if card.rarity == rarity then
			return card.id
		end
	end
	return nil
end

--- Tries everything that would strengthen it. The profile refuses what it has not earned.
local function grow()
	local hero = own().fated
	for _, id in catalogue.ids("milestones") do
		local offering = card_of(content.milestones[id].offering)
		profile.send("unlock_hero", { milestone = id, hero = locked_hero() or hero, card = offering })
	end
	if own().heroes[hero].level >= content.rarities[own().heroes[hero].rarity].hero_level_cap then
		profile.send("promote", { hero = hero })
	end
	profile.send("level_up", { hero = hero })
	assert(profile.send("clear_deck", {}))
	assert(profile.send("fill_deck", {}))
end

--- Returns the hours of game time that the match took.
local function play_match()
	local request = if own().campaign.clears == 0 then { mode = "campaign" } else { mode = "skirmish", ai = "normal" }
	local pairing = assert(api.profile.commands.open_match.send(request))
	run.start(pairing.setup, pairing.seed)
	test.play({ bot = "careful" })
	return world.tick() / game.tick_rate() / 3600
end

for seed = FIRST_SEED, FIRST_SEED + CAREERS - 1 do
	test.case(`career {seed}`, function()
		assert(profile.send("arrive", { seed = seed }))
		local hours, played, campaign = 0, 0, 0
		while locked_hero() and hours <= MOST_HOURS do
			campaign += if own().campaign.clears == 0 then 1 else 0
			hours += play_match()
			played += 1
			run.stop()
			grow()
		end
		local wins, length = own().record.win, string.format("%.2f", hours)
		print(
			`career {seed}, {own().fated}: {length} hours, {played} matches ({campaign} of the campaign), {wins} wins`
		)
		assert(hours >= FEWEST_HOURS and hours <= MOST_HOURS, `unlocking every hero took {length} hours`)
	end)
end
