--!strict
--!native
-- The storage of bodies: one row each in a buffer, by rising id. A removed body leaves a row of zeros until enough
-- gather. The layout is `Body` in `space/body.rs`.
local live = require("../base/live")
local native = require("../base/native")

--- `offsets` gives each entity's row in bytes. The last `unsorted` rows were added out of order, and wait for `sort`.
export type Store = {
	rows: buffer,
	count: number,
	gaps: number,
	last: number,
	offsets: { [number]: number },
	unsorted: number,
	--- Whether `space.decide` is walking the rows, which must then keep their gaps.
	deciding: boolean,
}

local STRIDE, ID = 112, 88

local bodies = { STRIDE = STRIDE }

--- Merges the rows that were added out of order into the rest. An older row only ever moves towards the end.
function bodies.sort(store: Store)
	if store.unsorted == 0 then
		return
	end
	local rows, offsets, start = store.rows, store.offsets, (store.count - store.unsorted) * STRIDE
	local added, ids = buffer.create(store.unsorted * STRIDE), {}
	buffer.copy(added, 0, rows, start, store.unsorted * STRIDE)
	for offset = 0, (store.unsorted - 1) * STRIDE, STRIDE do
		local entity = buffer.readu32(added, offset + ID)
		if entity ~= 0 then
			table.insert(ids, entity)
		end
	end
	table.sort(ids)
	buffer.fill(rows, start, 0, store.unsorted * STRIDE)
	local from, to = start - STRIDE, start + (#ids - 1) * STRIDE
	for index = #ids, 1, -1 do
		local entity = ids[index]
		while from >= 0 do
			local older = buffer.readu32(rows, from + ID)
			if older ~= 0 and older < entity then
				break
			elseif older ~= 0 then
				offsets[older] = to
			end
			buffer.copy(rows, to, rows, from, STRIDE)
			from, to = from - STRIDE, to - STRIDE
		end
		buffer.copy(rows, to, added, offsets[entity] - start, STRIDE)
		offsets[entity] = to
		to -= STRIDE
	end
	local dropped = store.unsorted - #ids
	store.count, store.gaps, store.unsorted = store.count - dropped, store.gaps - dropped, 0
end

--- The rows without gaps or spare room, as they are hashed and saved.
function bodies.packed(store: Store): buffer
	bodies.sort(store)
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
		local count = buffer.len(rows) // STRIDE
		local store: Store =
			{ rows = rows, count = count, gaps = 0, last = 0, offsets = {}, unsorted = 0, deciding = false }
		index(store)
		instance.derived[bodies] = store
	end
	return instance.derived[bodies]
end

function bodies.close_gaps(store: Store)
	bodies.sort(store)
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

--- Makes a row of zeros for an entity, in place of any that it has. `store.rows` may be replaced.
function bodies.insert(store: Store, entity: number)
	local offset = store.offsets[entity]
	if not offset then
		offset = store.count * STRIDE
		if offset + STRIDE > buffer.len(store.rows) then
			local grown = buffer.create(offset * 2 + STRIDE * 16)
			buffer.copy(grown, 0, store.rows, 0, offset)
			store.rows = grown
			native.space.bind(grown)
		end
		if store.unsorted > 0 or entity <= store.last then
			store.unsorted += 1
		end
		store.offsets[entity], store.last, store.count = offset, math.max(store.last, entity), store.count + 1
	end
	buffer.fill(store.rows, offset, 0, STRIDE)
	buffer.writeu32(store.rows, offset + ID, entity)
end

function bodies.remove(store: Store, entity: number)
	buffer.fill(store.rows, store.offsets[entity], 0, STRIDE)
	store.offsets[entity] = nil
	store.gaps += 1
end

return bodies
