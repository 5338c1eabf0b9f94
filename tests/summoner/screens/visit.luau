-- Getting about the screens as a player does.
local arena = require("../arena")
local camera = require("@summoner/screens/battle/camera")
local career = require("../career")
local player = require("@engine/player")
local screens = require("@lib/screens")
local test = require("@engine/test")

local visit = {}

--- Clicks each label in turn, and lets each screen arrive.
function visit.click(...)
	for _, label in { ... } do
		player.click(label)
		player.wait(0.3)
	end
end

function visit.at(name)
	test.equal((screens.top()), name, "the top screen")
end

function visit.sees(words)
	assert(player.sees(words), `nothing on screen says "{words}"`)
end

--- Opens the main menu of a player who is past the fate reveal and the lessons.
function visit.home()
	career.begin()
	career.grant({ flags = { fate_seen = true, taught = true } })
	player.wait(0.3)
end

function visit.restart()
	test.restart()
	player.wait(0.3)
end

--- Opens a quiet battle, with full mana and a card in the first slot.
function visit.battle(card, options)
	visit.home()
	arena.start(options)
	arena.deal(arena.LEFT, card or "warrior.line")
	arena.set_mana(arena.LEFT, 10)
	player.wait(0.3)
end

function visit.point_at(x, y)
	player.point(camera.to_window(x, y))
	player.frames(2)
end

--- Drags a label to a point of the field.
function visit.drag(label, x, y)
	player.frames(1)
	local from_x, from_y = player.find(label)
	player.drag(from_x, from_y, camera.to_window(x, y))
	player.frames(1)
end

--- Ends the battle, and waits for its summary.
function visit.finish(outcome)
	career.finish(outcome)
	player.wait(2.6)
	visit.at("summary")
end

--- Concedes from the battle, and goes on from the summary.
function visit.concede()
	visit.click("Pause", "Concede", "Give up", "Continue")
end

return visit
