--!strict
--!native
-- Whom an effect's `target` picks out. Areas reach to a body's edge, and hit what their owner cannot see.
local effects = require("@engine/effects")
local layers = require("./layers")
local random = require("@engine/random")
local space = require("@engine/space")
local state = require("./state")
local units = require("./units")
local vision = require("./vision")
local world = require("@engine/world")

type Entity = world.Entity

local targets = {}

--- The side whose effect it is. A status's effects count as its holder's.
function targets.side(cast: effects.Cast): number
	return if cast.status then world.need(cast.subject :: Entity, state.Unit).side else cast.data.side
end

--- Where it is happening.
function targets.origin(cast: effects.Cast): (number, number)
	if cast.x and cast.y then
		return cast.x, cast.y
	end
	return space.position((cast.subject or cast.source) :: Entity)
end

local function team(cast: effects.Cast): number
	local target, side = cast.effect.target, targets.side(cast)
	return if target.side == "ally" then side else state.enemy_of(side)
end

local function around(cast: effects.Cast, x: number, y: number, radius: number): { Entity }
	local found = space.within(x, y, radius, { team = team(cast), edge = true })
	for index = #found, 1, -1 do
		if found[index] == cast.source or found[index] == cast.subject then
			table.remove(found, index)
		end
	end
	return found
end

local function is_targetable(entity: Entity, side: number): boolean
	return not bit32.btest(world.need(entity, state.Unit).layers, layers.HIDDEN) or vision.sees(side, entity)
end

--- The distance from a point to a body's edge.
function targets.distance(x: number, y: number, entity: Entity): number
	local other_x, other_y = space.position(entity)
	return math.sqrt((other_x - x) * (other_x - x) + (other_y - y) * (other_y - y)) - space.get(entity, "radius")
end

local function nearest(cast: effects.Cast, x: number, y: number, radius: number, skip: { Entity }): Entity?
	local best: Entity?, best_distance = nil, math.huge
	for _, entity in around(cast, x, y, radius) do
		local distance = targets.distance(x, y, entity)
		if distance < best_distance and not table.find(skip, entity) and is_targetable(entity, targets.side(cast)) then
			best, best_distance = entity, distance
		end
	end
	return best
end

local function summons(cast: effects.Cast): { Entity }
	local found, wanted = {}, team(cast)
	for entity, unit in world.query(state.Unit) do
		if unit.side == wanted and bit32.btest(unit.layers, layers.SUMMONS) then
			table.insert(found, entity)
		end
	end
	return found
end

effects.configure({
	candidates = summons,
	near = function(cast: effects.Cast, radius: number): { Entity }
		local x, y = targets.origin(cast)
		return around(cast, x, y, radius)
	end,
})

effects.scope("nearest", function(cast: effects.Cast): { Entity }
	local x, y = targets.origin(cast)
	local found = nearest(cast, x, y, cast.effect.target.radius, {})
	return if found then { found } else {}
end)

effects.scope("chain", function(cast: effects.Cast): { Entity }
	local target = cast.effect.target
	local found: { Entity } = {}
	local x, y = targets.origin(cast)
	while #found < target.count do
		local link = nearest(cast, x, y, if #found == 0 then target.radius else target.hop, found)
		if not link then
			break
		end
		table.insert(found, link)
		x, y = space.position(link)
	end
	return found
end)

effects.scope("random", function(cast: effects.Cast): { Entity }
	local seen = {}
	for _, entity in summons(cast) do
		if vision.sees(targets.side(cast), entity) then
			table.insert(seen, entity)
		end
	end
	random.shuffle("effects", seen)
	return table.move(seen, 1, math.min(#seen, cast.effect.target.count), 1, {})
end)

--- Whom the earlier effects of this firing damaged.
function targets.struck(cast: effects.Cast): { Entity }
	local details: units.Details? = cast.data
	return if details then details.struck else {}
end

effects.scope("struck", function(cast: effects.Cast): { Entity }
	return table.clone(targets.struck(cast))
end)

effects.filter("unstruck", function(wanted: boolean, entity: Entity, cast: effects.Cast): boolean
	return not wanted or not table.find(targets.struck(cast), entity)
end)

effects.filter("grounded", function(wanted: boolean, entity: Entity): boolean
	return not wanted or not bit32.btest(world.need(entity, state.Unit).layers, layers.AIR)
end)

return table.freeze(targets)
