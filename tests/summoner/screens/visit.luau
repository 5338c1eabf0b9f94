-- Getting about the screens as a player does.
local arena = require("../arena")
local camera = require("@summoner/screens/battle/camera")
local career = require("../career")
local player = require("@engine/player")
local tour = require("@lib/tour")

local visit = {}

--- Opens the main menu of a player who is past the fate reveal and the lessons.
function visit.home()
	career.begin()
	career.grant({ flags = { fate_seen = true, taught = true } })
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

--- Opens a room from the lobby.
function visit.host()
	tour.click("A relay, such as")
	player.type("wss://relay.test")
	tour.press("enter")
	tour.click("Host on that relay")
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
	tour.at("summary")
end

--- Concedes from the battle, and goes on from the summary.
function visit.concede()
	tour.click("Pause", "Concede", "Give up", "Continue")
end

return visit
