local bench = require("./bench")
local dialog = require("@lib/dialog")
local memo = require("@lib/memo")
local menu = require("@lib/menu")
local notify = require("@lib/notify")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")
local ui = require("@lib/ui")

local OPTIONS = { { id = "yes", label = "Yes" }, { id = "no", label = "No" } }

local function show_asker(define)
	local log = {}
	local ask = define("question", function(choice, args)
		table.insert(log, `{choice} {args.about}`)
	end)
	bench.show(function()
		if ui.button("Ask", bench.row(1)) then
			ask({ title = "Sure?", options = OPTIONS, args = { about = 7 } })
		end
		if ui.button("Other", bench.row(9)) or ui.pressed("back") then
			table.insert(log, "leaked")
		end
	end)
	return log
end

test.case("a dialog takes all input, and the press that opens or closes it acts once", function()
	local log = show_asker(dialog.define)
	player.press("enter")
	test.equal({ screens.top(), log }, { "question", {} })
	player.click("Other")
	player.press("right", "enter", "enter", "escape")
	test.equal(log, { "no 7", "cancel 7" })
	test.equal({ (screens.top()), screens.focused() }, { "bench", "Ask" })
end)

test.case("a confirm on a screen's first frame presses the widget that it opens on, once", function()
	local log = {}
	screens.define("hasty", {
		draw = function()
			for index, label in { "Above", "First" } do
				if ui.button(label, bench.row(index), { first = label == "First" }) then
					table.insert(log, label)
				end
			end
		end,
	})
	screens.reset("hasty")
	player.press("enter")
	player.frames(3)
	test.equal(log, { "First" })
end)

test.case("a context menu answers a click, and closes on one outside", function()
	local log = show_asker(dialog.define_menu)
	player.click("Ask")
	player.click("No")
	player.click("Ask")
	player.click("Other")
	test.equal(log, { "no 7", "cancel 7" })
end)

test.case("a mod can draw on a screen and add to a menu", function()
	local chosen = false
	screens.define("host", { draw = function() end })
	screens.extend("host", function()
		ui.text("From a mod", 10, 10)
	end)
	screens.reset("host")
	screens.add_entry("settings", {
		label = "Extra",
		choose = function()
			chosen = true
		end,
	})
	player.frames(1)
	test.equal(player.sees("From a mod"), true)
	screens.push("settings")
	player.wait(0.4)
	player.click("Extra")
	test.equal(chosen, true)
end)

test.case("a screen that is not registered is named in the error", function()
	test.raises('there is no screen "nowhere"; the screens are ', function()
		screens.push("nowhere")
	end)
end)

test.case("a faulty screen or menu entry is refused where it is declared", function()
	test.raises('a function "draw"', function()
		screens.define("bare", print)
	end)
	test.raises("the menus are main, pause, settings", function()
		screens.add_entry("title", { label = "Extra", choose = print })
	end)
	test.raises('a string "label"', function()
		screens.add_entry("main", { text = "Extra", choose = print })
	end)
end)

test.case("more entries than a menu has room for go in a list of their own", function()
	local chosen = {}
	for index = 1, 12 do
		screens.add_entry("pause", {
			label = `Extra {index}`,
			choose = function()
				table.insert(chosen, `{index} on {(screens.top())}`)
			end,
		})
	end
	bench.show(function()
		for index, entry in menu.added("pause") do
			if ui.button(entry.label, bench.row(index)) then
				entry.choose()
			end
		end
	end)
	test.equal(player.sees("Extra"), false)
	player.click("Mods")
	player.wait(0.4)
	player.shot("entries")
	for _ = 1, 11 do
		player.press("down")
		player.wait(0.1)
	end
	player.press("enter")
	test.equal(chosen, { "12 on bench" })
end)

test.case("an empty stack opens the first screen again", function()
	bench.show(function() end)
	screens.pop()
	player.frames(1)
	test.equal((screens.top()), "games")
end)

test.case("toasts and banners pass by themselves, and a repeated toast shows once", function()
	bench.show(function() end)
	notify.toast("Saved")
	notify.toast("Saved")
	notify.banner("First")
	notify.banner("Second")
	player.wait(0.5)
	local seen = {}
	for index, line in player.texts() do
		seen[index] = line.text
	end
	test.equal(seen, { "First", "Saved" })
	player.wait(1)
	test.equal(player.sees("Second"), true)
	player.wait(4)
	test.equal(player.texts(), {})
end)

test.case("a confirmation acts only on a yes, and a dangerous one opens on Cancel", function()
	local agreed = {}
	local ask = dialog.define_confirmation("sure", function(args)
		table.insert(agreed, args)
	end)
	bench.show(function() end)
	for index, keys in { { "enter" }, { "escape" }, { "right", "enter" } } do
		ask({ title = "Sure?", yes = "Do it", danger = true, args = index })
		player.frames(2)
		player.press(table.unpack(keys))
	end
	test.equal({ agreed, (screens.top()) }, { { 3 }, "bench" })
end)

test.case("an opaque overlay hides the screen below once it has arrived", function()
	bench.show(function()
		ui.text("Below", 100, 100)
	end)
	screens.define("curtain", { overlay = true, opaque = true, draw = function() end })
	screens.push("curtain")
	player.frames(2)
	test.equal(player.sees("Below"), true)
	player.wait(0.3)
	test.equal(player.sees("Below"), false)
end)

test.case("a memo works again only for other arguments", function()
	local calls = 0
	local double = memo(function(number)
		calls += 1
		return number * 2
	end)
	test.equal({ double(2), double(2), double(3), double(3, "changed") }, { 4, 4, 6, 6 })
	test.equal(calls, 3)
end)
