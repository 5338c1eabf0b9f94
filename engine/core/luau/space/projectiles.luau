--!strict
--!native
-- `@engine/projectiles`: shots that home in on a body.
local space = require("./space")
local types = require("@engine/projectiles")
local world = require("../ecs/world")

local SLACK = 0.000001

local Shot = world.component(
	"engine.Shot",
	{ x = 0, y = 0, dx = 1, dy = 0, target = 0, speed = 0, turn = 0, reach = 0, moves = 0 } :: types.Shot,
	{}
)

local projectiles = { Shot = Shot }

local function unit(x: number, y: number): (number, number)
	local length = math.sqrt(x * x + y * y)
	if length == 0 then
		return 0, 0
	end
	return x / length, y / length
end

function projectiles.launch(entity: number, launch: types.Launch)
	local shot = world.set(entity, Shot, table.clone(launch) :: any)
	local x, y = space.position(launch.target)
	shot.dx, shot.dy = unit(x - launch.x, y - launch.y)
end

--- Moves a shot once, and returns whether it has arrived.
local function advance(shot: types.Shot, x: number, y: number, radius: number): boolean
	local toward_x, toward_y = unit(x - shot.x, y - shot.y)
	local kept = 1 - shot.turn
	shot.dx, shot.dy = unit(kept * shot.dx + shot.turn * toward_x, kept * shot.dy + shot.turn * toward_y)
	shot.x += shot.dx * shot.speed
	shot.y += shot.dy * shot.speed
	shot.moves -= 1
	local dx, dy = x - shot.x, y - shot.y
	return math.sqrt(dx * dx + dy * dy) - radius <= shot.reach + SLACK
end

function projectiles.fly(hit: (shot: number, target: number) -> ())
	if world.count(Shot) == 0 then
		return
	end
	for entity, shot in world.query(Shot) do
		local x, y, radius = space.circle(shot.target)
		local arrived = x ~= nil and advance(shot, x, y, radius)
		if arrived then
			hit(entity, shot.target)
		end
		if not x or arrived or shot.moves <= 0 then
			world.despawn(entity)
		end
	end
end

return table.freeze(projectiles) :: types.Module
