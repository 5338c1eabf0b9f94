local arena = require("./engine/arena")
local bench = require("./bench")
local gfx = require("@engine/gfx")
local screens = require("@lib/screens")
local settings = require("@lib/settings")
local test = require("@engine/test")
local theme = require("@lib/theme")
local tour = require("@lib/tour")
local ui = require("@lib/ui")
local world = require("@engine/world")

local function show_buttons()
	local log = {}
	bench.show(function()
		for index, label in { "One", "Two", "Three" } do
			if ui.button(label, bench.row(index), { tooltip = `About {label}` }) then
				table.insert(log, label)
			end
		end
	end)
	return log
end

test.case("a robot reaches and presses a widget by keys or by pad", function()
	local log = show_buttons()
	tour.reach("keys", "Three", "down")
	tour.act("pad", "confirm", "up", "confirm")
	test.equal({ log, screens.focused() }, { { "Three", "Two" }, "Two" })
	test.raises('never reached "Four"', function()
		tour.reach("pad", "Four", "down")
	end)
	test.raises('"click" has no keys', function()
		tour.act("keys", "click")
	end)
end)

test.case("hovering shows a tooltip, and a sound is heard once", function()
	show_buttons()
	tour.hover("Two")
	tour.see("About Two")
	tour.click("Two")
	local sound = theme.current().sounds.confirm
	test.equal({ tour.heard(sound), tour.heard(sound) }, { true, false })
end)

test.case("waiting runs the ticks, and fails if they stand still", function()
	show_buttons()
	arena.start()
	tour.wait_for(function()
		return world.tick() >= 30
	end)
	tour.step_until(function()
		return world.tick() >= 500
	end)
	test.near(world.tick(), 505, 5)
	arena.status().paused = true
	test.raises("stands still", function()
		tour.step_until(function()
			return false
		end)
	end)
end)

test.case("text faults are sought under every look, and the look is then put back", function()
	bench.show(function()
		ui.text("Off the edge", 1400, 100)
	end)
	settings.set("text_size", "large")
	local faults = tour.text_faults("bench")
	test.equal({ #faults, settings.get("text_size"), gfx.size() }, { 3, "large", 1280, 720 })
	test.equal(string.match(faults[1], "^[^:]*"), "bench, largest text, 1280 x 720")
end)
