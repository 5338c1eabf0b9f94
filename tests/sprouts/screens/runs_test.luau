local library = require("@sprouts/queries/library")
local pilot = require("@sprouts/tour/pilot")
local player = require("@engine/player")
local run = require("@engine/run")
local stage = require("./stage")
local test = require("@engine/test")
local tour = require("@lib/tour")

-- The tour plays the Glade as it ships, by keys. These runs are short: the guard is feeble, or the Decay is quick.
local EASY = stage.short_map(1)
for _, smog in { "smogling", "spitter", "blight_heart" } do
	EASY[`smogs/smog.{smog}/base_stats/hp`] = 30
end
local HARD = stage.short_map(1)
HARD["tuning/decay/warning_turns"] = 1
HARD["tuning/decay/spread_every_turns"] = 1

for _, device in { "keys", "pad" } do
	test.case(`from the main menu to victory by {device}, and the unlocks survive a restart`, function()
		pilot.start_run(device)
		pilot.play(device)
		test.equal({ run.outcome(), stage.top(), player.sees("Stoneward") }, { "win", "victory", true })
		tour.act(device, "confirm")
		test.equal({ stage.top(), run.active(), player.sees("Continue") }, { "main_menu", false, false })
		test.restart()
		player.frames(1)
		test.equal(library.unlocked("maps", "map.old_wood"), true)
		tour.act(device, "confirm")
		tour.reach(device, "totem.stoneward", "right")
		tour.act(device, "confirm")
		test.equal(stage.top(), "sprout_select")
	end, EASY)

	test.case(`from the main menu to defeat by {device}`, function()
		pilot.start_run(device)
		pilot.neglect(device)
		test.equal({ run.outcome(), stage.top() }, { "loss", "defeat" })
		tour.act(device, if device == "keys" then "confirm" else "back")
		test.equal({ stage.top(), run.active() }, { if device == "keys" then "totem_select" else "main_menu", false })
	end, HARD)
end

test.case("what is locked cannot be chosen, and a run needs four Sprouts", function()
	player.frames(1)
	player.press("space", "right", "space")
	test.equal({ stage.top(), player.sees("Win a run") }, { "totem_select", true })
	player.press("left", "space", "space", "down", "right", "space", "left")
	test.equal(player.sees("1 / 4"), true)
	tour.reach("keys", "difficulty", "down")
	tour.reach("keys", "start", "right")
	player.press("space")
	test.equal({ run.active(), player.sees("Choose 3 more") }, { false, true })
	player.press("z", "z")
	test.equal(stage.top(), "main_menu")
end)

test.case("the mouse does nothing", function()
	player.wait(0.4)
	player.click("Start Run")
	test.equal(stage.top(), "main_menu")
end)
