-- What a player who has only fingers does on the field.
local camera = require("@summoner/screens/battle/camera")
local player = require("@engine/player")
local tour = require("@lib/tour")

local phone = {}

function phone.tap_field(x, y)
	player.tap_at(camera.to_window(x, y))
	player.frames(2)
end

--- Drags a label to a point of the field.
function phone.drag(label, x, y)
	local from_x, from_y = tour.find(label)
	player.swipe(from_x, from_y, camera.to_window(x, y))
	player.frames(2)
end

function phone.lift()
	player.finger(1)
	player.frames(2)
end

return phone
