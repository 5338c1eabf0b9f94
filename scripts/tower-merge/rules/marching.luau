--!strict
--!native
-- Enemies walk the path, and those that regenerate do so as they go.
local atlas = require("./atlas")
local content = require("../content")
local crowd = require("./crowd")
local damage = require("./damage")
local space = require("@engine/space")
local state = require("./state")

local place = space.place

local function leg_at(legs: { atlas.Leg }, along: number, index: number): number
	while along > legs[index].to or along < legs[index].from do
		index += if along > legs[index].to then 1 else -1
	end
	return index
end

-- `grid.follow` without its search, since a walker is nearly always on the same leg as before. It has no loop, so that
-- it is inlined.
local function put(walker: crowd.Walker, enemy: state.Enemy, distance: number)
	local legs = walker.lane.legs
	local along, leg = math.min(distance, walker.lane.length), legs[walker.leg]
	if along > leg.to or along < leg.from then
		walker.leg = leg_at(legs, along, walker.leg)
		leg = legs[walker.leg]
	end
	local gone = along - leg.from
	local x, y = leg.x + leg.dx * gone, leg.y + leg.dy * gone
	enemy.distance, walker.x, walker.y = distance, x, y
	place(walker.entity, x, y)
end

local function stretch(lane: atlas.Lane, distance: number): number
	return bit32.lshift(1, math.min(lane.first_bit + distance / lane.stretch_length, lane.last_bit))
end

local marching = {}

--- Moves an enemy along the path at once: never behind the spawn, and never onto the last stretch before the base.
function marching.shift(walker: crowd.Walker, tiles: number)
	local all, distance = crowd.get(), walker.enemy.distance
	local furthest = math.max(walker.lane.length - content.tuning.shift_margin, distance)
	put(walker, walker.enemy, math.clamp(distance + tiles, 0, furthest))
	all.occupied = bit32.bor(all.occupied, stretch(walker.lane, walker.enemy.distance))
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
		occupied = bit32.bor(occupied, stretch(walker.lane, distance + step))
	end
	all.occupied = occupied
end

return table.freeze(marching)
