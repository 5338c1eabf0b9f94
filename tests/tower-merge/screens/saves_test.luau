-- Save slots, autosave, export and import.
local player = require("@engine/player")
local records = require("@tower-merge/queries/records")
local run = require("@engine/run")
local saves = require("@engine/saves")
local session = require("@tower-merge/screens/session")
local test = require("@engine/test")

local screens = require("@lib/screens")
local tour = require("@lib/tour")

local hands = require("@tower-merge/tour/hands")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")

local SLOT_ONE = "saves/slot1.json"

local function saved_game()
	hands.new_game("Tanemon")
	tour.restart()
	tour.click("Saved Games")
	return test.read(SLOT_ONE)
end

test.case("a run saves itself after each wave, and Continue takes it up", function()
	staging.rookies()
	hands.finish_wave()
	local hash = run.hash()
	tour.restart()
	tour.click("Continue")
	test.equal(run.hash(), hash)
	hands.finish_wave()
	tour.restart()
	tour.click("Continue")
	test.equal(state.run().wave, 3)
end)

test.case("a save during a wave holds, and describes, the wave's start", function()
	hands.new_game()
	tour.press("enter")
	player.wait(4)
	tour.press("tab", "l", "escape")
	tour.click("Save Game", "Save here 3")
	test.equal(hands.tower(4, 5).level, 2)
	tour.restart()
	tour.click("Saved Games")
	tour.miss("195")
	tour.click("Load 3")
	test.equal({ hands.tower(4, 5).level, state.run().digibytes, state.run().phase }, { 1, 200, "fighting" })
end)

test.case("three runs keep three slots, and a fourth takes none of them", function()
	for _, starter in { "Koromon", "Tokomon", "Gigimon" } do
		hands.new_game(starter)
		tour.restart()
	end
	tour.click("New Game")
	tour.see("Every slot is taken")
	tour.click("Delete 1", "Delete it")
	test.equal(test.read(SLOT_ONE), nil)
	tour.click("Load 2")
	test.equal(hands.tower(4, 5).species, "tokomon")
end)

test.case("saving over another run asks first", function()
	local first = saved_game()
	tour.click("New Game 2", "Choose a partner", "Koromon")
	tour.press("escape")
	tour.click("Save Game", "Save here 1", "Cancel")
	test.equal(test.read(SLOT_ONE), first)
	tour.click("Save here 1", "Overwrite")
	test.equal(test.read(SLOT_ONE) ~= first, true)
end)

test.case("an exported save can be imported into another slot", function()
	saved_game()
	tour.click("Export 1", "OK", "Import 3", "slot1", "Load 3")
	test.equal(hands.tower(4, 5).species, "tanemon")
end)

