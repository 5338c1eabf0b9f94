local bench = require("./bench")
local player = require("@engine/player")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local test = require("@engine/test")
local ui = require("@lib/ui")

local function show_buttons(options)
	local pressed = {}
	bench.show(function()
		for index, cell in rect.grid(rect.new(100, 100, 600, 200), 3, 2, 10) do
			if ui.button(`B{index}`, cell, options and options[index]) then
				table.insert(pressed, index)
			end
		end
	end)
	return pressed
end

test.case("a button answers once to a click, a key and the pad", function()
	local pressed = show_buttons()
	player.click("B2")
	player.press("enter")
	player.pad("down", "a")
	test.equal(pressed, { 2, 2, 5 })
end)

test.case("the focus moves to the nearest widget that way, and goes round", function()
	show_buttons()
	local visited = {}
	for _, key in { "right", "down", "right", "right", "up", "up" } do
		player.press(key)
		table.insert(visited, screens.focused())
	end
	test.equal(visited, { "B2", "B5", "B6", "B4", "B1", "B4" })
end)

test.case("a press that slides off a button is no click", function()
	local pressed = show_buttons()
	player.drag(150, 130, 900, 600)
	test.equal(pressed, {})
end)

test.case("a disabled button gives its reason and does not fire", function()
	local pressed = show_buttons({ { disabled = "Not enough gold." } })
	player.press("enter")
	test.equal(pressed, {})
	test.equal(player.sees("Not enough gold."), true)
	test.equal(table.find(player.heard(), "ui.refuse") ~= nil, true)
end)

test.case("a screen opens on its first widget, and an action presses one from anywhere", function()
	local pressed = show_buttons({ [3] = { first = true }, [4] = { action = "next_tab" } })
	player.press("enter", "e")
	test.equal(pressed, { 3, 4 })
end)

test.case("of two widgets under the pointer, the later one gets the click", function()
	local clicks = { field = 0, button = 0 }
	bench.show(function()
		clicks.field += if ui.area("field", rect.window(), { focusable = false }).clicked then 1 else 0
		ui.panel(rect.new(90, 90, 600, 300))
		clicks.button += if ui.button("Over", bench.row(1)) then 1 else 0
	end)
	player.click("Over")
	player.click_at(300, 350)
	player.click_at(1000, 600)
	test.equal(clicks, { field = 1, button = 1 })
end)

test.case("fields change by keys and by pointer", function()
	local on, level, index, tab = false, 0.5, 1, 1
	bench.show(function()
		on = ui.toggle("Toggle", bench.row(1), on)
		level = ui.slider("Slider", bench.row(2), level)
		index = ui.choice("Choice", bench.row(3), { "One", "Two", "Three" }, index)
		tab = ui.tabs("tabs", bench.row(4), { "Left", "Right" }, tab)
	end)
	player.press("enter", "down", "right", "right", "down", "left", "e")
	test.equal({ on, index, tab }, { true, 3, 2 })
	test.near(level, 0.6)
	player.click("Toggle")
	player.drag(420, 184, 900, 184)
	player.click("Three")
	player.click("Left")
	test.equal({ on, level, index, tab }, { false, 1, 1, 1 })
end)

test.case("a text entry takes the keyboard, counts letters and gives it back", function()
	local name, backs, tabs = "", 0, 0
	bench.show(function()
		name = ui.entry("Name", bench.row(1), name, 5)
		backs += if ui.pressed("back") then 1 else 0
		tabs += ui.step_tab()
	end)
	player.click("Name")
	player.type("Zoë ünd")
	test.equal(name, "Zoë ü")
	player.press("backspace", "page_down", "escape")
	test.equal({ name, backs }, { "Zoë ", 0 })
	player.press("escape", "e")
	test.equal({ name, backs, tabs }, { "Zoë ", 1, 1 })
end)

