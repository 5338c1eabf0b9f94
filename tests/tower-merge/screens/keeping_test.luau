-- Nothing is lost when the window closes, or while the content that a save or a record names is absent.
local player = require("@engine/player")
local profile = require("@engine/profile")
local run = require("@engine/run")
local saves = require("@engine/saves")
local test = require("@engine/test")
local world = require("@engine/world")

local screens = require("@lib/screens")
local settings = require("@lib/settings")
local slots = require("@lib/slots")
local tour = require("@lib/tour")

local hands = require("@tower-merge/tour/hands")
local records = require("@tower-merge/queries/records")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")

-- A wave in progress moves on as soon as it is continued, so the saved world is stepped to the same tick.
local function close_and_continue()
	local hash = run.hash()
	test.close()
	tour.settle()
	local slot = if test.read("saves/slot1.json") then "slot1" else "last-run"
	local file = test.read(`saves/{slot}.json`)
	tour.click("Continue")
	test.equal(screens.has("play"), true)
	local continued, tick = run.hash(), world.tick()
	test.write("saves/copy.json", file)
	saves.load("copy")
	test.equal(run.hash(), hash)
	run.step(tick - world.tick())
	test.equal(run.hash(), continued)
end

local MOMENTS = {
	["with a tower in hand"] = function()
		tour.press("tab", "l", "m")
	end,
	["in the middle of a digivolution"] = function()
		hands.click_cell(4, 4)
		tour.press("e", "enter")
		tour.at("ceremony")
	end,
	["during the countdown"] = function()
		tour.press("enter")
		test.equal(state.run().phase, "countdown")
	end,
	["during a boss's wave"] = function()
		staging.boss(10, 1)
	end,
	["over a wave's summary"] = function()
		hands.finish_wave()
		tour.at("wave_summary")
	end,
	["over the victory"] = function()
		staging.victory(100)
		tour.at("ending")
	end,
}

for moment, reach in MOMENTS do
	test.case(`Continue takes up a run whose window closed {moment}`, function()
		staging.rookies()
		reach()
		close_and_continue()
	end)
end

test.case("a run that has no slot is offered at the next start", function()
	test.start()
	tour.settle()
	tour.press("tab", "l")
	close_and_continue()
	test.equal(saves.inspect("slot1").state, "empty")
end)

test.case("a save that cannot be opened here says why, and is neither empty nor damaged", function()
	hands.new_game()
	local kept = string.gsub(test.read("saves/slot1.json"), '"version":%d+', '"version":999', 1)
	test.write("saves/slot1.json", kept)
	tour.restart()
	test.equal(saves.inspect("slot1").state, "blocked")
	tour.click("Continue")
	tour.see("newer", "The save itself is whole")
	tour.click("Cancel", "Saved Games")
	tour.see("newer", "The save itself is whole")
	test.equal(tour.text_faults("a blocked slot"), {})
	player.shot("blocked_slot")
	test.equal(test.read("saves/slot1.json"), kept)
end)

test.case("a slot whose summary names an absent species still shows and loads", function()
	hands.new_game()
	slots.save("slot1", { wave = 1, digibytes = 4321, lives = 20, seconds = 0, army = { "absentmon", "koromon" } })
	tour.restart()
	tour.click("Saved Games")
	tour.see("4,321")
	tour.click("Load 1")
	tour.at("play")
end)

test.case("records of absent content are set aside in the profile, and the rest are shown", function()
	tour.settle()
	for _, species in { "absentmon", "koromon" } do
		profile.send("own_species", { species = species })
		profile.send("meet_enemy", { species = species })
		profile.send("record_endless", { starter = species, wave = 120, kills = 900, seconds = 600 })
	end
	tour.restart()
	profile.send("clear_wave", { wave = 7 })
	local kept = records.get()
	test.equal({ kept.owned, kept.met, #kept.leaderboard }, { { koromon = true }, { koromon = true }, 1 })
	test.equal(string.find(test.read("profile.json"), '"starter":"absentmon"', 1, true) ~= nil, true)
	tour.click("Leaderboard")
	tour.see("Koromon")
	tour.press("escape")
	settings.set("encyclopedia_mode", "discovery")
	tour.click("Encyclopedia")
	tour.see("Koromon")
end)
