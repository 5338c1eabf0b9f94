local app = require("@engine/app")
local online = require("@engine/online")
local player = require("@engine/player")
local run = require("@engine/run")
local test = require("@engine/test")
local tour = require("@lib/tour")

local state = require("@floe/rules/state")

-- Seats go by chance, so this gives matches up until the seat is the one wanted.
local function sit(seat)
	app.remember("online", { relay = "wss://relay.test" })
	player.frames(1)
	tour.press("o")
	tour.click("Host on that relay")
	player.shot("room")
	test.friend({})
	tour.click("I am ready")
	player.wait(0.5)
	while run.player() ~= seat do
		tour.press("escape")
		tour.click("Give up", "Rematch")
		player.wait(0.5)
	end
end

for seat, name in { "Red", "Blue" } do
	test.case(`{name} steers only their own penguin, and a match online is played to its end`, function()
		sit(seat)
		tour.see(`You are {name}`)
		player.shot("online")
		player.hold("up", true)
		player.frames(3)
		test.equal(#online.posted(), 1)
		player.frames(30)
		test.equal(state.get().penguins[seat].input, { player = seat, x = 0, y = -8, packing = false })
		while online.status().stage == "playing" do
			player.wait(1)
		end
		test.equal({ online.status().ending, state.get().winner }, { "finished", 3 - seat })
		tour.see("You lose")
		player.shot("ending")
		tour.click("Leave the room")
		tour.see("O or Select plays online")
	end)
end

test.case("a friend who stays away gives the match up", function()
	sit(2)
	test.friend(nil)
	player.wait(32)
	tour.see("You win", "away for 30 seconds")
	test.equal(state.get().winner, 2)
end)
