local app = require("@engine/app")
local input = require("@engine/input")
local player = require("@engine/player")
local test = require("@engine/test")

local watch = function() end

app.define(function()
	watch()
end)

-- Counts the frames in which something holds.
local function count(holds)
	local seen = { frames = 0 }
	watch = function()
		seen.frames += if holds() then 1 else 0
	end
	return seen
end

test.case("a stick gives how far it leans, past its dead zone, and a key gives it all", function()
	player.stick("ls", 0.1, 0)
	test.equal(input.axis("left", "right"), 0)
	player.stick("ls", -0.575, 0)
	test.near(input.axis("left", "right"), -0.5, 0.001)
	player.stick("ls", 0, 0)
	player.hold("right", true)
	player.hold("down", true)
	local x, y = input.vector("left", "right", "up", "down")
	test.near(x, math.sqrt(0.5), 0.001)
	test.near(y, x, 0.001)
end)

test.case("a trigger has an amount, and is pressed past about half", function()
	player.hold_pad("rt", 0.25)
	test.equal({ input.amount("page_down"), input.held("page_down") }, { 0.25, false })
	player.hold_pad("rt", 0.75)
	test.equal({ input.amount("page_down"), input.pressed("page_down") }, { 0.75, true })
end)

test.case("an action can listen to one pad alone", function()
	local confirmed = count(function()
		return input.pressed("confirm")
	end)
	player.use_pad(1)
	player.pad("a")
	test.equal(confirmed.frames, 0)
	player.use_pad(2)
	player.pad("a")
	test.equal({ confirmed.frames, #input.pads() }, { 1, 2 })
end, { ["actions/confirm/only_pad"] = 2 })

test.case("an action is rebound on one device, and put back", function()
	local confirmed = count(function()
		return input.pressed("confirm")
	end)
	input.bind("confirm", { keys = { "z" } })
	player.press("enter", "z")
	player.pad("a")
	test.equal(confirmed.frames, 2)
	input.bind("confirm", nil)
	player.press("enter", "z")
	test.equal(confirmed.frames, 3)
	test.raises("did you mean `space`", function()
		input.bind("confirm", { keys = { "spcae" } })
	end)
end)

test.case("whatever is pressed can be named", function()
	player.hold_pad("dpad_up", 1)
	test.equal({ input.any_pressed() }, { "pad", "dpad_up" })
	player.frames(1)
	test.equal({ input.any_pressed() }, {})
end)

test.case("a tap and a drag press the left button, and a long press and a pinch do not", function()
	local clicks, spread = count(function()
		return input.pressed("click")
	end), 1
	player.tap_at(100, 100)
	player.swipe(100, 100, 300, 100)
	test.equal({ clicks.frames, input.pointer(), input.touching(), input.pointing() }, { 2, 300, true, false })
	player.long_press(50, 50)
	assert(input.long_press() and input.pointing(), "a long press points")
	player.finger(1)
	local counting = watch
	watch = function()
		counting()
		spread *= input.pinch()
	end
	player.pinch(400, 300, 2)
	test.near(spread, 2, 0.001)
	test.equal(clicks.frames, 2)
end)

test.case("a script gets the clipboard only on a press", function()
	test.raises("when the player presses", function()
		input.copy("unasked")
	end)
	player.hold("c", true)
	input.copy("seed 7")
	test.equal(player.copied(), "seed 7")
end)
