-- Keys and pad buttons that the player rebinds.
local bindings = require("@lib/bindings")
local screens = require("@lib/screens")
local staging = require("@tower-merge/tour/staging")
local test = require("@engine/test")
local tour = require("@lib/tour")

test.case("the controls start with no conflict, and their tab is clean", function()
	tour.settle()
	screens.push("settings")
	tour.settle()
	tour.click("Controls")
	for _, action in bindings.offered() do
		test.equal(
			{ bindings.conflicts(action.id, "keys"), bindings.conflicts(action.id, "pad") },
			{ {}, {} },
			action.id
		)
	end
	test.equal(tour.text_faults("controls"), {})
end)

test.case("a key that is changed in the middle of a run starts the wave", function()
	staging.rookies()
	tour.press("p")
	tour.click("Settings", "Controls")
	tour.reach("keys", "start_wave/keys", "down")
	tour.press("enter", "l")
	tour.see("Clashes with Level up")
	tour.press("enter", "g", "escape", "escape", "enter")
	tour.miss("Starting in")
	tour.press("g")
	tour.see("Starting in 3")
end)
