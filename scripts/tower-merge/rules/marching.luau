--!strict
--!native
-- Enemies walk the path, and those that regenerate do so as they go.
local content = require("../content")
local damage = require("./damage")
local enemies = require("./enemies")
local field = require("./field")
local game = require("@engine/game")
local grid = require("@engine/grid")
local space = require("@engine/space")
local state = require("./state")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local route = field.route
local tick_rate = game.tick_rate()

local marching = {}

--- Moves an enemy along the path at once: never behind the spawn, and never onto the last stretch before the base.
function marching.shift(entity: world.Entity, tiles: number)
	local enemy = world.need(entity, state.Enemy)
	local limit = math.max(route.length - content.tuning.shift_margin, enemy.distance)
	enemy.distance = math.clamp(enemy.distance + tiles, 0, limit)
	local x, y = field.point(enemy.distance)
	space.place(entity, x, y)
end

function marching.tick()
	local known = enemies.known.get()
	for entity, enemy in world.query(state.Enemy) do
		local traits = known[entity] or enemies.traits(entity)
		if traits.regeneration > 0 then
			damage.mend(entity, enemy, traits.regeneration / tick_rate)
		end
		local step = math.max(statuses.value(entity, "speed", traits.speed) / tick_rate, -enemy.distance)
		enemy.step = step
		if step ~= 0 then
			enemy.distance += step
			local x, y = grid.follow(route, enemy.distance)
			space.place(entity, x, y)
		end
	end
end

return table.freeze(marching)
