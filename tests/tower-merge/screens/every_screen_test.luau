-- On every screen: its text is whole, random input raises no error, and there is a way out.
local player = require("@engine/player")
local replays = require("@engine/replays")
local test = require("@engine/test")

local monkey = require("@lib/monkey")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local hands = require("@tower-merge/tour/hands")
local phone_scenes = require("@tower-merge/tour/phone_scenes")
local scenes = require("@tower-merge/tour/scenes")

local KEYS = string.split("enter space escape tab delete up down left right l k e m s b q f 3 7 slash", " ")
local HANDS = { keys = KEYS, pad = { "a", "b", "x", "y", "start", "down" }, mouse = true }
local MOVES = 24

local function find_the_way_out()
	for _ = 1, 12 do
		local top = screens.top()
		if top == "title" then
			return
		elseif top == "pause" or top == "ending" or top == "leave_question" and player.sees("Main Menu") then
			tour.click("Main Menu")
		end
		if screens.top() == top then
			tour.press("escape")
		end
	end
	error(`there is no way out of "{screens.top()}"`)
end

for index, scene in scenes do
	test.case(`{scene.name} reads cleanly, stands random input and can be left`, function()
		tour.settle()
		scene.reach()
		test.equal(player.text_faults(), {})
		settings.set("text_size", "largest")
		player.frames(2, 0)
		test.equal(player.text_faults(), {}, "with the largest text")
		player.button(false)
		monkey.play(index, if scene.slow then MOVES / 4 else MOVES, HANDS)
		tour.settle()
		find_the_way_out()
	end)
end

test.case("every screen has a scene", function()
	local tried = {}
	for index, scene in scenes do
		tried[index] = scene.screen
	end
	for _, scene in phone_scenes do
		table.insert(tried, scene.screen)
	end
	test.equal(monkey.untried(tried), {})
end)

test.case("the replay viewer stands random input and can be left", function()
	hands.new_game()
	hands.finish_wave()
	local _, id = replays.keep()
	replays.watch(id)
	tour.settle()
	monkey.watch(1, MOVES, HANDS)
	find_the_way_out()
end)
