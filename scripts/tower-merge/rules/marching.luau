--!strict
--!native
-- Enemies walk the path, and those that regenerate do so as they go.
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local field = require("./field")
local grid = require("@engine/grid")
local space = require("@engine/space")
local state = require("./state")

--- A straight part of the route: where it starts and ends along it, its first point and its heading.
type Leg = { from: number, to: number, x: number, y: number, dx: number, dy: number }

local route = field.route
local length = route.length
local last_stretch, stretches_per_tile = field.STRETCHES - 1, 1 / field.stretch_length
local place = space.place

local legs: { Leg } = {}
for index = 1, #route.reached - 1 do
	local x, y, dx, dy = grid.follow(route, route.reached[index])
	legs[index] = { from = route.reached[index], to = route.reached[index + 1], x = x, y = y, dx = dx, dy = dy }
end

local function leg_at(along: number, index: number): number
	while along > legs[index].to or along < legs[index].from do
		index += if along > legs[index].to then 1 else -1
	end
	return index
end

-- `grid.follow` without its search, since a walker is nearly always on the same leg as before. It has no loop, so that
-- it is inlined.
local function put(walker: crowd.Walker, enemy: state.Enemy, distance: number)
	local along, leg = math.min(distance, length), legs[walker.leg]
	if along > leg.to or along < leg.from then
		walker.leg = leg_at(along, walker.leg)
		leg = legs[walker.leg]
	end
	local gone = along - leg.from
	local x, y = leg.x + leg.dx * gone, leg.y + leg.dy * gone
	enemy.distance, walker.x, walker.y = distance, x, y
	place(walker.entity, x, y)
end

local function stretch(distance: number): number
	return bit32.lshift(1, math.min(distance * stretches_per_tile, last_stretch))
end

local marching = {}

--- Moves an enemy along the path at once: never behind the spawn, and never onto the last stretch before the base.
function marching.shift(walker: crowd.Walker, tiles: number)
	local all, distance = crowd.get(), walker.enemy.distance
	put(walker, walker.enemy, math.clamp(distance + tiles, 0, math.max(length - content.tuning.shift_margin, distance)))
	all.occupied = bit32.bor(all.occupied, stretch(walker.enemy.distance))
end

function marching.tick()
	local all, occupied = crowd.get(), 0
	for _, walker in all.walkers do
		local enemy = walker.enemy
		local distance = enemy.distance
		local step = math.max(walker.pace, -distance)
		if walker.regeneration > 0 then
			damage.mend(walker, walker.regeneration)
		end
		if step ~= 0 then
			put(walker, enemy, distance + step)
		end
		enemy.step = step
		occupied = bit32.bor(occupied, stretch(distance + step))
	end
	all.occupied = occupied
end

return table.freeze(marching)
