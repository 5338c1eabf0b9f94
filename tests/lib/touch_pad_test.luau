local bench = require("./bench")
local gfx = require("@engine/gfx")
local input = require("@engine/input")
local player = require("@engine/player")
local rect = require("@lib/rect")
local shell = require("@lib/shell")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

shell.start({
	first = "games",
	pad = { left = { { "lb", "select" }, {}, { "up" }, { "left", "right" }, { "down" } }, right = { { "a", "b" } } },
})

-- Shows a screen on a phone with its pad up, and counts the presses of some actions.
local function show()
	local counts = { confirm = 0, down = 0, right = 0, button = 0 }
	bench.show(function()
		for _, action in { "confirm", "down", "right" } do
			counts[action] += if ui.pressed(action) then 1 else 0
		end
		counts.button += if ui.button("Whole", rect.window(), { action = "back" }) then 1 else 0
	end)
	tour.phone()
	player.tap_at(700, 300)
	return counts
end

test.case("the pad shows only while the player is touching, beside a whole page, with buttons for a finger", function()
	show()
	local scale, left = gfx.window() / gfx.size(), tour.find("pad.right")
	test.near(rect.size(), 1280, 2)
	test.near(tour.find("Whole"), gfx.size() / 2, 30)
	test.near(left * scale, 66, 0.1)
	for _, fault in tour.phone_faults() do
		test.equal(string.match(fault, "^the text") ~= nil and not string.find(fault, "Select"), true, fault)
	end
	test.equal(ui.key_name("back"), "B")
	player.press("z")
	test.equal({ player.sees("pad.a"), rect.size() == gfx.size(), ui.key_name("back") }, { false, true, "Esc" })
end)

test.case("a finger works the pad and nothing else, and the one that brings it up presses nothing", function()
	local counts = show()
	local x, y = tour.find("pad.a")
	tour.act("touch", "confirm", "down", "back")
	player.tap("Whole")
	test.equal(counts, { confirm = 1, down = 1, right = 0, button = 1 })
	player.press("z")
	player.finger(1, x, y)
	player.frames(5)
	player.finger(1)
	test.equal(counts.confirm, 1)
end)

test.case("a rolling thumb repeats, slides to the next button, and leaves the other thumb free", function()
	local counts = show()
	local x, y = tour.find("pad.down")
	player.finger(1, x, y)
	player.frames(2)
	player.finger(1, x + 15, y)
	player.frames(60)
	test.equal(counts.down > 5, true)
	player.finger(1, tour.find("pad.right"))
	player.finger(2, tour.find("pad.a"))
	player.frames(3)
	test.equal({ input.held("down"), counts.right, counts.confirm }, { false, 1, 1 })
	player.press("z")
	test.equal({ input.held("right"), input.held("confirm") }, { false, false })
end)
