--!strict
--!native
local data = require("./data")
local live = require("./live")
local native = require("./native")
local registry = require("./registry")
local shapes = require("./shapes")
local types = require("@engine/world")

type Entity = types.Entity

--- `ids` rises and may hold ids whose rows are gone. It only ever grows at its end; any other change replaces it, so
--- a running query keeps its place.
type Order = { ids: { Entity }, count: number }
type Store = { name: string, rows: { [Entity]: any }, order: Order, defaults: shapes.Fields }

local MAX_ENTITIES = 1_000_000

local world = {}

local stores: { Store } = {}
local population = { count = 0 }

local function attach_store(store: Store, instance: live.Instance)
	local rows = instance.state.components[store.name] or {}
	instance.state.components[store.name] = rows
	if not instance.derived[store] then
		local ids = {}
		for entity in rows do
			table.insert(ids, entity)
		end
		table.sort(ids)
		instance.derived[store] = { ids = ids, count = #ids }
	end
	store.rows, store.order = rows, instance.derived[store]
end

table.insert(live.on_attach, function(instance: live.Instance)
	for _, store in stores do
		attach_store(store, instance)
	end
	if not instance.derived[world] then
		local count = 0
		for _ in instance.state.entities do
			count += 1
		end
		instance.derived[world] = { count = count }
	end
	population = instance.derived[world]
end)

local function enlist(order: Order, entity: Entity)
	local ids = order.ids
	order.count += 1
	local low, high = 1, #ids
	if high == 0 or ids[high] < entity then
		table.insert(ids, entity)
		return
	end
	while low < high do
		local middle = (low + high) // 2
		if ids[middle] < entity then
			low = middle + 1
		else
			high = middle
		end
	end
	if ids[low] ~= entity then
		order.ids = table.clone(ids)
		table.insert(order.ids, low, entity)
	end
end

local function living(store: Store): { Entity }
	local rows, ids: { Entity } = store.rows, {}
	for _, entity in store.order.ids do
		if rows[entity] ~= nil then
			table.insert(ids, entity)
		end
	end
	return ids
end

local function drop(store: Store, entity: Entity)
	local order = store.order
	store.rows[entity] = nil
	order.count -= 1
	if #order.ids > order.count * 1.5 + 8 then
		order.ids = living(store)
	end
end

function world.component(name: string, defaults: shapes.Fields): Store
	registry.declare("component", name)
	registry.expect(defaults, "table", "a component's defaults")
	local store: Store = { name = name, rows = {}, order = { ids = {}, count = 0 }, defaults = data.copy(defaults) }
	shapes.components[name] = store.defaults
	table.insert(stores, store)
	return store
end

function world.resource(name: string, defaults: shapes.Fields): () -> any
	registry.declare("resource", name)
	registry.expect(defaults, "table", "a resource's defaults")
	shapes.resources[name] = data.copy(defaults)
	return function(): any
		return live.state.resources[name] or live.refuse(`reading the resource "{name}"`)
	end
end

function world.cache<T>(build: () -> T): types.Cache<T>
	-- A table looked up by a table is slow, so the last answer is kept at hand.
	local key, owner: live.Instance?, value: any = {}, nil, nil
	return {
		get = function(): T
			if owner ~= live.instance then
				local instance = live.instance
				if instance.derived[key] == nil then
					instance.derived[key] = build()
				end
				owner, value = instance, instance.derived[key]
			end
			return value
		end,
		clear = function()
			owner, value, live.instance.derived[key] = nil, nil, nil
		end,
	}
end

function world.spawn(): Entity
	if not live.writable then
		live.refuse("world.spawn")
	elseif population.count >= MAX_ENTITIES then
		native.pass_limit("the world holds 1,000,000 entities, which is the limit; despawn some")
	end
	local state = live.state
	local entity = state.next_entity
	state.next_entity += 1
	state.entities[entity] = true
	population.count += 1
	return entity
end

function world.despawn(entity: Entity)
	if not live.writable then
		live.refuse("world.despawn")
	elseif not live.state.entities[entity] then
		return
	end
	live.state.entities[entity] = nil
	population.count -= 1
	for _, store in stores do
		if store.rows[entity] ~= nil then
			drop(store, entity)
		end
	end
	for _, hook in live.on_despawn do
		hook(entity)
	end
end

function world.alive(entity: Entity): boolean
	return live.state.entities[entity] == true
end

function world.set(entity: Entity, store: Store, fields: shapes.Fields?): any
	if not live.writable then
		live.refuse("world.set")
	elseif not live.state.entities[entity] then
		error(`world.set: there is no entity {entity} to give a {store.name}`, 2)
	end
	local row: shapes.Fields = if not fields then {} elseif table.isfrozen(fields) then data.copy(fields) else fields
	local mismatch = shapes.fill(row, store.defaults)
	if mismatch then
		error(`world.set: in {store.name}, {mismatch}`, 2)
	end
	if store.rows[entity] == nil then
		enlist(store.order, entity)
	end
	store.rows[entity] = row
	return row
end

function world.get(entity: Entity, store: Store): any
	return store.rows[entity]
end

function world.need(entity: Entity, store: Store): any
	return store.rows[entity] or error(`world.need: the entity {entity} has no {store.name}`, 2)
end

function world.remove(entity: Entity, store: Store)
	if not live.writable then
		live.refuse("world.remove")
	elseif store.rows[entity] ~= nil then
		drop(store, entity)
	end
end

function world.count(store: Store): number
	return store.order.count
end

world.ids = living

function world.query(store: Store): () -> (Entity?, any)
	local order, rows = store.order, store.rows
	local ids, newest = order.ids, live.state.next_entity - 1
	local index, last = 0, 0
	return function(): (Entity?, any)
		-- What is visited must not depend on which dead ids the list happened to hold, so follow its replacement.
		if ids ~= order.ids then
			ids, index = order.ids, 0
			while ids[index + 1] and ids[index + 1] <= last do
				index += 1
			end
		end
		while true do
			local entity = ids[index + 1]
			if not entity or entity > newest then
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

function world.join(first: Store, second: Store): () -> (Entity?, any, any)
	local step, others = world.query(first), second.rows
	return function(): (Entity?, any, any)
		local entity, row = step()
		while entity and others[entity] == nil do
			entity, row = step()
		end
		return entity, row, entity and others[entity]
	end
end

function world.tick(): number
	return live.state.tick
end

function world.seed(): number
	if live.instance == live.void then
		live.refuse("world.seed")
	end
	return live.state.seed
end

function world.checkpoint(name: string)
	if not live.writable then
		live.refuse("world.checkpoint")
	end
	registry.expect(name, "string", "a checkpoint's name")
	live.checkpoint_wanted = name
end

function world.has_checkpoint(name: string): boolean
	return live.state.checkpoints[name] ~= nil
end

function world.rewind(name: string)
	if not live.writable then
		live.refuse("world.rewind")
	elseif not live.state.checkpoints[name] then
		error(registry.unknown("checkpoint", name, live.state.checkpoints), 2)
	end
	live.rewind_wanted = name
end

return (table.freeze(world) :: any) :: types.Module
