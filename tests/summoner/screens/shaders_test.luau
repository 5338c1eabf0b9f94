-- The rolling fog, and the light of the elements.
local arena = require("../arena")
local camera = require("@summoner/screens/battle/camera")
local data = require("@engine/data")
local player = require("@engine/player")
local settings = require("@lib/settings")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local visit = require("./visit")

local function colors_from(x)
	local colors = {}
	for step = 0, 10 do
		table.insert(colors, { player.pixel(camera.to_window(x + step * 10, 440)) })
	end
	return colors
end

for _, calm in { false, true } do
	local manner = if calm then "stands still under reduced motion" else "moves"

	test.case(`the fog {manner}, and leaves what is in sight alone`, function()
		visit.battle()
		settings.set("reduced_motion", calm)
		player.wait(0.2)
		local seen, hidden = colors_from(800), colors_from(1300)
		player.wait(1)
		test.equal({ data.equal(colors_from(800), seen), data.equal(colors_from(1300), hidden) }, { true, calm })
	end)

	test.case(`a signature's light {manner}`, function()
		visit.battle(nil, { hero = "fire" })
		settings.set("reduced_motion", calm)
		arena.skip_to(state.hero_stats(arena.LEFT).charge_ticks)
		test.accept("signature", { x = 900, y = 100 })
		player.wait(3.5)
		local lit = colors_from(300)
		player.wait(0.3)
		test.equal(data.equal(colors_from(300), lit), calm)
	end)
end
