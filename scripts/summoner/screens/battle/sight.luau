--!strict
--!native
-- What the viewer may see, and the fog that lies over the rest.
local battle = require("../../queries/battle")
local gfx = require("@engine/gfx")
local memo = require("@lib/memo")
local replays = require("@engine/replays")
local seat = require("./seat")
local theme = require("@lib/theme")
local tween = require("@lib/tween")
local world = require("@engine/world")

export type Fog = { columns: number, values: { number } }

local CELL = 40
-- The fog thickens over this distance, half of it to each side of the edge of sight.
local SOFTNESS = 70
-- It is worked out this often, in which time its edge moves a few pixels.
local FRESH_TICKS = 3

local sight = {}

--- In a replay, and once a match is over, nothing is hidden.
function sight.is_lifted(): boolean
	return battle.match().result ~= nil or replays.watching() ~= nil
end

function sight.shows_point(x: number, y: number): boolean
	return sight.is_lifted() or battle.sees_point(seat.own(), x, y)
end

--- Whether something that happened to a unit shows. The unit may be gone by now.
function sight.shows_event(event: { entity: number, side: number, x: number, y: number }): boolean
	if event.side == seat.own() or sight.is_lifted() then
		return true
	end
	return if world.alive(event.entity)
		then battle.sees(seat.own(), event.entity)
		else sight.shows_point(event.x, event.y)
end

local function clear_circle(fog: Fog, rows: number, first: number, circle: battle.Circle)
	local columns, values = fog.columns, fog.values
	local reach = circle.radius + SOFTNESS / 2
	local left = math.max(math.floor((circle.x - reach) / CELL), first)
	local right = math.min(math.floor((circle.x + reach) / CELL), columns - 1)
	for row = 0, rows - 1 do
		local down = (row + 0.5) * CELL - circle.y
		for column = left, right do
			local index = row * columns + column + 1
			if values[index] > 0 then
				local across = (column + 0.5) * CELL - circle.x
				local thickness = (math.sqrt(across * across + down * down) - circle.radius) / SOFTNESS + 0.5
				values[index] = math.clamp(thickness, 0, values[index])
			end
		end
	end
end

local function work_out(): Fog
	local size, zone = battle.match().field, battle.sight_zone(seat.own())
	local edge = math.max(seat.x(zone.left), seat.x(zone.right))
	local columns, rows = math.ceil(size.width / CELL), math.ceil(size.height / CELL)
	local fog: Fog = { columns = columns, values = table.create(columns * rows, 0) }
	if edge >= size.width then
		return fog
	end
	local first = math.max(math.floor((edge - SOFTNESS / 2) / CELL), 0)
	for column = first, columns - 1 do
		local thickness = math.clamp(((column + 0.5) * CELL - edge) / SOFTNESS + 0.5, 0, 1)
		for row = 0, rows - 1 do
			fog.values[row * columns + column + 1] = thickness
		end
	end
	for _, circle in battle.sight_circles(seat.own()) do
		circle.x = seat.x(circle.x)
		clear_circle(fog, rows, first, circle)
	end
	return fog
end

local kept = memo(work_out)

--- How thick the player's fog is, cell by cell.
function sight.fog(): Fog
	return kept(world.tick() // FRESH_TICKS, world.count(battle.Unit))
end

--- Draws the fog on the field as the player sees it. Once it is lifted, only a haze is left of it.
function sight.draw(fog: Fog)
	local size = battle.match().field
	local clip = { x = 0, y = 0, width = size.width, height = size.height }
	gfx.group({ alpha = if sight.is_lifted() then 0.4 else 1, clip = clip }, function()
		local width, height = fog.columns * CELL, #fog.values / fog.columns * CELL
		local params = { color = theme.color("fog"), light = theme.color("fog_light"), time = tween.ambient() }
		gfx.veil(0, 0, width, height, fog.columns, fog.values, "#ffffff", "fog", params)
	end)
end

return table.freeze(sight)