test.case("a list draws only what shows, and follows the focus and the wheel", function()
	local drawn, picked = 0, nil
	bench.show(function()
		drawn = 0
		ui.list("list", rect.new(100, 100, 400, 300), { count = 10000, height = 40 }, function(index, cell)
			drawn += 1
			picked = if ui.button(`Row {index}.`, cell) then index else picked
		end)
	end)
	for _ = 1, 30 do
		player.press("down")
	end
	player.press("enter")
	player.wait(0.5)
	test.equal(picked, 31)
	test.equal(drawn <= 10, true)
	local _, y = player.find("Row 31.")
	test.equal(y > 100 and y < 400, true)
	player.point(200, 200)
	player.scroll(-100)
	player.wait(0.5)
	player.click("Row 1.")
	test.equal(picked, 1)
	test.equal(player.text_faults(), {})
end)

local function show_drag()
	local log = {}
	bench.show(function()
		if ui.card("source", bench.row(1), { drag = { item = "key" } }).clicked then
			table.insert(log, "click")
		end
		local dropped = ui.dropped()
		if dropped and ui.over(bench.row(4)) then
			table.insert(log, dropped.payload.item)
		end
	end)
	return log
end

test.case("a drag carries its payload to a target and is no click", function()
	local log = show_drag()
	player.drag(200, 120, 200, 300)
	player.drag(200, 120, 900, 300)
	player.drag(200, 120, 400, 120)
	player.click_at(200, 120)
	test.equal(log, { "key", "click" })
end)

test.case("escape, or losing the window's focus, cancels a drag", function()
	local log = show_drag()
	for _, cancel in { "escape", "blur" } do
		player.point(200, 120)
		player.button(true)
		player.point(200, 300)
		if cancel == "escape" then
			player.press("escape")
		else
			player.focus(false)
			player.focus(true)
		end
		player.button(false)
	end
	test.equal(log, {})
end)

test.case("a tooltip waits a moment and stays inside the window", function()
	bench.show(function()
		ui.button("Corner", rect.new(1180, 0, 100, 40), { tooltip = "A long note that would run off the right edge." })
	end)
	player.click_at(10, 700)
	player.point(1200, 20)
	test.equal(player.sees("A long note"), false)
	player.wait(1)
	test.equal(player.sees("A long note"), true)
	test.equal(player.text_faults(), {})
end)

test.case("labels, paragraphs and sheets shrink to fit", function()
	local words = "Twenty words or so, in a box that is rather too small for them at the size that was asked for."
	local heights = {}
	bench.show(function()
		heights.label = ui.label("A label that is too long", rect.new(0, 0, 150, 30), { size = 24 })
		heights.paragraph = ui.paragraph(words, rect.new(0, 100, 260, 60), { size = 24 })
		heights.sheet =
			ui.sheet({ { text = words, size = 18 }, { text = "More", value = "1" } }, rect.new(0, 300, 260, 80))
	end)
	test.equal({ heights.label <= 150, heights.paragraph <= 63, heights.sheet <= 80 }, { true, true, true })
end)

test.case("a paragraph shrinks sooner than break a word", function()
	local height
	bench.show(function()
		height = ui.paragraph("Bloomspire", rect.new(0, 0, 120, 200), { size = 26, font = "title" })
	end)
	test.equal(height < 26 * 1.3, true)
end)

test.case("what only shows draws cleanly, whatever share a bar is given", function()
	bench.show(function()
		for index, share in { 0, 0.4, 7, 0 / 0 } do
			ui.bar(bench.row(index), share, { label = `Bar {index}`, id = `bar{index}` })
		end
		ui.chip("Chip", 700, 100)
		ui.icon("ui/star", 700, 200, 32, "warning")
	end)
	test.equal({ player.sees("Bar 4"), player.sees("Chip"), player.text_faults() }, { true, true, {} })
end)

test.case("hints name the buttons of the device in use", function()
	bench.show(function()
		ui.hints(bench.row(1), { { action = "back", label = "Leave" } })
	end)
	player.press("up")
	test.equal(player.sees("Esc"), true)
	player.pad("up")
	test.equal({ player.sees("Esc"), player.sees("B") }, { false, true })
end)
