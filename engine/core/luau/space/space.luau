--!strict
--!native
-- `@engine/space`: reads and writes one body in Luau, and hands work on all of them to the kernels in `space/`.
local bodies = require("./bodies")
local live = require("../base/live")
local native = require("../base/native")
local registry = require("../base/registry")
local types = require("@engine/space")

type Entity = number

-- Offsets within a row; see `Body` in `space/body.rs`.
local X, Y, STEP_X, STEP_Y, DISTANCE, TOWARD_X, TOWARD_Y, RADIUS = 0, 8, 16, 24, 32, 40, 48, 56
local ID, TARGET, TEAM, SEEN, SPRITE, STRIDE = 88, 92, 104, 105, 106, 112
local LENGTHS: { [string]: number } = { radius = RADIUS, range = 64, sight = 72, detect = 80 }
local MASKS: { [string]: number } = { layers = 96, seeks = 100 }
local FIELDS: { [string]: number } =
	{ radius = 0, range = 0, sight = 0, detect = 0, layers = 1, seeks = 0xffffffff, team = 0 }
local HINTS = 4096
local ALL = 0xffffffff
-- A query reads an altered body's own row, so only a sweep needs to hear of that.
local UNCHANGED, ALTERED, MOVED = 0, 1, 2
local NO_FILTER: types.Filter = {}
local NO_ZONES: { { team: number, area: types.Area } } = {}

local kernels = native.space
local store = bodies.of(live.instance)
local rows: buffer, offsets = store.rows, store.offsets
-- What the native index has yet to take in. A kernel that fails may not have done so.
local change = MOVED
local additions = 0
local hints = buffer.create(HINTS * 4)
-- Scratch for `look`.
local zones: { number } = {}

local space = {}

local function follow(instance: live.Instance)
	store = bodies.of(instance)
	rows, offsets, change = store.rows, store.offsets, MOVED
	kernels.bind(rows)
end

local function look_up(entity: Entity, hint: number): number
	local offset = offsets[entity] or error(`space: the entity {entity} has no body; give it one with space.add`, 0)
	buffer.writeu32(hints, hint, offset)
	return offset
end

--- The offset of an entity's row. A table with sparse keys is slow to read, so the last answer is tried first.
local function row_of(entity: Entity): number
	local hint = bit32.band(entity or 0, HINTS - 1) * 4
	local offset = buffer.readu32(hints, hint)
	local is_right = offset < buffer.len(rows) and buffer.readu32(rows, offset + ID) == entity and entity ~= 0
	return if is_right then offset else look_up(entity, hint)
end

--- Closes the gaps between rows, once there are enough to be worth it.
local function tidy()
	if store.gaps * 4 > store.count and not store.deciding then
		bodies.close_gaps(store)
		change = MOVED
	end
end

--- Readies a bulk call, and returns its first two arguments.
local function begin(what: string): (number, number)
	if not live.writable then
		live.refuse(what)
	end
	tidy()
	bodies.sort(store)
	return store.count, change
end

function space.place(entity: Entity, x: number, y: number)
	if not live.writable then
		live.refuse("space.place")
	elseif x - x ~= 0 or y - y ~= 0 then
		error(`space: ({x}, {y}) is not a place`, 2)
	end
	local offset = row_of(entity)
	buffer.writef64(rows, offset + X, x)
	buffer.writef64(rows, offset + Y, y)
	change = MOVED
end

function space.set(entity: Entity, field: types.Field, value: number)
	if not live.writable then
		live.refuse("space.set")
	end
	local offset = row_of(entity)
	if MASKS[field] then
		buffer.writeu32(rows, offset + MASKS[field], value)
		change = math.max(change, ALTERED)
	elseif LENGTHS[field] and value >= 0 then
		buffer.writef64(rows, offset + LENGTHS[field], value)
		change = if field == "radius" then MOVED else math.max(change, ALTERED)
	elseif field == "team" and value >= 0 and value <= 7 then
		buffer.writeu8(rows, offset + TEAM, value)
		change = MOVED
	elseif FIELDS[field] then
		error(`space: {value} cannot be a body's {field}; lengths start at 0, and teams run from 0 to 7`, 2)
	else
		error(registry.unknown("body field", field, FIELDS), 2)
	end
end

function space.get(entity: Entity, field: types.Field): number
	local offset = row_of(entity)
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
		change = MOVED
	end
end

function space.add(entity: Entity, body: types.Body)
	if not live.writable then
		live.refuse("space.add")
	elseif not live.state.entities[entity] then
		error(`space.add: there is no entity {entity}`, 2)
	end
	tidy()
	bodies.insert(store, entity)
	rows = store.rows
	additions += 1
	space.place(entity, body.x, body.y)
	for field, default in FIELDS :: { [any]: number } do
		space.set(entity, field, (body :: any)[field] or default)
	end
end

function space.has(entity: Entity): boolean
	return offsets[entity] ~= nil
end

function space.position(entity: Entity): (number, number)
	local offset = row_of(entity)
	return buffer.readf64(rows, offset + X), buffer.readf64(rows, offset + Y)
end

function space.circle(entity: Entity): (number?, number, number)
	local offset = offsets[entity]
	if not offset then
		return nil, 0, 0
	end
	return buffer.readf64(rows, offset + X), buffer.readf64(rows, offset + Y), buffer.readf64(rows, offset + RADIUS)
end

--- The place of each name in the world's list of sprites.
local function sprite_numbers(): { [string]: number }
	local derived = live.instance.derived
	if not derived[space] then
		derived[space] = {}
		for number, name in live.state.sprites do
			derived[space][name] = number
		end
	end
	return derived[space]
end

