-- Closing the window in a duel keeps the duel, and its wager with it.
local career = require("../career")
local player = require("@engine/player")
local replays = require("@engine/replays")
local run = require("@engine/run")
local test = require("@engine/test")
local tour = require("@lib/tour")
local visit = require("./visit")

local click, own = tour.click, career.own

--- Begins a duel with a card at stake, and returns that card's id.
local function begin()
	visit.home()
	click("Skirmish", "Stake a card", "Line Archer", "Stake this card", "Begin")
	return own().match.wager
end

local function close()
	test.close()
	tour.settle()
end

test.case("a duel goes on from the very tick, however often it is closed, and pays once", function()
	local stake = begin()
	for _, ticks in { 0, 400, 900 } do
		run.step(ticks)
		local hash = run.hash()
		close()
		tour.see("still at stake")
		player.shot("resume")
		-- Closing or killing the game before the player has answered changes nothing.
		close()
		tour.restart()
		click("Continue")
		tour.at("pause")
		test.equal(run.hash(), hash)
		click("Resume")
	end
	visit.finish("win")
	tour.see("Your wager paid off")
	close()
	tour.at("summary")
	test.equal({ own().record, career.card(stake).id }, { { win = 1, draw = 0, loss = 0 }, stake })
end)

test.case("a kept duel can be conceded, which warns of the wager and then loses it", function()
	local stake = begin()
	close()
	click("Concede")
	tour.see("you lose your Line Archer")
	click("Cancel", "Concede", "Give up")
	tour.see("with it your Line Archer")
	click("Continue")
	close()
	tour.at("home")
	test.equal({ own().record.loss, career.card(stake) }, { 1 })
end)

test.case("a kill does not go back to where the duel was closed", function()
	local stake = begin()
	close()
	click("Continue", "Resume")
	tour.restart()
	tour.see("with it your Line Archer")
	test.equal(career.card(stake), nil)
end)

test.case("both parts of a continued duel can be watched", function()
	begin()
	run.step(300)
	close()
	click("Continue", "Resume")
	visit.finish("win")
	local outcomes = {}
	for _, entry in replays.list() do
		outcomes[entry.summary.outcome] = entry.unbroken
	end
	test.equal(outcomes, { unknown = true, win = false })
end)

test.case("closing as the base falls keeps the result, and leaves no duel waiting", function()
	local stake = begin()
	career.finish("loss")
	close()
	tour.at("summary")
	test.equal({ own().record.loss, #replays.list(), career.card(stake) }, { 1, 1 })
end)
