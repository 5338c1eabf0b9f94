--!strict
--!native
local bodies = require("./bodies")
local live = require("./live")
local native = require("./native")
local registry = require("./registry")
local types = require("@engine/space")

type Entity = number

-- Offsets within a row; see `Body` in `space/body.rs`.
local X, Y, STEP_X, STEP_Y, DISTANCE, TOWARD_X, TOWARD_Y = 0, 8, 16, 24, 32, 40, 48
local ID, TARGET, TEAM, SEEN, SPRITE, STRIDE = 88, 92, 104, 105, 106, 112
local LENGTHS: { [string]: number } = { radius = 56, range = 64, sight = 72, detect = 80 }
local MASKS: { [string]: number } = { layers = 96, seeks = 100 }
local FIELDS: { [string]: number } =
	{ radius = 0, range = 0, sight = 0, detect = 0, layers = 1, seeks = 0xffffffff, team = 0 }
local ALL = 0xffffffff
local NO_FILTER: types.Filter = {}

local kernels = native.space
local store = bodies.of(live.instance)
local rows: buffer, offsets = store.rows, store.offsets
-- Whether the native index must be rebuilt before its next use. A kernel that fails may not have done so.
local stale = true
local deciding = false

local space = {}

local function follow(instance: live.Instance)
	store = bodies.of(instance)
	rows, offsets, stale, deciding = store.rows, store.offsets, true, false
	kernels.bind(rows)
end

local function missing(entity: Entity): number
	error(`space: the entity {entity} has no body; give it one with space.add`, 3)
end

--- Readies a bulk call, and returns its first two arguments.
local function begin(what: string): (number, boolean)
	if not live.writable then
		live.refuse(what)
	end
	stale = (not deciding and bodies.tidy(store)) or stale
	return store.count, stale
end

function space.place(entity: Entity, x: number, y: number)
	if not live.writable then
		live.refuse("space.place")
	elseif x - x ~= 0 or y - y ~= 0 then
		error(`space: ({x}, {y}) is not a place`, 2)
	end
	local offset = offsets[entity] or missing(entity)
	buffer.writef64(rows, offset + X, x)
	buffer.writef64(rows, offset + Y, y)
	stale = true
end

function space.set(entity: Entity, field: types.Field, value: number)
	if not live.writable then
		live.refuse("space.set")
	end
	local offset = offsets[entity] or missing(entity)
	if MASKS[field] then
		buffer.writeu32(rows, offset + MASKS[field], value)
	elseif LENGTHS[field] and value >= 0 then
		buffer.writef64(rows, offset + LENGTHS[field], value)
		stale = stale or field == "radius"
	elseif field == "team" and value >= 0 and value <= 7 then
		buffer.writeu8(rows, offset + TEAM, value)
		stale = true
	elseif FIELDS[field] then
		error(`space: {value} cannot be a body's {field}; lengths start at 0, and teams run from 0 to 7`, 2)
	else
		error(registry.unknown("body field", field, FIELDS), 2)
	end
end

function space.get(entity: Entity, field: types.Field): number
	local offset = offsets[entity] or missing(entity)
	if LENGTHS[field] then
		return buffer.readf64(rows, offset + LENGTHS[field])
	elseif MASKS[field] then
		return buffer.readu32(rows, offset + MASKS[field])
	end
	return if field == "team"
		then buffer.readu8(rows, offset + TEAM)
		else error(registry.unknown("body field", field, FIELDS), 2)
end

function space.remove(entity: Entity)
	if not live.writable then
		live.refuse("space.remove")
	elseif offsets[entity] then
		bodies.remove(store, entity)
		stale = true
	end
end

function space.add(entity: Entity, body: types.Body)
	space.remove(entity)
	if not live.state.entities[entity] then
		error(`space.add: there is no entity {entity}`, 2)
	end
	bodies.insert(store, entity)
	rows = store.rows
	space.place(entity, body.x, body.y)
	for field, default in FIELDS :: { [any]: number } do
		space.set(entity, field, (body :: any)[field] or default)
	end
end

function space.has(entity: Entity): boolean
	return offsets[entity] ~= nil
end

function space.position(entity: Entity): (number, number)
	local offset = offsets[entity] or missing(entity)
	return buffer.readf64(rows, offset + X), buffer.readf64(rows, offset + Y)
end

function space.set_sprite(entity: Entity, art: string)
	if not live.writable then
		live.refuse("space.set_sprite")
	end
	registry.expect(art, "string", "a sprite's art")
	local offset, names = offsets[entity] or missing(entity), live.state.sprites
	local number = table.find(names, art) or #names + 1
	if number > 0xffff then
		error("space.set_sprite: a run can name at most 65,535 different sprites", 2)
	end
	names[number] = art
	buffer.writeu16(rows, offset + SPRITE, number)
