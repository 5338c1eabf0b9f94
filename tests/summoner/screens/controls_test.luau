-- Keys and pad buttons that the player rebinds.
local bindings = require("@lib/bindings")
local screens = require("@lib/screens")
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
