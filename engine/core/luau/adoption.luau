--!strict
-- Moves stored state under the rules now loaded: renames, then migrations, then defaults.
local data = require("./data")
local declared = require("./declared")
local live = require("./live")
local native = require("./native")
local shapes = require("./shapes")

--- `losses` names what the rules no longer declare and was dropped; `faults` names what cannot be carried over.
export type Findings = { losses: { string }, faults: { string } }

local adoption = {}

local function renamed(value: any): any
	if type(value) == "string" then
		-- A chain of renames is followed; the bound stops one that loops.
		for _ = 1, 16 do
			value = declared.renames[value] or value
		end
	elseif type(value) == "table" then
		local copy = {}
		for key, item in value do
			copy[renamed(key)] = renamed(item)
		end
		return copy
	end
	return value
end

--- Renames within a record, whose own keys are field names and not ids.
local function rename_fields(record: shapes.Fields)
	if next(declared.renames) then
		for field, value in record do
			record[field] = renamed(value)
		end
	end
end

local function migrate(migrations: { declared.Migration }, done: { [string]: boolean }, stored: any)
	for _, migration in migrations do
		if not done[migration.name] then
			migration.migrate(stored)
			done[migration.name] = true
		end
	end
end

local function fill(record: shapes.Fields, defaults: shapes.Fields, owner: string, findings: Findings)
	local mismatch = shapes.fill(record, defaults)
	local fault = mismatch and `in {owner}, {mismatch}; declare a migration that converts it`
	if fault and not table.find(findings.faults, fault) then
		table.insert(findings.faults, fault)
	end
end

local function adopt_components(state: live.State, findings: Findings)
	for name, rows in data.ordered(state.components) do
		local defaults = shapes.components[name]
		if defaults then
			for _, row in rows do
				fill(row, defaults, `the component "{name}"`, findings)
			end
			continue
		elseif next(rows) then
			table.insert(findings.losses, `the component "{name}", which the entity {data.keys(rows)[1]} has`)
		end
		state.components[name] = nil
	end
	for name in shapes.components do
		state.components[name] = state.components[name] or {}
	end
end

local function adopt_resources(state: live.State, findings: Findings)
	for name in data.ordered(state.resources) do
		if not shapes.resources[name] then
			table.insert(findings.losses, `the resource "{name}"`)
			state.resources[name] = nil
		end
	end
	for name, defaults in data.ordered(shapes.resources) do
		state.resources[name] = state.resources[name] or {}
		fill(state.resources[name], defaults, `the resource "{name}"`, findings)
	end
end

local function adopt_timers(state: live.State, findings: Findings)
	for index = #state.timers, 1, -1 do
		local timer = state.timers[index]
		timer.data = if next(declared.renames) then renamed(timer.data) else timer.data
		if not declared.timers[timer.name] then
			table.insert(findings.losses, `the timer "{timer.name}", due on tick {timer.tick}`)
			table.remove(state.timers, index)
		end
	end
end

--- Calls `visit` with each component row and resource, and words for where it is.
local function each_record(state: live.State, visit: (record: shapes.Fields, owner: string, entity: number?) -> ())
	for name, rows in data.ordered(state.components) do
		for entity, row in rows do
			visit(row, name, entity)
		end
	end
	for name, resource in data.ordered(state.resources) do
		visit(resource, name)
	end
end

local function adopt(state: live.State, findings: Findings)
	for field, blank in live.empty_state(0) :: any do
		if type((state :: any)[field]) ~= type(blank) then
			error(`this is not a world: its "{field}" should be a {type(blank)}`, 0)
		end
	end
	each_record(state, rename_fields)
	local stored = { components = state.components, resources = state.resources }
	migrate(declared.migrations, state.migrations, stored)
	adopt_components(state, findings)
	adopt_resources(state, findings)
	adopt_timers(state, findings)
end

function adoption.world(state: live.State): Findings
	local findings: Findings = { losses = {}, faults = {} }
	adopt(state, findings)
	for name, packed in state.checkpoints do
		local checkpoint = native.unpack(packed)
		adopt(checkpoint, { losses = {}, faults = findings.faults })
		state.checkpoints[name] = native.pack(checkpoint)
	end
	return findings
end

--- A new world, which needs none of the migrations.
function adoption.fresh(seed: number): live.State
	local state = live.empty_state(seed)
	for _, migration in declared.migrations do
		state.migrations[migration.name] = true
	end
	adoption.world(state)
	return state
end

--- Adopts `{ fields, migrations }`, or makes a new profile. Fields that nothing declares are kept for their mod.
function adoption.profile(stored: any): (any, Findings)
	local findings: Findings = { losses = {}, faults = {} }
	local profile = stored or { fields = {}, migrations = {} }
	for _, migration in if stored then {} else declared.profile_migrations do
		profile.migrations[migration.name] = true
	end
	rename_fields(profile.fields)
	migrate(declared.profile_migrations, profile.migrations, profile.fields)
	fill(profile.fields, declared.profile_defaults, "the profile", findings)
	return profile, findings
end

--- A view is not worth refusing a reload for: one that no longer fits starts again.
function adoption.views(stored: { [string]: any })
	for name, defaults in declared.view_defaults do
		local view = stored[name]
		declared.views[name] = if view and not shapes.fill(view, defaults) then view else data.copy(defaults)
	end
end

local function gather(value: any, found: { [string]: string }, owner: string, entity: number?)
	if type(value) == "string" and not found[value] then
		found[value] = if entity then `the {owner} of the entity {entity}` else owner
	elseif type(value) == "table" then
		for key, item in value do
			gather(key, found, owner, entity)
			gather(item, found, owner, entity)
		end
	end
end

--- Every string in a world that could be a content id, with one place where it stands.
function adoption.mentions(state: live.State): { [string]: string }
	local found = {}
	local function visit(record: shapes.Fields, owner: string, entity: number?)
		for _, value in record do
			gather(value, found, owner, entity)
		end
	end
	each_record(state, visit)
	for _, timer in state.timers do
		gather(timer.data, found, `the timer {timer.name}`)
	end
	for name, packed in state.checkpoints do
		each_record(native.unpack(packed), function(record: shapes.Fields)
			visit(record, `the checkpoint {name}`)
		end)
	end
	return found
end

function adoption.profile_mentions(fields: shapes.Fields): { [string]: string }
	local found = {}
	for field, value in data.ordered(fields) do
		gather(value, found, `the profile's {field}`)
	end
	return found
end

return adoption