for reason, spoil in
	{
		["checksum does not match"] = function(file)
			return (string.gsub(file, "tanemon", "koromon"))
		end,
		["cut short"] = function(file)
			return string.sub(file, 1, #file // 2)
		end,
		["newer"] = function(file)
			return (string.gsub(file, '"version":%d+', '"version":999', 1))
		end,
		["another game"] = function(file)
			return (string.gsub(file, '"game":"tower%-merge"', '"game":"sprouts"', 1))
		end,
	}
do
	test.case(`an import is refused with "{reason}", and the slot keeps what it had`, function()
		local kept = saved_game()
		test.write("exchange/gift.save.json", spoil(kept))
		tour.click("Import 1", "Pick a file", "gift")
		tour.see("cannot be imported")
		tour.see(reason)
		test.equal(test.read(SLOT_ONE), kept)
		tour.click("OK", "Load 1")
		test.equal(hands.tower(4, 5).species, "tanemon")
	end)
end

test.case("a damaged slot says so, and offers its backup", function()
	staging.rookies()
	hands.finish_wave()
	test.write(SLOT_ONE, "{")
	tour.restart()
	tour.click("Saved Games")
	tour.see("This save cannot be loaded")
	tour.click("Load 1", "Load the backup")
	test.equal({ screens.top(), state.run().wave }, { "play", 1 })
end)

test.case("leaving saves, and asks again if that fails", function()
	hands.new_game()
	tour.press("tab", "l", "escape")
	test.fail_writes(true)
	tour.click("Main Menu", "Main Menu")
	tour.see("The run was not saved")
	test.equal(run.active(), true)
	test.fail_writes(false)
	tour.click("Cancel", "Main Menu", "Main Menu", "Continue")
	test.equal(hands.tower(4, 5).level, 2)
end)

-- Buys a level, merges and digivolves, as a player does.
local function build()
	hands.drag(6, 4, 4, 4)
	tour.click("Confirm merge")
	tour.press("e", "enter")
	player.wait(3)
	tour.press("l")
	test.equal({ hands.tower(4, 4).species, hands.tower(4, 4).level }, { "geogreymon", 2 })
end

local function begin_fight()
	tour.press("enter")
	player.wait(4)
	test.equal(state.run().phase, "fighting")
end

local WAYS_OUT = {
	["closing the window"] = test.close,
	["leaving for the main menu"] = function()
		tour.click("Main Menu", "Main Menu")
	end,
}

for way, leave in WAYS_OUT do
	for moment, fighting in { ["between waves"] = false, ["during a wave"] = true } do
		test.case(`{way} {moment} keeps all that was bought, merged and digivolved`, function()
			staging.rookies()
			if fighting then
				begin_fight()
			end
			build()
			tour.press("escape")
			local hash, digibytes = run.hash(), state.run().digibytes
			leave()
			tour.restart()
			local summary = saves.inspect("slot1").summary
			test.equal({ summary.digibytes, summary.army }, { digibytes, { "geogreymon", "gabumon", "koromon" } })
			saves.load("slot1")
			test.equal(run.hash(), hash)
			if fighting then
				test.accept("restart_wave")
				test.equal(hands.tower(4, 4).species, "agumon")
			end
		end)
	end
end

test.case("Save Game during a wave holds all that was done up to the end of the countdown", function()
	staging.rookies()
	build()
	tour.press("enter", "l")
	test.equal(state.run().phase, "countdown")
	player.wait(4)
	tour.press("escape")
	tour.click("Save Game", "Save here 1")
	tour.restart()
	tour.click("Continue")
	local tower = hands.tower(4, 4)
	test.equal({ tower.species, tower.dp, tower.level, state.run().phase }, { "geogreymon", 3, 3, "fighting" })
end)

test.case("closing the window writes no save at the title, nor after a defeat", function()
	tour.settle()
	test.close()
	hands.new_game()
	local before = test.read(SLOT_ONE)
	staging.defeat(1)
	test.close()
	test.equal({ test.read(SLOT_ONE), run.active() }, { before, false })
	test.equal(saves.inspect("last-run").state, "empty")
end)

test.case("defeat leaves the slot as it was, and the run in it then goes on unranked", function()
	hands.new_game()
	local before = test.read(SLOT_ONE)
	staging.defeat(1)
	tour.click("Try Again", "Choose a partner", "Tanemon")
	test.equal({ test.read(SLOT_ONE), session.view().slot, state.run().unranked }, { before, "slot2", false })
	tour.restart()
	tour.click("Saved Games")
	tour.see("Serpent Meadow · Normal · Full run · Unranked")
	tour.click("Load 1")
	tour.see("Wave · Unranked")
	staging.victory(100)
	tour.see("Unranked: no medal")
	test.equal(records.get().medals, {})
end)

test.case("a save imported over a lost run is ranked", function()
	staging.rookies()
	hands.finish_wave()
	saves.export("slot1")
	tour.press("escape")
	hands.finish_wave()
	tour.press("escape")
	staging.defeat(3)
	tour.click("Main Menu", "Saved Games")
	tour.see("Unranked")
	tour.click("Import 1", "Pick a file", "slot1")
	tour.miss("Unranked")
end)

test.case("victory keeps the slot for endless", function()
	hands.new_game()
	staging.victory(100)
	tour.restart()
	tour.click("Saved Games")
	tour.see("Full run · Won")
	tour.click("Back", "Continue")
	tour.click("Go on into Endless")
	test.equal(state.run().wave, 101)
end)
