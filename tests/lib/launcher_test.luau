local app = require("@engine/app")
local monkey = require("@lib/monkey")
local player = require("@engine/player")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local shelf = require("@launcher/shelf")
local test = require("@engine/test")
local tour = require("@lib/tour")

require("@lib/menu")
require("@lib/slots")
local data = require("@engine/data")

local function listed(id, enabled, faults)
	return { id = id, version = "1.0.0", title = "", description = `About {id}.`, enabled = enabled, faults = faults }
end

-- A test cannot install a mod, so these go on the shelf, which keeps them until it next looks.
local function show_mods(mods)
	player.frames(1)
	shelf.refresh().games[1].mods = mods
	player.wait(0.3)
end

test.case("the launcher shows each game, and the way to its mods", function()
	settings.set("text_size", "largest")
	player.wait(0.4)
	local installed = app.installed()
	test.equal(#installed.games > 0, true)
	test.equal(player.sees(installed.games[1].title), true)
	test.equal(player.text_faults(), {})
	player.press("right", "enter")
	player.wait(0.4)
	test.equal(player.sees(`Mods for {installed.games[1].title}`), true)
	test.equal(player.sees(installed.folder), true)
	test.equal(player.text_faults(), {})
	player.press("escape")
	test.equal((screens.top()), "games")
end)

test.case("the list of mods gives each one's state and faults", function()
	show_mods({ listed("calm", true, {}), listed("idle", false, {}), listed("torn", true, { "mod.ron:3: no game" }) })
	test.equal(player.sees("Mods 2/3"), true)
	player.press("right", "enter")
	player.wait(0.3)
	for _, words in { { "About calm.", "No faults" }, { "About idle.", "Off" }, { "About torn.", "mod.ron:3" } } do
		test.equal({ player.sees(words[1]), player.sees(words[2]) }, { true, true }, words[1])
		test.equal(player.text_faults(), {})
		player.shot("mods")
		player.press("down")
		player.frames(1)
	end
end)

test.case("the list of mods copes with its last one being deleted while it is open", function()
	show_mods({ listed("calm", true, {}) })
	player.press("right", "enter")
	player.wait(0.3)
	test.equal(player.sees("calm 1.0.0"), true)
	player.wait(2)
	test.equal({ player.sees("calm 1.0.0"), player.sees("No mods for this game") }, { false, true })
end)

test.case("in a browser, the launcher says to drop a mod on the page", function()
	player.frames(1)
	shelf.refresh().folder = "data/mods"
	player.frames(1)
	tour.see("drop its zip on this page")
	tour.miss("data/mods")
end)

test.case("on a phone, a finger reads about a mod without switching it", function()
	tour.phone()
	player.tap_at(1, 1)
	player.shot("phone_games")
	show_mods({ listed("calm", true, {}), listed("torn", true, { "mod.ron:3: no game" }) })
	tour.tap("Mods 2/2", "About torn 1.0.0")
	tour.see("About torn.", "mod.ron:3", "Mods 2/2")
	test.equal(tour.phone_faults(), {})
	player.shot("phone_mods")
end)

local HANDS = {
	keys = string.split("up down left right enter q e page_down", " "),
	pad = { "a", "down", "rb" },
	mouse = true,
}
local QUESTION = { title = "Sure?", options = { { id = "cancel", label = "No" } } }

-- The launcher's screens and the kit's, each with the arguments that open it.
local STARTS = {
	games = {},
	mods = { game = "sprouts" },
	settings = {},
	["ui.capture"] = { action = "confirm", device = "keys", waited = 0 },
	["ui.entries"] = { menu = "main" },
	["ui.message"] = QUESTION,
	["ui.load"] = QUESTION,
	["ui.load_mods"] = QUESTION,
	["ui.last_run"] = QUESTION,
	["ui.import"] = { args = "slot", offers = {}, folder = "" },
}

for name, args in STARTS do
	test.case(`random input on {name} raises no error, and it can be left`, function()
		local function reopen()
			if screens.top() ~= name then
				screens.push(name, table.clone(args))
			end
		end
		player.frames(1)
		screens.reset("games")
		reopen()
		monkey.play(#name, if name == "settings" then 200 else 25, HANDS, if name == "games" then nil else reopen)
		tour.press("escape", "escape")
		tour.at("games")
	end)

	test.case(`{name} suits the narrowest phone, at the largest text size`, function()
		settings.set("text_size", "largest")
		player.resize(750, 369)
		player.frames(1)
		screens.push(name, table.clone(args))
		tour.settle()
		test.equal(tour.phone_faults(), {})
	end)
end

test.case("no screen of the launcher or the kit is left out", function()
	test.equal(screens.names(), data.keys(STARTS))
end)
