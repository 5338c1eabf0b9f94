--!strict
--!native
-- The entities that have one component, by rising id. The ids lie in short sorted blocks, so adding one anywhere moves
-- only its own block. A removed entity's id stays until enough gather; its missing row tells it apart.

type Entity = number
type Rows = { [Entity]: any }

--- `count` is the living entities and `listed` all the ids. `version` rises whenever an id moves, which tells a
--- running query to find its place again.
export type Order = { blocks: { { Entity } }, count: number, listed: number, version: number }

local BLOCK = 256

local order = {}

local function fill(own: Order, ids: { Entity })
	local blocks = {}
	for first = 1, math.max(#ids, 1), BLOCK do
		local last = math.min(first + BLOCK - 1, #ids)
		table.insert(blocks, table.move(ids, first, last, 1, table.create(last - first + 1, 0)))
	end
	own.blocks, own.count, own.listed = blocks, #ids, #ids
	own.version += 1
end

function order.of(rows: Rows): Order
	local ids = {}
	for entity in rows do
		table.insert(ids, entity)
	end
	table.sort(ids)
	local own: Order = { blocks = {}, count = 0, listed = 0, version = 0 }
	fill(own, ids)
	return own
end

--- The block in which an id belongs, and how many of that block's ids are no greater than it.
local function locate(blocks: { { Entity } }, entity: Entity): (number, number)
	local low, high = 1, #blocks
	while low < high do
		local middle = (low + high + 1) // 2
		if blocks[middle][1] <= entity then
			low = middle
		else
			high = middle - 1
		end
	end
	local ids = blocks[low]
	local before, limit = 0, #ids
	while before < limit do
		local middle = (before + limit + 1) // 2
		if ids[middle] <= entity then
			before = middle
		else
			limit = middle - 1
		end
	end
	return low, before
end

--- Notes that an entity has gained the component.
function order.add(own: Order, entity: Entity)
	local blocks = own.blocks
	local ids = blocks[#blocks]
	own.count += 1
	if (ids[#ids] or 0) < entity then
		own.listed += 1
		if #ids < BLOCK then
			table.insert(ids, entity)
		else
			table.insert(blocks, { entity })
		end
		return
	end
	local block, before = locate(blocks, entity)
	ids = blocks[block]
	if ids[before] == entity then
		return
	end
	table.insert(ids, before + 1, entity)
	own.listed += 1
	own.version += 1
	if #ids >= 2 * BLOCK then
		blocks[block] = table.move(ids, 1, BLOCK, 1, table.create(BLOCK, 0))
		table.insert(blocks, block + 1, table.move(ids, BLOCK + 1, #ids, 1, table.create(BLOCK, 0)))
	end
end

--- A new list of the entities that have a row.
function order.living(own: Order, rows: Rows): { Entity }
	local living: { Entity } = {}
	for _, ids in own.blocks do
		for _, entity in ids do
			if rows[entity] ~= nil then
				table.insert(living, entity)
			end
		end
	end
	return living
end

--- Notes that an entity's row has been taken out of `rows`.
function order.note_removal(own: Order, rows: Rows)
	own.count -= 1
	if own.listed > own.count * 1.5 + 8 then
		fill(own, order.living(own, rows))
	end
end

--- Iterates the rows by rising id, up to `newest`. Rows may come and go meanwhile.
function order.walk(own: Order, rows: Rows, newest: Entity): () -> (Entity?, any)
	local version, last = own.version, 0
	local block: number, index: number = 1, 0
	local ids = own.blocks[1]
	return function(): (Entity?, any)
		if version ~= own.version then
			version = own.version
			block, index = locate(own.blocks, last)
			ids = own.blocks[block]
		end
		while true do
			local entity = ids[index + 1]
			if not entity then
				local following = own.blocks[block + 1]
				if not following then
					return nil, nil
				end
				ids, block, index = following, block + 1, 0
				continue
			elseif entity > newest then
				return nil, nil
			end
			index += 1
			local row = rows[entity]
			if row ~= nil then
				last = entity
				return entity, row
			end
		end
	end
end

return order
