local run = require("@engine/run")
local test = require("@engine/test")

test.case("waiting loses, and the bot wins", function()
	run.start({})
	run.step(100000)
	test.equal(run.outcome(), "loss")
	test.equal(test.play({ seed = 1 }), "win")
end)
