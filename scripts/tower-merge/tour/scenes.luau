--!strict
-- Every screen and the way to it from the title. `shots.luau` pictures them, and the tests look for faults in them.
local player = require("@engine/player")
local profile = require("@engine/profile")

local compact = require("@lib/compact")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local campaign = require("../queries/campaign")
local hands = require("./hands")
local staging = require("./staging")

--- `slow` marks one that takes seconds to reach or to run.
export type Scene = { name: string, screen: string, reach: () -> (), slow: boolean? }

local scenes: { Scene } = {}

local function scene(name: string, screen: string, moves: () -> (), slow: boolean?)
	local function reach()
		moves()
		tour.at(screen)
	end
	table.insert(scenes, { name = name, screen = screen, reach = reach, slow = slow })
end

scene("title", "title", tour.settle)

scene("setup", "setup", function()
	for index, medal in { "gold", "silver", "bronze" } do
		local difficulty = ({ "easy", "normal", "easy" })[index]
		profile.send(
			"earn_medal",
			{ medal = medal, map = if index < 3 then "" else "isles", difficulty = difficulty, campaign = "full" }
		)
	end
	tour.click("New Game")
end)
scene("starter", "starter", function()
	tour.click("New Game", "Choose a partner")
end)

scene("tutorial_offer", "tutorial_offer", function()
	profile.send("clear_wave", { wave = 12 })
	tour.click("New Game", "Choose a partner", "Gigimon")
end)

scene("first_hint", "play", function()
	hands.new_game("Koromon", true)
end)

scene("spawn_here", "spawn_here", function()
	hands.new_game("Tanemon", true)
	hands.click_cell(4, 6)
end)

scene("spawn_drag", "play", function()
	hands.new_game("Viximon")
	hands.lift_egg(3, 6)
end)

scene("countdown", "play", function()
	hands.new_game("Tokomon")
	tour.press("tab", "enter")
end)

scene("first_wave", "play", function()
	hands.new_game("Koromon", true)
	hands.click_cell(4, 5)
	tour.click("Got it")
	if compact.on() then
		tour.click("Close")
	end
	hands.click_cell(3, 6)
	tour.click("In-Training Random", "Start wave 1")
	player.wait(8)
end)

scene("wave_summary", "wave_summary", function()
	staging.rookies()
	staging.jump(12)
	staging.army(2, 5, 12)
	hands.finish_wave()
end)

scene("tower_menu", "tower_menu", function()
	staging.rookies()
	hands.click_cell(6, 6, "right")
end)

scene("priority_menu", "priority_menu", function()
	hands.new_game()
	hands.click_cell(4, 5, "right")
	tour.click("Set target")
end)

scene("merge_preview", "play", function()
	staging.rookies()
	hands.lift(6, 4, 4, 4)
end)

scene("merge_refused", "play", function()
	staging.rookies()
	hands.lift(6, 4, 6, 6)
end)

scene("merge", "merge", function()
	staging.rookies(true)
	hands.drag(6, 4, 4, 4)
end)

scene("digivolve", "digivolve", function()
	staging.rookies(true)
	hands.click_cell(4, 4)
	tour.press("e")
end)

scene("digivolution", "ceremony", function()
	staging.rookies()
	hands.click_cell(4, 4)
	tour.press("e", "enter")
	player.wait(1)
end)

scene("dna", "dna", function()
	staging.dna_pair()
	hands.drag(6, 4, 4, 4)
end)

scene("sell", "sell", function()
	hands.new_game("Pagumon")
	tour.press("tab", "l", "l", "l", "delete")
end)

scene("boss", "play", function()
	hands.new_game()
	staging.army(2, 12, 4)
	staging.lives(500)
	staging.boss(100, 6.6)
	staging.lives(14)
	player.frames(46, 1 / 30)
end, true)

scene("crowd", "play", function()
	hands.new_game()
	staging.army(3, 30, 1)
	staging.crowd(95, 150)
	hands.click_cell(4, 4)
	player.frames(8, 1 / 30)
end, true)

for index, map in { "Tidewater Isles", "Foundry Crossing", "Twin Gates" } do
	scene(`map_{index + 1}`, "play", function()
		hands.new_game(nil, false, map)
		staging.army(index, 20, 5)
		staging.crowd(({ 26, 52, 70 })[index], 12)
		player.frames(4, 0.5)
	end, true)
end
scene("pause", "pause", function()
	staging.rookies()
	tour.press("escape")
end)

scene("leave_question", "leave_question", function()
	hands.new_game()
	tour.press("escape")
	tour.click("Main Menu")
end)

scene("slot_question", "slot_question", function()
	hands.new_game()
	tour.click("Pause", "Main Menu", "Main Menu", "Saved Games", "Delete 1")
end)

scene("settings", "settings", function()
	tour.click("Settings", "Play")
end)

scene("save_slots", "slots", function()
	staging.rookies()
	hands.finish_wave()
	tour.press("escape", "escape")
	tour.click("Main Menu", "Main Menu", "Saved Games")
end)

scene("victory", "ending", function()
	hands.new_game()
	hands.let_bot_play_into(8)
	staging.end_wave()
	screens.pop_to("play")
	staging.victory(campaign.last_wave)
end, true)

scene("defeat", "ending", function()
	hands.new_game("Tsunomon")
	hands.let_bot_play_into(7)
	staging.defeat(7)
end, true)

scene("leaderboard_empty", "leaderboard", function()
	tour.click("Leaderboard")
end)

scene("leaderboard", "leaderboard", function()
	for index, starter in { "koromon", "viximon", "pagumon", "tanemon", "gigimon" } do
		local wave = 90 + index * 23
		profile.send(
			"record_endless",
			{ starter = starter, wave = wave, kills = wave * 60 - 6000, seconds = wave * 90 - 9000 }
		)
	end
	staging.rookies()
	staging.victory(campaign.last_wave)
	tour.click("Go on into Endless")
	staging.defeat(127)
	tour.click("Leaderboard")
end)

scene("encyclopedia", "encyclopedia", function()
	tour.click("Encyclopedia", "Search by name")
	player.type("grey")
	tour.press("enter")
end)

scene("evolution_tree", "encyclopedia", function()
	tour.click("Encyclopedia", "Evolution tree")
end)

scene("dna_pairs", "encyclopedia", function()
	tour.click("Encyclopedia", "DNA pairs")
end)

scene("field_guide", "encyclopedia", function()
	tour.click("Encyclopedia", "Field guide")
end)

scene("discovery", "encyclopedia", function()
	settings.set("encyclopedia_mode", "discovery")
	staging.rookies()
	staging.jump(2)
	hands.finish_wave()
	tour.press("escape", "b")
end)

return table.freeze(scenes)
