local gfx = require("@engine/gfx")
local player = require("@engine/player")
local test = require("@engine/test")
local text = require("@lib/text")
local tour = require("@lib/tour")

local function open(page)
	tour.settle()
	tour.click(page)
	player.shot(page)
end

local function expect(x, y, wanted)
	for channel, value in { player.pixel(x, y) } do
		test.near(value, wanted[channel], 3, `channel {channel} at {x}, {y}`)
	end
end

test.case("the lamp lights", function()
	open("Lamp")
	expect(640, 310, { 16, 20, 28 })
	player.press("enter")
	assert(player.pixel(640, 310) > 200, "it is still dark")
end)

test.case("an SVG shows its palette, its text and its embedded picture, and takes a shader", function()
	open("Pictures")
	expect(600, 520, { 0x2f, 0x6f, 0x8f })
	expect(374, 440, { 255, 255, 255 })
	expect(280, 404, { 0xf0, 0x48, 0x3c })
	expect(1000, 536, { 255, 0xd2 * 0.9, 0x7f * 0.9 })
end)

test.case("Chinese, Japanese and Thai come from the fallbacks, and wrap", function()
	open("Letters")
	test.equal(player.text_faults(), {})
	test.near(gfx.measure("春天", { size = 40 }), 80, 0.01, "two full-width letters")
	test.equal(gfx.measure("Floe", { font = "title" }), (gfx.measure("Floe", { font = "floe" })))
	for _, id in { "chinese", "japanese", "thai" } do
		local width, height = gfx.measure(text(id), { size = 40, width = 330 })
		assert(width <= 330 and height > 100, `{id} does not wrap`)
	end
	-- With room for a word and a half, the line ends after the word.
	local word = gfx.measure("กระโดด")
	test.near(gfx.measure("กระโดดกระโดด", { width = word * 1.5 }), word, 0.01, "a Thai word")
	-- A comma starts no line, so it takes the letter before it along.
	test.near(gfx.measure("春天来，", { size = 40, width = 130 }), 80, 0.01, "a Chinese comma")
end)

test.case("a flattened group hides its own overlaps, and paint multiplies and screens", function()
	open("Blending")
	expect(160, 320, { 128, 136, 175 })
	expect(480, 320, { 96, 144, 191 })
	expect(800, 320, { 128, 48, 32 })
	expect(1120, 320, { 255, 176, 160 })
end)

test.case("a stick moves the dot, and a trigger swells it", function()
	open("Sticks")
	player.use_pad(1)
	player.stick("ls", 1, 0)
	player.hold_pad("rt", 1)
	player.frames(3)
	expect(890, 320, { 0xff, 0xd2, 0x7f })
	tour.see("Pad 1")
end)

test.case("a pinch zooms, and a long press names", function()
	open("Touch")
	player.pinch(640, 320, 2.005)
	tour.see("Zoom 200%")
	player.long_press(640, 320)
	tour.see("A signpost")
end)

test.case("the jump takes another key, and lets go of its own", function()
	open("Rebinding")
	player.press("tab", "k")
	for key, y in { j = 400, k = 200 } do
		player.hold(key, true)
		player.frames(2)
		expect(700, y + 40, { 255, 0, 0 })
		player.hold(key, false)
	end
end)

test.case("what is typed can be copied", function()
	open("Typing")
	player.type("ペンギン")
	player.press("f2")
	test.equal(player.copied(), "ペンギン")
end)
