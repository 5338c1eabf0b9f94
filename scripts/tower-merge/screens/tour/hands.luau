--!strict
-- A player's moves on this game's screens, for `shots.luau` and the tests.
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

local screens = require("@lib/screens")
local settings = require("@lib/settings")

local field = require("../../rules/field")
local geometry = require("../board/geometry")
local state = require("../../rules/state")

-- Long enough for a screen to arrive, and for the tutorial to look for a hint.
local SETTLE_SECONDS = 0.4
local LONGEST_WAIT_SECONDS = 300

local hands = {}

function hands.settle()
	player.frames(2, SETTLE_SECONDS / 2)
end

--- Clicks labels in turn.
function hands.click(...: string)
	for _, label in { ... } do
		player.click(label)
		hands.settle()
	end
end

--- Presses keys in turn.
function hands.press(...: string)
	for _, key in { ... } do
		player.press(key)
		hands.settle()
	end
end

--- Fails unless all of these are on screen, and then says what is.
function hands.see(...: string)
	for _, words in { ... } do
		if not player.sees(words) then
			local shown = {}
			for index, found in player.texts() do
				shown[index] = found.text
			end
			error(`"{words}" is not on the screen "{screens.top()}", which reads: {table.concat(shown, " | ")}`, 2)
		end
	end
end

--- Fails if this is on screen.
function hands.miss(words: string)
	if player.sees(words) then
		error(`"{words}" should not be on the screen "{screens.top()}"`, 2)
	end
end

--- From the title to the field. Hints are off unless asked for.
function hands.new_game(starter: string?, hints: boolean?)
	hands.settle()
	settings.set("show_tutorial", hints == true)
	hands.click("New Game", starter or "Koromon")
	-- The partner arrives with a flourish.
	player.frames(4, 0.25)
end

function hands.click_cell(x: number, y: number, button: string?)
	local window_x, window_y = geometry.window_point(x, y)
	player.click_at(window_x, window_y, button)
	hands.settle()
end

--- Drags from a window point to a cell, and keeps the button down.
function hands.hold_over(from_x: number, from_y: number, x: number, y: number)
	player.point(from_x, from_y)
	player.frames(1)
	player.button(true)
	player.frames(1)
	player.point(geometry.window_point(x, y))
	player.frames(2)
end

--- Picks up the tower on one cell and holds it over another.
function hands.lift(from_x: number, from_y: number, x: number, y: number)
	local window_x, window_y = geometry.window_point(from_x, from_y)
	hands.hold_over(window_x, window_y, x, y)
end

function hands.let_go()
	player.button(false)
	hands.settle()
end

function hands.drag(from_x: number, from_y: number, x: number, y: number)
	hands.lift(from_x, from_y, x, y)
	hands.let_go()
end

--- The row of the tower on a cell.
function hands.tower(x: number, y: number): state.Tower
	return world.need(assert(field.tower_at(x, y), `no tower stands on ({x}, {y})`), state.Tower)
end

--- Lets time pass on screen until something holds.
function hands.wait_for(holds: () -> boolean)
	for _ = 1, LONGEST_WAIT_SECONDS * 10 do
		if holds() then
			return
		end
		player.wait(0.1)
	end
	error(`gave up waiting, on the screen "{screens.top()}"`, 2)
end

--- Runs the rules without frames until something holds. The screens hear of it on their next frame.
function hands.skip_to(holds: () -> boolean)
	while not holds() do
		assert(run.step(10) > 0, "the run stands still")
	end
end

--- Starts the next wave by its key, skips to its end and waits for what follows.
function hands.finish_wave()
	local wave = state.run().wave
	if state.run().phase == "waiting" then
		player.press("enter")
	end
	hands.skip_to(function(): boolean
		return state.run().cleared >= wave or run.outcome() ~= nil
	end)
	player.wait(1.2)
end

--- Hands the run to the best bot until a wave is well under way.
function hands.let_bot_play_into(wave: number)
	test.play({
		stop = function(): boolean
			return state.run().wave >= wave and state.run().phase == "fighting" and state.run().spawned >= 10
		end,
	})
	-- Nobody watched the time that was skipped.
	run.events()
end

--- As on a machine that has never run the game.
function hands.start_afresh()
	for _, path in test.files() do
		test.write(path, nil)
	end
	test.restart()
	player.point(0, 0)
	hands.settle()
end

return table.freeze(hands)
