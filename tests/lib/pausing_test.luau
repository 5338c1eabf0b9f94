-- The run's speed, and the ways out of the pause menu.
local arena = require("./engine/arena")
local bench = require("./bench")
local clock = require("@lib/clock")
local game = require("@engine/game")
local menu = require("@lib/menu")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")
local tour = require("@lib/tour")
local world = require("@engine/world")

test.patch({
	["settings/speed"] = {
		kind = "choice",
		section = "Play",
		label = "Speed",
		start = "1",
		options = { { id = "1", label = "x1" }, { id = "2", label = "x2" }, { id = "4", label = "x4" } },
	},
})

local function show_game(exits)
	menu.define_pause({
		entries = function()
			return {}, exits or {}
		end,
	})
	arena.start()
	bench.show(function()
		clock.run("bench", (clock.speed("speed")))
		if clock.lost_focus() then
			screens.push("pause")
		end
	end)
end

local function seconds_run_in_a_second()
	player.frames(2)
	local before = world.tick()
	player.frames(60)
	return (world.tick() - before) / game.tick_rate()
end

test.case("the run follows its speed setting, and stands still under another screen", function()
	show_game()
	test.near(seconds_run_in_a_second(), 1, 0.1)
	clock.cycle("speed")
	test.near(seconds_run_in_a_second(), 2, 0.1)
	screens.push("pause")
	test.equal(seconds_run_in_a_second(), 0)
end)

test.case("a speed shifts as far as its ends, and cycles round them", function()
	show_game()
	test.equal({ clock.speed("speed", true) }, { 4, "x4" })
	test.equal({ clock.shift("speed", -1), clock.shift("speed", 5), clock.speed("speed") }, { false, true, 4, "x4" })
	clock.cycle("speed")
	test.equal({ clock.speed("speed") }, { 1, "x1" })
	test.raises("not a choice of speeds", function()
		clock.speed("tooltips")
	end)
end)

test.case("losing the focus is reported on one frame only", function()
	show_game()
	player.focus(false)
	tour.settle()
	tour.at("pause")
	screens.pop()
	tour.settle()
	tour.at("bench")
end)

local function open_exit(exit)
	local log = {}
	exit.leave = function(args)
		table.insert(log, args.to)
	end
	show_game({ menu.define_exit("exit", exit)("Get out", nil, { to = "title" }) })
	screens.push("pause")
	tour.settle()
	tour.click("Get out")
	return log
end

test.case("a way out with no question is taken at once, if the save works", function()
	local log = open_exit({
		save = function()
			return true
		end,
	})
	test.equal(log, { "title" })
end)

test.case("a way out asks first, and warns if the save then fails", function()
	local saves = 0
	local log = open_exit({
		question = function(args)
			return { title = `To the {args.to}?`, yes = "Go" }
		end,
		save = function()
			saves += 1
			return false
		end,
	})
	tour.see("To the title?")
	tour.click("Cancel")
	test.equal({ saves, log }, { 0, {} })
	tour.click("Get out", "Go")
	tour.see("The run was not saved")
	test.equal({ saves, log }, { 1, {} })
	tour.click("Leave anyway")
	test.equal({ saves, log }, { 1, { "title" } })
end)
