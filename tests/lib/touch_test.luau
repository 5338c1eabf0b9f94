local bench = require("./bench")
local dialog = require("@lib/dialog")
local input = require("@engine/input")
local menu = require("@lib/menu")
local notify = require("@lib/notify")
local player = require("@engine/player")
local playfield = require("@lib/playfield")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local test = require("@engine/test")
local touch_pad = require("@lib/touch_pad")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local viewer = require("@lib/viewer")

local function numbered(count, make)
	local list = {}
	for index = 1, count do
		list[index] = make(`Line {index}`)
	end
	return list
end

local function height_of(label)
	return (select(2, tour.find(label)))
end

test.case("a long press shows a tooltip above the finger and presses nothing, and a tap does the opposite", function()
	local presses = 0
	bench.show(function()
		presses += if ui.button("Go", rect.new(100, 100, 200, 300), { tooltip = "About it" }) then 1 else 0
	end)
	player.finger(1, 200, 380)
	player.wait(0.4)
	tour.miss("About it")
	player.finger(1)
	player.wait(1)
	tour.miss("About it")
	player.long_press(200, 380)
	test.near(height_of("About it"), 320, 15)
	player.finger(1)
	tour.miss("About it")
	test.equal(presses, 1)
end)

local function show_list(count, options)
	local log = {}
	bench.show(function()
		ui.list("rows", rect.new(100, 100, 400, 300), { count = count, height = 92 }, function(index, cell)
			if ui.button(`Row {index}`, cell, options) then
				table.insert(log, index)
			end
		end)
		if ui.dropped() then
			table.insert(log, "dropped")
		end
	end)
	return log
end

test.case("a list follows a finger without pressing its rows, and coasts when it is flicked", function()
	local log = show_list(100)
	local before = height_of("Row 3")
	player.finger(1, 300, 380)
	player.finger(1, 300, 360)
	player.finger(1, 300, 320)
	player.frames(20)
	player.finger(1)
	player.wait(0.5)
	test.near(height_of("Row 3"), before - 60, 0.01)
	player.swipe(300, 350, 300, 250)
	local let_go = height_of("Row 4")
	player.wait(1)
	test.equal(height_of("Row 4") < let_go - 20, true)
	test.equal(log, {})
	player.tap_at(300, 250)
	test.equal(#log, 1)
end)

test.case("a swipe presses no row of a list that is too short to scroll", function()
	local log = show_list(2)
	player.swipe(300, 110, 300, 180)
	player.swipe(150, 150, 400, 150)
	test.equal(log, {})
end)

test.case("a row that can be dragged scrolls its list one way, and is dragged the other", function()
	local log = show_list(100, { drag = "row" })
	player.swipe(300, 350, 300, 150)
	test.equal({ log, player.sees("Row 1") }, { {}, false })
	player.wait(2)
	player.swipe(300, 250, 700, 250)
	test.equal(log, { "dropped" })
end)

test.case("on a phone, the settings are changed by finger, and a swipe over a slider leaves it alone", function()
	bench.phone()
	screens.push("settings")
	tour.settle()
	local y = height_of("Music")
	player.swipe(500, y, 500, y - 60)
	test.equal(settings.get("music_volume"), 0.6)
	player.swipe(500, y, 300, y)
	test.equal(settings.get("music_volume") < 0.4, true)
	tour.tap("Comfort", "Reduced motion")
	test.equal({ settings.calm(), tour.phone_faults() }, { true, {} })
	player.long_press(tour.find("Reduced motion"))
	tour.see("No shake")
	player.shot("phone_settings")
	player.finger(1)
	tour.tap("Back")
	test.equal(screens.has("settings"), false)
end)

test.case("on a phone, a long menu takes columns, or scrolls where it is narrow", function()
	local chosen, area = nil, rect.new(10, 10, 700, 300)
	local entries = numbered(9, function(label)
		return {
			label = label,
			choose = function()
				chosen = label
			end,
		}
	end)
	bench.phone()
	bench.show(function()
		menu.draw(entries, area)
	end)
	tour.tap("Line 8")
	test.equal({ chosen, tour.phone_faults() }, { "Line 8", {} })
	area.width = 240
	player.swipe(100, 280, 100, 20)
	tour.tap("Line 9")
	test.equal({ chosen, tour.phone_faults() }, { "Line 9", {} })
	for count = 1, 9 do
		menu.define_pause({
			entries = function()
				return table.move(entries, 1, count, 1, {}), {}
			end,
		})
		screens.reset("pause")
		tour.settle()
		test.equal(tour.phone_faults(), {}, `a pause menu with {count} lines`)
	end
end)

test.case("on a phone, a long question scrolls, and a long context menu fits", function()
	local answers = {}
	local function answer(choice)
		table.insert(answers, choice)
	end
	local options = numbered(9, function(label)
		return { id = label, label = label }
	end)
	bench.phone()
	bench.show(function() end)
	dialog.define("long", answer)({ title = "Sure?", text = string.rep("Words\n", 30), options = { options[1] } })
	tour.settle()
	test.equal(tour.phone_faults(), {})
	tour.tap("Line 1")
	dialog.define_menu("context", answer)({ title = "Do", options = options, x = 700, y = 300 })
	tour.settle()
	test.equal(tour.phone_faults(), {})
	tour.tap("Line 9")
	test.equal(answers, { "Line 1", "Line 9" })
end)

test.case("messages and the replay viewer's controls suit a phone", function()
	bench.phone()
	bench.show(function()
		viewer.draw(1, 10, false)
	end)
	notify.toast(string.rep("A long message. ", 8))
	notify.banner("Wave 10", { detail = "A boss is coming" })
	tour.tap("Pause")
	test.equal({ viewer.speed(), tour.phone_faults() }, { 0, {} })
end)

test.case("a pinch zooms about the fingers, a swipe then pans, and the field never leaves its area", function()
	local area, tapped, scale = rect.new(100, 100, 400, 400), nil, nil
	bench.show(function()
		playfield.zoom(area, function(factor)
			local ground = ui.area("field", area)
			scale, tapped = factor, if ground.clicked then { math.round(ground.x), math.round(ground.y) } else tapped
		end, { swipe = true })
	end)
	local function under(x, y)
		player.tap_at(x, y)
		return tapped
	end
	player.pinch(700, 300, 2)
	test.equal(scale, 1)
	player.pinch(200, 200, 2)
	test.near(scale, 2, 0.001)
	test.equal({ tapped, under(300, 300) }, { nil, { 250, 250 } })
	player.swipe(400, 400, 300, 400)
	test.equal({ tapped, under(300, 300) }, { { 250, 250 }, { 300, 250 } })
	player.swipe(110, 110, 490, 490)
	test.equal(under(102, 102), { 101, 101 })
	player.pinch(300, 300, 4)
	test.near(scale, 3, 0.001)
	player.pinch(300, 300, 0.1)
	test.equal(under(400, 450), { 400, 450 })
end)

test.case("an on-screen pad takes a tap that is over before any frame sees the finger", function()
	local presses = 0
	bench.show(function()
		presses += if ui.pressed("confirm") then 1 else 0
		-- The test player's finger always stays for a frame, so the pad is kept from looking during that one.
		if #input.fingers() == 0 then
			touch_pad.draw({ left = {}, right = { { "a" } } }, true)
		end
	end)
	tour.tap("pad.a", "pad.a")
	test.equal({ presses, input.held("confirm") }, { 2, false })
end)