function space.set_sprite(entity: Entity, art: string)
	if not live.writable then
		live.refuse("space.set_sprite")
	end
	registry.expect(art, "string", "a sprite's art")
	local offset, names = row_of(entity), live.state.sprites
	local numbers = sprite_numbers()
	local number = numbers[art] or #names + 1
	if number > 0xffff then
		error("space.set_sprite: a run can name at most 65,535 different sprites", 2)
	end
	names[number], numbers[art] = art, number
	buffer.writeu16(rows, offset + SPRITE, number)
end

local function steer(current: buffer, offset: number, dx: number, dy: number)
	local x, y = buffer.readf64(current, offset + STEP_X) + dx, buffer.readf64(current, offset + STEP_Y) + dy
	buffer.writef64(current, offset + STEP_X, x)
	buffer.writef64(current, offset + STEP_Y, y)
end

function space.steer(entity: Entity, dx: number, dy: number)
	if not live.writable then
		live.refuse("space.steer")
	end
	steer(rows, row_of(entity), dx, dy)
end

function space.separate(how: types.Separation)
	local count, pending = begin("space.separate")
	local pushers, pushed, strength = how.pushers or ALL, how.pushed or ALL, how.strength or 1
	kernels.separate(
		count,
		pending,
		how.spacing,
		pushers,
		pushed,
		how.falloff == true,
		strength,
		how.limit or math.huge
	)
	change = UNCHANGED
end

function space.move(bounds: types.Area?)
	local count = begin("space.move")
	change = MOVED
	if bounds then
		kernels.move(count, bounds.left, bounds.top, bounds.right, bounds.bottom)
	else
		kernels.move(count, -math.huge, -math.huge, math.huge, math.huge)
	end
end

function space.look(look: types.Look?)
	local count, pending = begin("space.look")
	local at = 0
	for _, zone in look and look.zones or NO_ZONES do
		local area = zone.area
		zones[at + 1], zones[at + 2], zones[at + 3] = zone.team, area.left, area.top
		zones[at + 4], zones[at + 5] = area.right, area.bottom
		at += 5
	end
	kernels.look(count, pending, look and look.hidden or 0, look and look.known or 0, unpack(zones, 1, at))
	change = UNCHANGED
end

function space.is_seen(entity: Entity, team: number): boolean
	local offset = row_of(entity)
	return buffer.readu8(rows, offset + TEAM) == team
		or bit32.btest(buffer.readu8(rows, offset + SEEN), bit32.lshift(1, team))
end

function space.in_sight(team: number, x: number, y: number): boolean
	return kernels.in_sight(store.count, team, x, y)
end

function space.sense(options: { edge: boolean?, seen: boolean? }?)
	local count, pending = begin("space.sense")
	kernels.sense(count, pending, options ~= nil and options.edge == true, options ~= nil and options.seen == true)
	change = UNCHANGED
end

function space.sensed(entity: Entity): (Entity?, number, number, number)
	local offset = row_of(entity)
	local target = buffer.readu32(rows, offset + TARGET)
	return if target ~= 0 then target else nil,
		buffer.readf64(rows, offset + DISTANCE),
		buffer.readf64(rows, offset + TOWARD_X),
		buffer.readf64(rows, offset + TOWARD_Y)
end

function space.decide(decide: types.Decision)
	begin("space.decide")
	store.deciding = true
	local newest: number, offset, last = live.state.next_entity - 1, 0, 0
	local current: buffer, size: number, known: number = rows, store.count * STRIDE, additions
	while offset < size do
		local entity = buffer.readu32(current, offset + ID)
		if entity > last and entity <= newest then
			local target = buffer.readu32(current, offset + TARGET)
			local dx, dy = decide(
				entity,
				if target ~= 0 then target else nil,
				buffer.readf64(current, offset + DISTANCE),
				buffer.readf64(current, offset + TOWARD_X),
				buffer.readf64(current, offset + TOWARD_Y),
				buffer.readf64(current, offset + X),
				buffer.readf64(current, offset + Y)
			)
			-- A decision may add and remove bodies, and its own row may then have moved or gone.
			if known ~= additions then
				bodies.sort(store)
				current, size, known = rows, store.count * STRIDE, additions
			end
			if dx and buffer.readu32(current, offset + ID) == entity then
				steer(current, offset, dx, dy)
			elseif dx and offsets[entity] then
				steer(current, offsets[entity], dx, dy)
			end
			last = entity
		end
		offset += STRIDE
	end
	store.deciding = false
end

local function query(
	kernel: (number, number, ...any) -> ...any,
	x: number,
	y: number,
	radius: number,
	filter: types.Filter
): ...any
	if store.unsorted > 0 then
		bodies.sort(store)
	end
	local teams = if filter.team then bit32.lshift(1, filter.team) else 0xff
	if filter.not_team then
		teams = bit32.band(teams, bit32.bnot(bit32.lshift(1, filter.not_team)))
	end
	local moved, edge = if change == MOVED then MOVED else UNCHANGED, filter.edge == true
	local found, distance =
		kernel(store.count, moved, x, y, radius, teams, filter.layers or ALL, filter.seen_by or -1, edge)
	change -= moved
	return found, distance
end

function space.within(x: number, y: number, radius: number, filter: types.Filter?): { Entity }
	return (query(kernels.within, x, y, radius, filter or NO_FILTER))
end

function space.nearest(x: number, y: number, radius: number, filter: types.Filter?): (Entity?, number)
	return query(kernels.nearest, x, y, radius, filter or NO_FILTER)
end

table.insert(live.on_show, follow)
table.insert(live.on_despawn, space.remove)
follow(live.instance)

return table.freeze(space) :: types.Module
