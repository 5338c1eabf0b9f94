local app = require("@engine/app")
local bench = require("./bench")
local bindings = require("@lib/bindings")
local monkey = require("@lib/monkey")
local player = require("@engine/player")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

local GAME = {
	["actions/down/label"] = "Down",
	["actions/confirm/label"] = "Confirm",
	["actions/back/label"] = "Go back",
	["actions/jump"] = { label = "Jump", keys = { "j" }, pad = { "a" }, only_pad = 1 },
	["actions/kick"] = { label = "Kick", keys = { "k" }, pad = { "x" }, only_pad = 2 },
	["actions/map"] = { label = "Map", keys = { "m" }, pad = {}, groups = { "menus" } },
}

local function open_controls()
	player.frames(1)
	screens.push("settings")
	tour.settle()
	tour.click("Controls")
end

local function rebind(label, press, button)
	tour.click(label)
	tour.at("ui.capture")
	press(button)
	tour.settle()
	tour.at("settings")
end

-- Opens a screen with a button for "jump", and counts the jumps that these keys make.
local function jumps(...)
	local count = 0
	bench.show(function()
		count += if ui.button("Leap", bench.row(1), { action = "jump", focusable = false }) then 1 else 0
	end)
	player.press(...)
	return count
end

test.case("a game that labels no action has no Controls tab", function()
	player.frames(1)
	screens.push("settings")
	tour.settle()
	tour.miss("Controls")
end)

test.case("a new key works in place of the old, shows in prompts, and lasts until it is restored", function()
	test.equal({ jumps("j"), ui.key_name("jump") }, { 1, "J" })
	open_controls()
	rebind("Key for Jump", player.press, "home")
	test.equal({ jumps("j"), jumps("home"), ui.key_name("jump") }, { 0, 1, "Home" })
	tour.see("Home")
	tour.restart()
	test.equal({ jumps("j"), jumps("home") }, { 0, 1 })
	open_controls()
	tour.click("Restore controls")
	tour.restart()
	test.equal({ jumps("j"), jumps("home") }, { 1, 0 })
end, GAME)

test.case("a pad alone rebinds a button to a stick, and cancels by waiting", function()
	player.frames(1)
	screens.push("settings")
	tour.settle()
	tour.act("pad", "previous_tab", "right")
	tour.reach("pad", "jump/pad", "down")
	player.pad("a", "rs_up")
	tour.settle()
	tour.see("RS up")
	player.pad("a")
	player.wait(4)
	tour.at("ui.capture")
	player.wait(1.2)
	test.equal({ (screens.top()), bindings.buttons("jump", "pad") }, { "settings", { "rs_up" } })
end, GAME)

test.case(
	"Escape, the other device and the button all cancel, but Escape can be given back to its own action",
	function()
		open_controls()
		rebind("Key for Jump", player.press, "escape")
		rebind("Key for Jump", player.pad, "b")
		rebind("Button for Jump", player.press, "z")
		rebind("Key for Jump", player.click, "Cancel")
		test.equal(app.recall("controls"), nil)
		rebind("Key for Go back", player.press, "z")
		rebind("Key for Go back", player.press, "escape")
		test.equal(bindings.buttons("back", "keys"), { "escape" })
	end,
	GAME
)

test.case("a conflict is shown only between actions that are live together, on the same pad", function()
	open_controls()
	rebind("Key for Jump", player.press, "m")
	rebind("Button for Jump", player.pad, "x")
	tour.miss("Clashes")
	rebind("Key for Jump", player.press, "k")
	tour.see("Clashes with Kick", "Clashes with Jump")
	settings.set("text_size", "largest")
	test.equal(tour.text_faults("controls"), {})
	bench.phone()
	test.equal(tour.phone_faults(), {})
end, GAME)

test.case("the menus' actions trade buttons, and none is left without", function()
	open_controls()
	rebind("Button for Confirm", player.pad, "b")
	test.equal({ bindings.buttons("confirm", "pad"), bindings.buttons("back", "pad") }, { { "b" }, { "a" } })
	tour.see("Go back has changed too")
	rebind("Key for Map", player.press, "space")
	test.equal(bindings.buttons("confirm", "keys"), { "enter" })
	rebind("Button for Map", player.pad, "b")
	tour.see("The menus need that for Confirm")
	rebind("Key for Confirm", player.press, "up")
	test.equal({ bindings.buttons("map", "pad"), bindings.buttons("confirm", "keys") }, { {}, { "enter" } })
	rebind("Button for Map", player.pad, "ls_down")
	test.equal(bindings.buttons("down", "pad"), { "dpad_down" })
	player.pad("a")
	test.equal(screens.has("settings"), false)
end, GAME)

test.case("after any random rebinding, the menus' own buttons restore the controls", function()
	local hands = { keys = string.split("enter enter space down up escape m j", " "), pad = { "a", "b", "down", "up" } }
	for seed = 1, 2 do
		open_controls()
		monkey.play(seed, 60, hands, function()
			if not screens.has("settings") then
				open_controls()
			end
		end)
		screens.reset("settings", { tab = 4 })
		tour.settle()
		local device = if seed % 2 == 0 then "keys" else "pad"
		test.equal(next(app.recall("controls")) ~= nil, true)
		tour.reach(device, "Back", "down")
		tour.reach(device, "Restore controls", "left")
		tour.act(device, "confirm")
		test.equal(app.recall("controls"), {})
	end
end, GAME)

test.case("stored names that mean nothing now are passed over, and an absent action's are kept", function()
	local keys = { jump = { "z" }, kick = { "no_such_key" }, map = 7, confirm = {}, up = { "w" }, gone = { "g" } }
	app.remember("controls", { keys = keys, pad = "a" })
	tour.restart()
	local found = {}
	for index, action in { "jump", "kick", "map", "confirm", "up" } do
		found[index] = ui.key_name(action)
	end
	test.equal({ found, jumps("z") }, { { "Z", "K", "M", "Enter", "Up" }, 1 })
	open_controls()
	rebind("Key for Kick", player.press, "l")
	test.equal(app.recall("controls").keys, { jump = { "z" }, kick = { "l" }, gone = { "g" }, up = { "w" } })
end, GAME)

test.case("stored buttons that would jam the menus are passed over", function()
	app.remember("controls", { keys = { back = { "enter" } }, pad = { jump = { "y" } } })
	tour.restart()
	test.equal({ bindings.buttons("back", "keys"), bindings.buttons("jump", "pad") }, { { "escape" }, { "y" } })
end, GAME)
