-- The hints: when they come, how they go, and that each can be reached.
local catalog = require("@engine/content")
local player = require("@engine/player")
local run = require("@engine/run")
local statuses = require("@engine/statuses")
local test = require("@engine/test")
local world = require("@engine/world")

local play = require("@lib/play")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local campaign = require("@tower-merge/queries/campaign")
local coach = require("@tower-merge/screens/tutorial/coach")
local content = require("@tower-merge/content")
local enemies = require("@tower-merge/rules/enemies")
local hands = require("@tower-merge/tour/hands")
local staging = require("@tower-merge/tour/staging")
local state = require("@tower-merge/rules/state")
local towers = require("@tower-merge/rules/towers")

test.case("the first hints follow what the player does, and do not pause", function()
	hands.new_game("Koromon", true)
	tour.see("Meet your partner", "hint arrow")
	hands.click_cell(4, 5)
	tour.see("It fights by itself")
	tour.click("Got it")
	assert(player.sees("Call for help"), "the spawn hint comes before wave 1")
	hands.click_cell(4, 6)
	tour.see("costs 100 DB")
	tour.click("In-Training Random")
	tour.see("Bends are best")
	tour.press("enter")
	player.wait(4)
	tour.see("one of your 20 lives")
	local tick = world.tick()
	tour.settle()
	test.equal(world.tick() > tick, true)
end)

test.case("a hint that was seen stays seen, until the tutorial is reset", function()
	hands.new_game("Koromon", true)
	tour.click("Got it")
	tour.restart()
	tour.click("Continue")
	tour.miss("Meet your partner")
	tour.click("Settings", "Reset tutorial", "Back")
	tour.see("Meet your partner")
end)

test.case("a hint whose box is unticked goes for this run, and comes again in the next", function()
	hands.new_game("Koromon", true)
	tour.click("Don't show this again", "Got it")
	tour.miss("Meet your partner")
	tour.restart()
	hands.new_game("Koromon", true)
	tour.see("Meet your partner")
end)

test.case("a wave's hints, or all of them, can be skipped", function()
	hands.new_game("Koromon", true)
	tour.click("Skip wave 1 hints")
	hands.click_cell(4, 5)
	tour.see("Call for help")
	tour.miss("It fights by itself")
	tour.click("Skip tutorial")
	tour.miss("Got it")
	test.equal(settings.get("show_tutorial"), false)
end)

test.case("a returning player is asked about hints until they say to remember", function()
	staging.rookies()
	staging.victory(100)
	tour.click("Main Menu", "New Game", "Choose a partner", "Tokomon", "Remember my choice", "Show hints")
	tour.see("Meet your partner")
	tour.press("escape")
	tour.click("Main Menu", "Main Menu", "New Game", "Choose a partner", "Tokomon")
	tour.at("play")
end)

test.case("the short run offers two hints in a break, and keeps the others for later", function()
	hands.new_game("Koromon", true, "Short run")
	staging.jump(13)
	for wave = 1, 9 do
		coach.skip_lesson(wave)
	end
	tour.settle()
	tour.click("Got it", "Got it")
	tour.miss("Got it")
	staging.jump(17)
	tour.settle()
	tour.see("Origin sets the ceiling", "Skip this lesson")
end)

test.case("the boss hint gives the boss's real health", function()
	hands.new_game("Koromon", true)
	staging.jump(10)
	for wave = 1, 9 do
		coach.skip_lesson(wave)
	end
	tour.settle()
	local health = campaign.preview(10).boss.health
	tour.see(`Greymon comes with {math.round(health)} HP`)
end)

test.case("each later hint comes in the wave that it is about", function()
	hands.new_game("Koromon", true)
	for wave = 1, 10 do
		coach.skip_lesson(wave)
	end
	local later = 0
	for _, id in catalog.ids("hints") do
		local hint = content.hints[id]
		if hint.wave > 10 then
			state.run().lives = 999
			staging.crowd(hint.wave, 0)
			tour.step_until(function()
				return coach.due(nil) ~= nil
			end)
			tour.settle()
			assert(player.sees(hint.title), id)
			tour.click("Got it")
			staging.end_wave()
			tour.press("escape")
			later += 1
		end
	end
	test.equal(later, 14)
end)

test.case("every lesson's hint can appear", function()
	hands.new_game("Koromon", true)
	settings.set("auto_pause", false)
	local seen = {}
	local function read_hints()
		coach.interrupt()
		for _, dialog in { false, "spawn_here", "digivolve", "merge" } do
			local due = coach.due(dialog or nil)
			while due do
				seen[due.id] = true
				coach.dismiss(due.id)
				due = coach.due(dialog or nil)
			end
		end
	end
	local moves = {
		[1] = function()
			hands.click_cell(4, 5)
			test.accept("spawn", { x = 8, y = 1, stage = "in_training" })
		end,
		[4] = function()
			state.run().digibytes = 60
			tour.press("l", "l", "l", "l")
		end,
		[6] = function()
			state.run().digibytes = 400
			tour.press("k")
			read_hints()
			tour.press("e", "enter", "escape")
		end,
		[7] = function()
			staging.crowd(7, 0)
			enemies.spawn({ species = "impmon" }, 40, 1e6)
		end,
		[8] = function()
			local breaker = towers.place("guilmon", 2, 1)
			staging.crowd(8, 0)
			statuses.apply(enemies.spawn({ species = "gotsumon" }), "armor_break", { source = breaker, ticks = 99 })
		end,
		[9] = function()
			towers.place("agumon", 8, 18)
		end,
	}
	for wave = 1, 11 do
		state.run().lives = 999
		read_hints()
		if moves[wave] then
			moves[wave]()
			read_hints()
		end
		run.send("start_wave")
		tour.step_until(function()
			play.deliver()
			read_hints()
			return state.run().cleared == wave
		end)
	end
	for id, hint in content.hints do
		assert(seen[id] or hint.wave > 10, `the hint "{id}" never came`)
	end
end)
