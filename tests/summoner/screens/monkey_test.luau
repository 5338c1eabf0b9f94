-- Seeded random input on every screen raises no error, and the main menu can always be reached again.
local arena = require("../arena")
local career = require("../career")
local content = require("@summoner/content")
local monkey = require("@lib/monkey")
local online = require("@engine/online")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local HANDS = {
	keys = string.split("1 2 3 4 5 h tab enter enter escape up down left right q e p", " "),
	pad = { "a", "b", "x", "y", "rb", "down", "right" },
	mouse = true,
}

local LOST = "Skirmish, Begin, Pause, Concede, Give up"

-- For each screen, the clicks that open it from the main menu. "Stranger" is a hero that the player lacks,
-- and "Reopen" closes the game and starts it again.
local SCREENS = {
	home = "",
	settings = "Settings",
	help = "How to play",
	campaign = "Campaign",
	skirmish = "Skirmish",
	wager = "Skirmish, Stake a card",
	collection = "Collection",
	rewards = "Collection, Buy a card",
	deck = "Deck",
	rename_deck = "Deck, Deck options, Rename",
	heroes = "Heroes",
	battle = "Skirmish, Begin",
	pause = "Campaign, Begin, Pause",
	resume = "Skirmish, Begin, Reopen",
	summary = LOST,
	replays = `{LOST}, Continue, Replays`,
}
local DIALOGS = {
	change_card = "Collection, Dismantle",
	deck_menu = "Deck, Deck options",
	confirm_deck = "Deck, Deck options, Empty it",
	confirm_unlock = "Heroes, Stranger, Unlock Stranger",
	offering = "Heroes, Stranger, Offer a card",
	concede = "Skirmish, Begin, Pause, Concede",
	concede_waiting = "Skirmish, Begin, Reopen, Concede",
	delete_replay = `{LOST}, Continue, Replays, Delete`,
	import_replay = "Replays, Import",
}

local function open(path)
	visit.home()
	career.grant({ gold = 3000, essence = 500, fragments = 80, glory = 300, flags = { fate_seen = true } })
	career.give("drake.brood", "legendary")
	local stranger = content.heroes[if career.own().fated == "void" then "fire" else "void"].name
	for label in string.gmatch(path, "%w[^,]*") do
		if label == "Reopen" then
			test.close()
			tour.settle()
		else
			tour.click((string.gsub(label, "Stranger", stranger)))
		end
	end
end

local function go_home()
	for _ = 1, 12 do
		player.wait(0.3)
		if screens.top() == "home" then
			return
		elseif screens.top() == "pause" or screens.top() == "resume" then
			tour.click("Concede", "Give up")
		elseif screens.top() == "lobby.ending" then
			tour.click("Leave the room")
		elseif screens.top() == "fate" then
			player.press("enter")
		else
			player.press("escape")
		end
	end
	tour.at("home")
end

--- The monkey is turned back at the lobby's door, where hosting would ask the system for this machine's address.
local function play(seed, moves)
	monkey.play(seed, moves, HANDS, function()
		if screens.top() == "lobby" and not online.status() then
			screens.pop()
		end
	end)
end

local tried = { "fate", "card", "lobby", "lobby.ending" }

for moves, paths in { [70] = SCREENS, [15] = DIALOGS } do
	for name, path in paths do
		table.insert(tried, name)
		test.case(`from {name}`, function()
			open(path)
			tour.at(name)
			play(#name + #path, moves)
			go_home()
		end)
	end
end

test.case("no screen is left out", function()
	test.equal(monkey.untried(tried), {})
end)

test.case("from the replay viewer", function()
	open(`{SCREENS.replays}, Watch`)
	monkey.watch(1, 30, HANDS)
	go_home()
end)

test.case("from a card, on a phone", function()
	open("Collection")
	tour.phone()
	tour.tap("Line Archer")
	tour.at("card")
	play(7, 70)
	go_home()
end)

for _, name in { "lobby", "battle", "lobby.ending" } do
	test.case(`from {name}, in a room`, function()
		open("Online")
		visit.host()
		test.friend({ bot = "hasty" })
		if name ~= "lobby" then
			tour.click("I am ready")
			player.wait(1)
		end
		if name == "lobby.ending" then
			arena.set_mana(arena.LEFT, 0)
			player.wait(3)
		end
		tour.at(name)
		play(5, 40)
		go_home()
	end)
end

test.case("from the first launch", function()
	player.frames(1)
	tour.at("fate")
	play(99, 40)
	go_home()
end)
