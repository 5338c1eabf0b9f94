--!strict
-- Getting about a game's screens as a player does, for `shots.luau` and for tests.
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")

local screens = require("./screens")

-- Long enough for a screen to arrive.
local SETTLE_SECONDS = 0.4

local tour = {}

function tour.settle()
	player.frames(2, SETTLE_SECONDS / 2)
end

--- Clicks labels in turn, and lets each screen arrive.
function tour.click(...: string)
	for _, label in { ... } do
		player.click(label)
		tour.settle()
	end
end

--- Presses keys in turn, and lets each screen arrive.
function tour.press(...: string)
	for _, key in { ... } do
		player.press(key)
		tour.settle()
	end
end

local function absent(words: string): string
	local shown = {}
	for index, found in player.texts() do
		shown[index] = found.text
	end
	return `"{words}" is not on the screen "{screens.top()}", which reads: {table.concat(shown, " | ")}`
end

--- Fails unless all of these are on screen, and then says what is.
function tour.see(...: string)
	for _, words in { ... } do
		if not player.sees(words) then
			error(absent(words), 2)
		end
	end
end

--- Fails if this is on screen.
function tour.miss(words: string)
	if player.sees(words) then
		error(`"{words}" should not be on the screen "{screens.top()}"`, 2)
	end
end

--- Fails unless this is the top screen.
function tour.at(screen: string)
	if screens.top() ~= screen then
		error(`the top screen is "{screens.top()}", and not "{screen}"`, 2)
	end
end

--- The middle of a label. It fails if there is none.
function tour.find(label: string): (number, number)
	local x, y = player.find(label)
	if x and y then
		return x, y
	end
	error(absent(label), 2)
end

--- Drags from one point to another, and keeps the button down.
function tour.carry(from_x: number, from_y: number, x: number, y: number)
	player.point(from_x, from_y)
	player.button(true)
	player.point(x, y)
	player.frames(2)
end

function tour.let_go()
	player.button(false)
	tour.settle()
end

--- Hands the run to the game's best bot until `stop` holds or the run ends. The screens hear nothing of that time.
function tour.skip(stop: () -> boolean)
	test.play({ stop = stop })
	run.events()
end

--- As if the process had been killed and started again.
function tour.restart()
	test.restart()
	tour.settle()
end

--- As on a machine that has never run the game.
function tour.start_afresh()
	for _, path in test.files() do
		test.write(path, nil)
	end
	test.restart()
	player.point(0, 0)
	tour.settle()
end

return table.freeze(tour)
