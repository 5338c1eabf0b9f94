local player = require("@engine/player")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit_all = require("@sprouts/tour/visits")

test.case("the Glade is won by keys, and no screen on the way has a text fault at any size", function()
	local faults, visited = {}, {}
	visit_all(function(name)
		visited[name] = true
		player.shot(name)
		for _, fault in tour.text_faults(name) do
			table.insert(faults, fault)
		end
	end)
	test.equal(faults, {})
	test.equal({ visited.victory, visited.defeat }, { true, true })
end)
