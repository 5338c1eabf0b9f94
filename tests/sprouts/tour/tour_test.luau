local player = require("@engine/player")
local settings = require("@lib/settings")
local test = require("@engine/test")
local tour = require("@sprouts/tour/visits")

local LOOKS = {
	{ text = "largest", width = 1280, height = 720 },
	{ text = "largest", width = 900, height = 1200 },
	{ text = "normal", width = 2560, height = 1080 },
	{ text = "normal", width = 1280, height = 720 },
}

test.case("the Glade is won by keys, and no screen on the way has a text fault at any size", function()
	local faults, visited = {}, {}
	tour(function(name)
		visited[name] = true
		for _, look in LOOKS do
			settings.set("text_size", look.text)
			player.resize(look.width, look.height)
			player.frames(1)
			player.shot(`{name}_{look.text}_{look.width}x{look.height}`)
			for _, fault in player.text_faults() do
				table.insert(faults, `{name}, {look.text}, {look.width}: {fault}`)
			end
		end
	end)
	test.equal(faults, {})
	test.equal({ visited.victory, visited.defeat }, { true, true })
end)