end

local function steer(offset: number, dx: number, dy: number)
	buffer.writef64(rows, offset + STEP_X, buffer.readf64(rows, offset + STEP_X) + dx)
	buffer.writef64(rows, offset + STEP_Y, buffer.readf64(rows, offset + STEP_Y) + dy)
end

function space.steer(entity: Entity, dx: number, dy: number)
	if not live.writable then
		live.refuse("space.steer")
	end
	steer(offsets[entity] or missing(entity), dx, dy)
end

function space.separate(how: types.Separation)
	local count, rebuild = begin("space.separate")
	local pushers, pushed, strength = how.pushers or ALL, how.pushed or ALL, how.strength or 1
	kernels.separate(
		count,
		rebuild,
		how.spacing,
		pushers,
		pushed,
		how.falloff == true,
		strength,
		how.limit or math.huge
	)
	stale = false
end

function space.move(bounds: types.Area?)
	local count = begin("space.move")
	stale = true
	if bounds then
		kernels.move(count, bounds.left, bounds.top, bounds.right, bounds.bottom)
	else
		kernels.move(count, -math.huge, -math.huge, math.huge, math.huge)
	end
end

function space.look(look: types.Look?)
	local count, rebuild = begin("space.look")
	local zones: { number } = {}
	for _, zone in look and look.zones or {} do
		local area, at = zone.area, #zones
		zones[at + 1], zones[at + 2], zones[at + 3] = zone.team, area.left, area.top
		zones[at + 4], zones[at + 5] = area.right, area.bottom
	end
	kernels.look(count, rebuild, zones, look and look.hidden or 0, look and look.known or 0)
	stale = false
end

function space.is_seen(entity: Entity, team: number): boolean
	local offset = offsets[entity] or missing(entity)
	return buffer.readu8(rows, offset + TEAM) == team
		or bit32.btest(buffer.readu8(rows, offset + SEEN), bit32.lshift(1, team))
end

function space.in_sight(team: number, x: number, y: number): boolean
	return kernels.in_sight(store.count, team, x, y)
end

function space.sense(options: { edge: boolean?, seen: boolean? }?)
	local count, rebuild = begin("space.sense")
	kernels.sense(count, rebuild, options ~= nil and options.edge == true, options ~= nil and options.seen == true)
	stale = false
end

function space.sensed(entity: Entity): (Entity?, number, number, number)
	local offset = offsets[entity] or missing(entity)
	local target = buffer.readu32(rows, offset + TARGET)
	return if target ~= 0 then target else nil,
		buffer.readf64(rows, offset + DISTANCE),
		buffer.readf64(rows, offset + TOWARD_X),
		buffer.readf64(rows, offset + TOWARD_Y)
end

function space.decide(decide: (Entity, Entity?, number, number, number) -> (number, number))
	begin("space.decide")
	deciding = true
	local newest, offset, last = live.state.next_entity - 1, 0, 0
	-- The decision may add and remove bodies, so the end and the row are found afresh each time.
	while offset < store.count * STRIDE do
		local current: buffer = rows
		local entity = buffer.readu32(current, offset + ID)
		if entity > last and entity <= newest then
			local target = buffer.readu32(current, offset + TARGET)
			local dx, dy = decide(
				entity,
				if target ~= 0 then target else nil,
				buffer.readf64(current, offset + DISTANCE),
				buffer.readf64(current, offset + TOWARD_X),
				buffer.readf64(current, offset + TOWARD_Y)
			)
			local now: number? = if buffer.readu32(rows, offset + ID) == entity then offset else offsets[entity]
			if now and dx then
				steer(now, dx, dy)
			end
			last = entity
		end
		offset += STRIDE
	end
	deciding = false
end

local function query(
	kernel: (number, boolean, ...any) -> ...any,
	x: number,
	y: number,
	radius: number,
	filter: types.Filter
): ...any
	local teams = if filter.team then bit32.lshift(1, filter.team) else 0xff
	if filter.not_team then
		teams = bit32.band(teams, bit32.bnot(bit32.lshift(1, filter.not_team)))
	end
	local found, distance =
		kernel(store.count, stale, x, y, radius, teams, filter.layers or ALL, filter.seen_by or -1, filter.edge == true)
	stale = false
	return found, distance
end

function space.within(x: number, y: number, radius: number, filter: types.Filter?): { Entity }
	return (query(kernels.within, x, y, radius, filter or NO_FILTER))
end

function space.nearest(x: number, y: number, radius: number, filter: types.Filter?): (Entity?, number)
	return query(kernels.nearest, x, y, radius, filter or NO_FILTER)
end

table.insert(live.on_attach, follow)
table.insert(live.on_despawn, space.remove)
follow(live.instance)

return table.freeze(space) :: types.Module
