--!strict
-- A player's moves on this game's screens, for `shots.luau` and the tests.
local player = require("@engine/player")
local run = require("@engine/run")
local world = require("@engine/world")

local compact = require("@lib/compact")
local settings = require("@lib/settings")
local tour = require("@lib/tour")

local board = require("../queries/board")
local campaign = require("../queries/campaign")
local geometry = require("../screens/board/geometry")

local hands = {}

--- From the title to the field. Hints are off unless asked for. Any more arguments are clicked on the set-up screen.
function hands.new_game(starter: string?, hints: boolean?, ...: string)
	tour.settle()
	settings.set("show_tutorial", hints == true)
	tour.click("New Game", ...)
	tour.click("Choose a partner", starter or "Koromon")
	-- The partner arrives with a flourish.
	player.frames(4, 0.25)
end

function hands.click_cell(x: number, y: number, button: string?)
	local window_x, window_y = geometry.window_point(x, y)
	player.click_at(window_x, window_y, button)
	tour.settle()
end

function hands.tap_cell(x: number, y: number)
	player.tap_at(geometry.window_point(x, y))
	tour.settle()
end

--- Drags a finger from one cell to another, and lifts it.
function hands.swipe(from_x: number, from_y: number, x: number, y: number)
	local window_x, window_y = geometry.window_point(from_x, from_y)
	player.swipe(window_x, window_y, geometry.window_point(x, y))
	tour.settle()
end

--- Drags the spawn menu's egg to a cell, and keeps the button down.
function hands.lift_egg(x: number, y: number)
	local from_x, from_y = tour.find(compact.pick("Spawn", "egg"))
	tour.carry(from_x, from_y, geometry.window_point(x, y))
end

--- Picks up the tower on one cell and holds it over another.
function hands.lift(from_x: number, from_y: number, x: number, y: number)
	local window_x, window_y = geometry.window_point(from_x, from_y)
	tour.carry(window_x, window_y, geometry.window_point(x, y))
end

function hands.drag(from_x: number, from_y: number, x: number, y: number)
	hands.lift(from_x, from_y, x, y)
	tour.let_go()
end

--- The row of the tower on a cell.
function hands.tower(x: number, y: number): board.Tower
	return world.need(assert(board.tower_at(x, y), `no tower stands on ({x}, {y})`), board.Tower)
end

--- Starts the next wave by its key, skips to its end and waits for what follows.
function hands.finish_wave()
	local wave = campaign.run().wave
	if campaign.run().phase == "waiting" then
		player.press("enter")
	end
	tour.step_until(function(): boolean
		return campaign.run().cleared >= wave or run.outcome() ~= nil
	end)
	player.wait(1.2)
end

--- Hands the run to the best bot until a wave is well under way.
function hands.let_bot_play_into(wave: number)
	tour.skip(function(): boolean
		return campaign.run().wave >= wave and campaign.run().phase == "fighting" and campaign.run().spawned >= 10
	end)
end

return table.freeze(hands)
