local run = require("@engine/run")
local test = require("@engine/test")

local state = require("@floe/rules/state")

local tuning = state.tuning

local function begin()
	test.start()
	run.step(tuning.ready_ticks)
	return state.get().penguins[1], state.get().penguins[2]
end

local function throw(player, ticks, aim)
	test.accept("steer", { player = player, x = 0, y = 0, aim = aim, packing = true })
	run.step(ticks)
	test.accept("steer", { player = player, x = 0, y = 0, packing = false })
end

test.case("only players 1 and 2 steer, and no harder than a stick can lean", function()
	begin()
	test.refuse("Only players 1 and 2", "steer", { player = 3, x = 0, y = 0, packing = false })
	test.refuse("at most 8", "steer", { player = 1, x = 9, y = 0, packing = false })
end)

test.case("a full snowball pushes more than four times as far as a tapped one", function()
	local function push_of(ticks)
		local _, blue = begin()
		throw(1, ticks)
		run.step(100)
		return blue.x - tuning.starts[2].x
	end
	local tapped = push_of(1)
	assert(tapped > 0 and push_of(tuning.pack_ticks) > 4 * tapped, "tapping pays")
end)

test.case("a throw goes where it was aimed, and sinks a thrower who stays put", function()
	local red, blue = begin()
	throw(1, 20, 180)
	run.step(2)
	test.near(math.atan2(state.get().balls[1].dy, -state.get().balls[1].dx), 0)
	run.step(tuning.crack_ticks + tuning.skim_ticks)
	test.equal({ red.fish, blue.fish }, { 0, 1 })
	run.step(tuning.rest_ticks)
	test.equal(state.get().ice[state.tile_at(red.x, red.y)], state.SOLID)
end)

test.case("when both fall in together, nobody wins a fish", function()
	local red, blue = begin()
	test.accept("steer", { player = 1, x = -8, y = 0, packing = false })
	test.accept("steer", { player = 2, x = 8, y = 0, packing = false })
	run.step(100)
	test.equal({ #test.heard("happened"), red.fish, blue.fish }, { 2, 0, 0 })
end)

test.case("the bot wins as either player against one who stands still", function()
	test.equal(test.play({ bot = "careful", seed = 1, options = { player = "1" } }), "win")
	test.equal(test.play({ bot = "careful", seed = 1, options = { player = "2" } }), "loss")
end)
