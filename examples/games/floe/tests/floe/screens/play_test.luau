local player = require("@engine/player")
local replays = require("@engine/replays")
local run = require("@engine/run")
local test = require("@engine/test")

local state = require("@floe/rules/state")

local function input_of(number)
	return state.get().penguins[number].input
end

local function join_both()
	player.frames(1)
	player.press("d", "left")
	player.frames(1)
end

test.case("each pad steers and aims its own penguin", function()
	join_both()
	player.use_pad(2)
	player.stick("ls", -1, 0)
	player.stick("rs", 0, 1)
	player.use_pad(1)
	player.stick("ls", 0, 0.6)
	player.frames(4)
	test.equal(input_of(1), { player = 1, x = 0, y = 4, packing = false })
	test.equal(input_of(2), { player = 2, x = -8, y = 0, aim = 90, packing = true })
end)

test.case("a command is sent only when a player's input changes", function()
	join_both()
	player.hold("w", true)
	player.frames(2)
	local sent = input_of(1)
	player.frames(30)
	assert(sent.y == -8 and input_of(1) == sent, "the same input was sent again")
end)

test.case("the CPU plays whoever has not joined, to the end of the match", function()
	player.frames(1)
	player.press("space")
	test.equal({ player.sees("Red"), player.sees("Join: arrows") }, { true, true })
	while not run.outcome() do
		player.wait(1)
	end
	player.frames(1)
	test.equal(player.sees("Blue wins!"), true)
	player.press("r")
	test.equal(player.sees("Ready?"), true)
end)

test.case("a replay is shown as a match between two people", function()
	test.play({ seed = 1 })
	replays.watch((select(2, replays.keep({}))))
	player.wait(2)
	test.equal({ player.sees("Red"), player.sees("Blue"), player.sees("Hold to pack") }, { true, true, false })
end)

test.case("a match fits a window of any shape", function()
	player.wait(1)
	player.shot("title")
	player.press("d")
	for _, size in { { 1366, 768 }, { 700, 900 }, { 1920, 800 } } do
		player.resize(size[1], size[2])
		player.wait(0.2)
		test.equal(player.text_faults(), {})
		player.shot(`floe {size[1]}`)
	end
end)
