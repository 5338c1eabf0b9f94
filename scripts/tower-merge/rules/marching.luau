--!strict
--!native
-- Enemies walk the path, and those that regenerate do so as they go.
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local field = require("./field")
local game = require("@engine/game")
local grid = require("@engine/grid")
local space = require("@engine/space")

--- A straight part of the route: where it starts and ends along it, its first point and its heading.
type Leg = { from: number, to: number, x: number, y: number, dx: number, dy: number }

local route = field.route
local length = route.length
local tick_rate = game.tick_rate()
local place = space.place

local legs: { Leg } = {}
for index = 1, #route.reached - 1 do
	local x, y, dx, dy = grid.follow(route, route.reached[index])
	legs[index] = { from = route.reached[index], to = route.reached[index + 1], x = x, y = y, dx = dx, dy = dy }
end

-- `grid.follow` without its search, since a walker is nearly always on the same leg as before.
local function put(walker: crowd.Walker, distance: number)
	local along = math.min(distance, length)
	local leg = legs[walker.leg]
	while along > leg.to or along < leg.from do
		walker.leg += if along > leg.to then 1 else -1
		leg = legs[walker.leg]
	end
	local x, y = leg.x + leg.dx * (along - leg.from), leg.y + leg.dy * (along - leg.from)
	walker.enemy.distance, walker.x, walker.y = distance, x, y
	place(walker.entity, x, y)
end

local marching = {}

--- Moves an enemy along the path at once: never behind the spawn, and never onto the last stretch before the base.
function marching.shift(walker: crowd.Walker, tiles: number)
	local distance = walker.enemy.distance
	put(walker, math.clamp(distance + tiles, 0, math.max(length - content.tuning.shift_margin, distance)))
end

function marching.tick()
	for _, walker in crowd.get().walkers do
		local enemy, regeneration = walker.enemy, walker.traits.regeneration
		if regeneration > 0 and enemy.health < enemy.max_health then
			damage.mend(walker, regeneration / tick_rate)
		end
		local step = math.max(walker.pace, -enemy.distance)
		enemy.step = step
		if step ~= 0 then
			put(walker, enemy.distance + step)
		end
	end
end

return table.freeze(marching)
