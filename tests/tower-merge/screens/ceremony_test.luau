-- The digivolution animation.
local player = require("@engine/player")
local test = require("@engine/test")

local ceremony = require("@tower-merge/screens/dialogs/ceremony")
local hands = require("@tower-merge/tour/hands")

-- How many of some points in the middle of the window have the orange of Agumon and Greymon.
local function orange_points()
	local count = 0
	for y = 180, 460, 7 do
		for x = 500, 780, 7 do
			local red, green, blue = player.pixel(x, y)
			count += if red > 245 and green < 175 and blue < 70 then 1 else 0
		end
	end
	return count
end

test.case("the old form breaks up into data, and the new one is built out of it", function()
	hands.new_game()
	ceremony.play({ "agumon" }, "greymon")
	local counts = {}
	for index, seconds in { 0.3, 0.6, 0.5, 0.6 } do
		player.wait(seconds)
		counts[index] = orange_points()
	end
	assert(counts[2] < counts[1] / 4 and counts[3] < counts[4] / 4, table.concat(counts, " "))
end)
