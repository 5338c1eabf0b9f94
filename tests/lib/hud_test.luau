local bench = require("./bench")
local hud = require("@lib/hud")
local panels = require("@lib/panels")
local player = require("@engine/player")
local rect = require("@lib/rect")
local test = require("@engine/test")
local tour = require("@lib/tour")
local ui = require("@lib/ui")

local COLUMN = rect.new(100, 100, 320, 500)

-- Cases share the kit's modules, so a slot shows only until the next game is opened.
local games_opened = 0

local function add_slot(slot)
	local game = games_opened
	slot.shown = function()
		return game == games_opened
	end
	hud.add_slot(slot)
end

-- A game whose HUD lies over its field and gives the slots up to 100 of a column's height.
local function show_game()
	local log = {}
	games_opened += 1
	bench.show(function()
		if ui.area("field", rect.window(), { focusable = false }).clicked then
			table.insert(log, "field")
		end
		hud.draw((hud.cut(COLUMN, "top", 100)))
	end, { navigable = false })
	return log
end

local function add_buttons(count, log)
	for index = 1, count do
		add_slot({
			width = 150,
			height = 44,
			draw = function(area)
				test.equal({ area.width, area.height }, { 150, 44 })
				if ui.button(`Slot {index}`, area) then
					table.insert(log, index)
				end
			end,
		})
	end
	player.frames(1)
end

test.case("with no slots, or only hidden ones, the layout is left whole", function()
	add_slot({ width = 100, height = 40, draw = error })
	show_game()
	test.equal({ hud.size(320) }, { 0, 0 })
	test.equal(select(2, hud.cut(COLUMN, "bottom", 100)), COLUMN)
end)

test.case("slots are set in rows, the layout makes room, and their buttons work", function()
	local log = show_game()
	add_buttons(3, log)
	test.equal({ hud.size(320) }, { 306, 94 })
	test.equal({ hud.cut(COLUMN, "bottom", 200) }, { rect.new(100, 506, 320, 94), rect.new(100, 100, 320, 400) })
	tour.click("Slot 3", "Slot 2")
	test.equal(log, { 3, 2 })
end)

test.case("a click on a bare slot does not reach the field", function()
	local log = show_game()
	add_slot({ width = 100, height = 40, draw = function() end })
	player.click_at(150, 120)
	player.click_at(250, 120)
	test.equal(log, { "field" })
end)

test.case("slots that do not fit shrink into the room", function()
	local log = show_game()
	add_buttons(2, log)
	add_slot({
		width = 400,
		height = 60,
		draw = function(area)
			ui.label("Wide", area, { align = "right", valign = "bottom" })
		end,
	})
	tour.settle()
	tour.click("Slot 2")
	test.equal({ log, rect.contains(rect.new(100, 100, 320, 100), tour.find("Wide")) }, { { 2 }, true })
	test.equal(player.text_faults(), {})
end)

test.case("too many slots scroll, so that the last can be reached", function()
	local log = show_game()
	add_buttons(12, log)
	player.point(150, 120)
	player.scroll(10)
	player.wait(0.5)
	tour.click("Slot 12")
	test.equal(log, { 12 })
end)

test.case("a slot needs a size and a function", function()
	test.raises('"height" above 0', function()
		hud.add_slot({ width = 10, draw = print })
	end)
	test.raises('a function "draw"', function()
		hud.add_slot({ width = 10, height = 10 })
	end)
end)

test.case("mods' rows follow a panel's own lines, which stay as they were", function()
	panels.define("unit")
	panels.define("tile")
	panels.add_row("unit", function(subject)
		return if subject.entity == 7 then { text = "Hot" } else nil
	end)
	panels.add_row("unit", function(subject)
		return { text = `At {subject.x}` }
	end)
	local own = { { text = "Newt" } }
	test.equal(panels.lines("unit", { entity = 7, x = 2 }, own), { own[1], { text = "Hot" }, { text = "At 2" } })
	test.equal(panels.lines("unit", { entity = 8, x = 3 }), { { text = "At 3" } })
	test.equal({ #own, panels.lines("tile", { x = 1, y = 1 }) }, { 1, {} })
end)

test.case("an unknown panel, and a row that is no line, are errors", function()
	panels.define("base")
	test.raises('there is no panel "bass"; the panels are base', function()
		panels.add_row("bass", print)
	end)
	panels.add_row("base", function()
		return "Hot"
	end)
	test.raises('a table with a string "text"', function()
		panels.lines("base", {})
	end)
end)
