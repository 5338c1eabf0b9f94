local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")
local view = require("@my-starter/queries/view")

test.case("a click catches a firefly", function()
	player.frames(1)
	test.equal(player.sees("catch 1 firefly."), true)
	local firefly = view().fireflies[1]
	player.click_at(firefly.x, firefly.y)
	test.equal(run.outcome(), "win")
	test.equal(player.sees("You caught them all"), true)
	test.equal(player.sees("Last catch:"), true)
end, { ["tuning/fireflies"] = 1 })
