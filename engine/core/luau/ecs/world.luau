--!strict
--!native
-- `@engine/world`: entities, components and resources. A component is a table of rows by entity, with an order.
local content = require("@engine/content")
local data = require("../base/data")
local live = require("../base/live")
local native = require("../base/native")
local order = require("./order")
local references = require("./references")
local registry = require("../base/registry")
local shapes = require("./shapes")
local types = require("@engine/world")

type Entity = types.Entity

type Store = { name: string, rows: { [Entity]: any }, order: order.Order, defaults: shapes.Fields }

local MAX_ENTITIES = 1_000_000

local world = {}

local stores: { Store } = {}
local population = { count = 0 }

local function attach_store(store: Store, instance: live.Instance)
	local components = instance.state.components
	if not components[store.name] then
		components[store.name] = {}
	end
	local rows = components[store.name]
	instance.derived[store] = instance.derived[store] or order.of(rows)
	store.rows, store.order = rows, instance.derived[store]
end

table.insert(live.on_show, function(instance: live.Instance)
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

local function drop(store: Store, entity: Entity)
	store.rows[entity] = nil
	order.note_removal(store.order, store.rows)
end

function world.component(name: string, defaults: shapes.Fields, refers_to: content.References?): Store
	registry.declare("component", name)
	registry.expect(defaults, "table", "a component's defaults")
	local store: Store = { name = name, rows = {}, order = order.of({}), defaults = data.copy(defaults) }
	references.check_spelling(refers_to, defaults :: any)
	shapes.components[name] = { defaults = store.defaults, references = references.declare(refers_to) }
	native.engine_owned[store] = true
	table.insert(stores, store)
	return store
end

function world.resource(name: string, defaults: shapes.Fields, refers_to: content.References?): () -> any
	registry.declare("resource", name)
	registry.expect(defaults, "table", "a resource's defaults")
	references.check_spelling(refers_to, defaults :: any)
	shapes.resources[name] = { defaults = data.copy(defaults), references = references.declare(refers_to) }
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
		native.exceed_limit("the world holds 1,000,000 entities, which is the limit; despawn some")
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
		order.add(store.order, entity)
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

function world.ids(store: Store): { Entity }
	return order.living(store.order, store.rows)
end

function world.query(store: Store): () -> (Entity?, any)
	return order.walk(store.order, store.rows, live.state.next_entity - 1)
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
