-- Seeded random input on every screen raises no error, and the main menu can always be reached again.
local career = require("../career")
local monkey = require("@lib/monkey")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local HANDS = {
	keys = {
		"1",
		"2",
		"3",
		"4",
		"5",
		"h",
		"tab",
		"enter",
		"enter",
		"escape",
		"up",
		"down",
		"left",
		"right",
		"q",
		"e",
		"p",
	},
	pad = { "a", "b", "x", "y", "rb", "down", "right" },
	mouse = true,
}

local STARTS = {
	{},
	{ "Settings" },
	{ "How to play" },
	{ "Campaign" },
	{ "Skirmish", "Stake a card" },
	{ "Collection" },
	{ "Collection", "Buy a card" },
	{ "Deck" },
	{ "Deck", "Deck options", "Rename" },
	{ "Heroes" },
	{ "Skirmish", "Begin" },
	{ "Campaign", "Begin", "Pause" },
	{ "Skirmish", "Begin", "Pause", "Concede", "Give up" },
	{ "Skirmish", "Begin", "Pause", "Concede", "Give up", "Continue", "Replays" },
}

local function go_home()
	for _ = 1, 12 do
		player.wait(0.3)
		if screens.top() == "home" then
			return
		elseif screens.top() == "pause" then
			tour.click("Concede", "Give up")
		elseif screens.top() == "fate" then
			player.press("enter")
		else
			player.press("escape")
		end
	end
	tour.at("home")
end

for seed, path in STARTS do
	test.case(`from the menu{if #path > 0 then ", " else ""}{table.concat(path, ", ")}`, function()
		visit.home()
		career.grant({ gold = 3000, essence = 500, fragments = 80, glory = 300, flags = { fate_seen = true } })
		career.give("drake.brood", "legendary")
		tour.click(table.unpack(path))
		monkey.play(seed, 70, HANDS)
		go_home()
	end)
end

test.case("from the first launch", function()
	player.frames(1)
	monkey.play(99, 40, HANDS)
	go_home()
end)
