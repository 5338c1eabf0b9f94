--!strict
-- The storage of bodies: one row each in a buffer, by rising id. A removed body leaves a row of zeros until enough
-- gather. The layout is `Body` in `space/body.rs`.
local live = require("./live")
local native = require("./native")

--- `offsets` gives each entity's row in bytes.
export type Store = { rows: buffer, count: number, gaps: number, last: number, offsets: { [number]: number } }

local STRIDE, ID = 112, 88

local bodies = { STRIDE = STRIDE }

--- The rows without gaps or spare room, as they are hashed and saved.
function bodies.packed(store: Store): buffer
	local packed, size = buffer.create((store.count - store.gaps) * STRIDE), 0
	for offset = 0, (store.count - 1) * STRIDE, STRIDE do
		if buffer.readu32(store.rows, offset + ID) ~= 0 then
			buffer.copy(packed, size, store.rows, offset, STRIDE)
			size += STRIDE
		end
	end
	return packed
end

local function index(store: Store)
	store.gaps, store.last = 0, 0
	for offset = 0, (store.count - 1) * STRIDE, STRIDE do
		local entity = buffer.readu32(store.rows, offset + ID)
		if entity == 0 then
			store.gaps += 1
		else
			store.offsets[entity], store.last = offset, entity
		end
	end
end

function bodies.of(instance: live.Instance): Store
	if not instance.derived[bodies] then
		local rows = instance.state.bodies
		local store = { rows = rows, count = buffer.len(rows) // STRIDE, gaps = 0, last = 0, offsets = {} }
		index(store)
		instance.derived[bodies] = store
	end
	return instance.derived[bodies]
end

function bodies.close_gaps(store: Store)
	local rows, size = store.rows, 0
	for offset = 0, (store.count - 1) * STRIDE, STRIDE do
		local entity = buffer.readu32(rows, offset + ID)
		if entity ~= 0 then
			buffer.copy(rows, size, rows, offset, STRIDE)
			store.offsets[entity] = size
			size += STRIDE
		end
	end
	buffer.fill(rows, size, 0, store.count * STRIDE - size)
	store.count, store.gaps = size // STRIDE, 0
end

--- Makes a row of zeros for an entity, in id order, and returns its offset. `store.rows` may be replaced.
function bodies.insert(store: Store, entity: number): number
	local size = store.count * STRIDE
	if size + STRIDE > buffer.len(store.rows) then
		local grown = buffer.create(size * 2 + STRIDE * 16)
		buffer.copy(grown, 0, store.rows, 0, size)
		store.rows = grown
		native.space.bind(grown)
	end
	local rows, offset = store.rows, size
	while entity < store.last and offset > 0 do
		local previous = buffer.readu32(rows, offset - STRIDE + ID)
		if previous ~= 0 and previous < entity then
			break
		end
		offset -= STRIDE
	end
	buffer.copy(rows, offset + STRIDE, rows, offset, size - offset)
	buffer.fill(rows, offset, 0, STRIDE)
	buffer.writeu32(rows, offset + ID, entity)
	store.count += 1
	if offset < size then
		index(store)
	else
		store.offsets[entity], store.last = offset, entity
	end
	return offset
end

function bodies.remove(store: Store, entity: number)
	buffer.fill(store.rows, store.offsets[entity], 0, STRIDE)
	store.offsets[entity] = nil
	store.gaps += 1
end

return bodies
