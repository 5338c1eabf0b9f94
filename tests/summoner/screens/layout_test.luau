-- No text overlaps, is cut short or leaves the window, on any screen.
local player = require("@engine/player")
local settings = require("@lib/settings")
local test = require("@engine/test")
local tour = require("@summoner/tour/walk")

local function check_tour()
	local faults = {}
	tour(function(name)
		for _, fault in player.text_faults() do
			table.insert(faults, `{name}: {fault}`)
		end
	end)
	test.equal(faults, {})
end

test.case("in the smallest window, with the largest text", function()
	player.frames(1)
	settings.set("text_size", "largest")
	check_tour()
end)

test.case("in a wide window, with the usual text", function()
	player.resize(2100, 900)
	check_tour()
end)
