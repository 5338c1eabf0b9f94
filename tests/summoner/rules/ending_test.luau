-- Exhaustion, the tiebreak and conceding.
local arena = require("../arena")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local vision = require("@summoner/rules/vision")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

test.case("a side with no cards and no mobile unit is exhausted for good", function()
	arena.start()
	arena.empty_hand(LEFT)
	local warrior = arena.place(LEFT, "warrior.line", 300)
	arena.place(LEFT, "nest.seedbed", 900)
	local lurker = arena.place(LEFT, "stalker.lurker", 200)
	arena.to(1)
	test.equal({ state.side(LEFT).exhausted, vision.sees_point(LEFT, 1150, 270) }, { false, true })
	arena.hit(warrior, 1000)
	arena.hit(lurker, 1000)
	test.equal(arena.watch(400)("exhausted"), { 2 })
	test.equal({ #arena.army(LEFT), vision.sees_point(LEFT, 1021, 270), vision.circles(LEFT) }, { 2, false, {} })
	test.equal({ vision.sees_point(RIGHT, 0, 0), run.outcome() }, { true })
	local hidden = arena.place(LEFT, "stalker.lurker", 200)
	arena.skip_to(8000)
	run.step(1)
	test.equal(vision.sees(RIGHT, hidden), false)
	test.refuse("exhausted", "signature")
end)

test.case("an exhausted side's last spell can still win", function()
	arena.start()
	arena.unit(arena.base(RIGHT)).hp = 10
	arena.empty_hand(RIGHT)
	arena.to(1)
	arena.play("fireball.meteor", 1820)
	arena.empty_hand(LEFT)
	arena.to(200)
	test.equal({ state.side(LEFT).exhausted, state.match().result }, { true, { winner = LEFT, reason = "base" } })
end)

test.case("two exhausted sides with nothing on the field go to the tiebreak at once", function()
	arena.start({ enemy = "earth" })
	arena.empty_hand(LEFT)
	arena.empty_hand(RIGHT)
	local wall = arena.place(LEFT, "wall.bastion", 500)
	arena.to(10)
	test.equal(run.outcome(), nil)
	arena.hit(wall, 10000)
	arena.to(11)
	test.equal(state.match().result, { winner = RIGHT, reason = "dead_end" })
end)

test.case("at the time limit: base HP, then damage dealt, then a draw", function()
	for _, case in
		{ { "water", 0, 1, "win" }, { "earth", 0, 199, "loss" }, { "earth", 0, 200, "win" }, { "water", 5, 5, "draw" } }
	do
		arena.start({ enemy = case[1] })
		for side = LEFT, RIGHT do
			if case[side + 1] > 0 then
				arena.hit(arena.base(side), case[side + 1])
			end
		end
		arena.to(1)
		arena.skip_to(17998)
		test.equal({ run.step(5), run.outcome(), state.match().result.reason }, { 2, case[4], "time" })
	end
end)

test.case("when both bases fall together, overkill decides", function()
	arena.start()
	arena.hit(arena.base(LEFT), 4001)
	arena.hit(arena.base(RIGHT), 4000)
	arena.to(1)
	test.equal({ run.outcome(), arena.hp(arena.base(LEFT)) }, { "loss", 0 })
end)

test.case("conceding is a loss, and nothing can be played after it", function()
	arena.start()
	test.accept("concede")
	test.equal(run.outcome(), "loss")
	test.refuse("over", "concede")
	test.refuse("over", "play", { slot = 1, x = 500, y = 270 })
end)
