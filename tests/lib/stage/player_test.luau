local app = require("@engine/app")
local audio = require("@engine/audio")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local player = require("@engine/player")
local test = require("@engine/test")

test.patch({
	["sounds/beep"] = { layers = { { hz = 440 } } },
	["music/tune"] = { tempo = 90, tracks = { { instrument = "keys", notes = "c4 e4" } } },
})

local frame = function() end

app.define(function()
	frame()
end)

local function show(scene)
	frame = scene
	player.frames(1)
end

-- Returns a list that gains a word each time the action begins or ends.
local function watch(action)
	local seen = {}
	frame = function()
		for _, edge in { "pressed", "released" } do
			if input[edge](action) then
				table.insert(seen, edge)
			end
		end
	end
	return seen
end

test.case("keys and pad buttons reach the same action", function()
	local seen = watch("confirm")
	player.press("enter", "escape")
	test.equal(input.device(), "keyboard")
	player.pad("a")
	test.equal(input.device(), "pad")
	test.equal(seen, { "pressed", "released", "pressed", "released" })
end)

test.case("only an action that repeats begins again while held", function()
	for key, expected in { down = 10, enter = 1 } do
		local seen = watch(if key == "down" then "down" else "confirm")
		player.hold(key, true)
		player.frames(61)
		test.equal(#seen, expected, key)
		player.hold(key, false)
	end
end)

test.case("losing focus in mid-drag lets go without a release", function()
	local seen = watch("click")
	player.point(10, 20)
	player.button(true)
	test.equal({ input.held("click"), input.pointing(), input.pointer() }, { true, true, 10, 20 })
	player.focus(false)
	player.button(false)
	test.equal({ input.held("click"), input.pointing(), input.focused() }, { false, false, false })
	test.equal(seen, { "pressed" })
end)

test.case("text and wheel last one frame", function()
	local typed, lines = "", 0
	frame = function()
		typed ..= input.typed()
		lines += input.wheel()
	end
	player.type("Zoë")
	player.press("space", "2", "enter")
	player.scroll(3)
	test.equal({ typed, lines }, { "Zoë 2", 3 })
end)

test.case("a click prefers an equal label, then the topmost", function()
	show(function()
		gfx.label("Play", 0, 0, 20, 20)
		gfx.group({ layer = 1 }, function()
			gfx.label("Play again", 100, 0, 20, 20)
		end)
		gfx.label("Play again", 200, 0, 20, 20)
		gfx.group({ clip = { x = 0, y = 0, width = 50, height = 50 } }, function()
			gfx.text("Hidden", 0, 100)
		end)
	end)
	test.equal({ player.find("Play") }, { 10, 10 })
	player.click("again")
	test.equal({ input.pointer() }, { 110, 10 })
	test.equal({ player.sees("Hidden"), #player.texts() }, { false, 0 })
	test.raises("Play again", function()
		player.click("Quit")
	end)
end)

test.case("text faults are found, unless a panel parts the texts or one is loose", function()
	show(function()
		gfx.text("under", 10, 10)
		gfx.text("over", 20, 12)
		gfx.text("drifting", 10, 10, { loose = true })
		gfx.text("page", 10, 100)
		gfx.rect(0, 90, 200, 50, { fill = "#000000aa" })
		gfx.text("modal", 10, 100)
		gfx.text("far too long for its room", 10, 200, { width = 60, lines = 1 })
		gfx.text("edge", 1270, 300)
	end)
	local faults = player.text_faults()
	test.equal(#faults, 3, table.concat(faults, "; "))
	for index, ending in { 'overlaps "under"', "is cut short", "leaves the window" } do
		test.equal(string.sub(faults[index], -#ending), ending)
	end
end)

test.case("music is heard once, and effects each time", function()
	for _ = 1, 2 do
		audio.music("tune")
		audio.play("beep", { pitch = 0 / 0, pan = -9 })
	end
	test.equal(player.heard(), { "tune", "beep", "beep" })
	test.equal(player.heard(), {})
end)

test.case("unknown names offer the nearest", function()
	for text, call in
		{
			["did you mean `confirm`"] = { input.pressed, "confrim" },
			["did you mean `escape`"] = { player.press, "escap" },
			["did you mean `beep`"] = { audio.play, "beeb" },
			["did you mean `music`"] = { audio.volume, "musik", 1 },
			["cannot name a picture"] = { player.shot, "../outside" },
		}
	do
		test.raises(text, function()
			call[1](table.unpack(call, 2))
		end)
	end
end)
