--!strict
-- Moves a stored world under the rules now loaded, in three stages: renames, then migrations, then defaults.
local content = require("@engine/content")
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local native = require("../base/native")
local references = require("../ecs/references")
local renames = require("../ecs/renames")
local shapes = require("../ecs/shapes")

--- The fields that had defaults under the rules that stored a world, by component and by resource.
export type Fields = { components: { [string]: shapes.Known }, resources: { [string]: shapes.Known } }

--- A world on its way in. `worlds` is the world itself, then its checkpoints, which are named in `checkpoints`.
export type Adoption = {
	worlds: { live.State },
	checkpoints: { string },
	cleared: { [shapes.Fields]: shapes.Known? },
	--- What the rules no longer declare, and was dropped.
	losses: { string },
	--- What cannot be carried over.
	faults: { string },
}

--- One place where each id stands, by the kinds that were declared for it.
export type Mentions = { [string]: { [string]: string } }

local adoption = {}

local function add_fault(faults: { string }, fault: string)
	if not table.find(faults, fault) then
		table.insert(faults, fault)
	end
end

--- Calls `visit` with each id that a world holds, and words for where it stands.
local function each_reference(state: live.State, visit: (id: string, kinds: string, owner: string, number?) -> ())
	local owner, entity: number? = "", nil
	local function visit_here(id: string, kinds: string)
		visit(id, kinds, owner, entity)
	end
	local function shape_of(known: { [string]: { references: content.References } }, name: string): content.References
		return if known[name] then known[name].references else references.UNDECLARED
	end
	for name, rows in data.ordered(state.components) do
		local shape = shape_of(shapes.components :: any, name)
		for id, row in rows do
			owner, entity = name, id
			references.each_in_record(row, shape, visit_here)
		end
	end
	entity = nil
	for name, resource in data.ordered(state.resources) do
		owner = `the resource "{name}"`
		references.each_in_record(resource, shape_of(shapes.resources :: any, name), visit_here)
	end
	for _, timer in state.timers do
		owner = `the timer "{timer.name}"`
		references.each(timer.data, shape_of(declared.timers :: any, timer.name), visit_here)
	end
end

--- Notes where an id stands, unless a place for it is known.
function adoption.mention(mentions: Mentions, id: string, kinds: string, owner: string, entity: number?)
	for _, kind in references.kinds(kinds) do
		local ids = mentions[kind] or {}
		mentions[kind] = ids
		ids[id] = ids[id] or if entity then `the {owner} of the entity {entity}` else owner
	end
end

--- The ids that a world and its checkpoints hold.
function adoption.mentions(state: live.State): Mentions
	local mentions: Mentions = {}
	each_reference(state, function(id: string, kinds: string, owner: string, entity: number?)
		adoption.mention(mentions, id, kinds, owner, entity)
	end)
	for name, packed in data.ordered(state.checkpoints) do
		each_reference(native.unpack(packed), function(id: string, kinds: string)
			adoption.mention(mentions, id, kinds, `the checkpoint "{name}"`)
		end)
	end
	return mentions
end

--- Refuses a renamed id where nobody has said whether it is an id or only a word that looks like one.
function adoption.refuse_guess(faults: { string }, id: string, kinds: string, owner: string, declarer: string)
	if kinds == references.UNDECLARED and renames.is_old(id) then
		local remedy = `give {declarer} its references, or \{} if it has none`
		add_fault(faults, `{owner} holds "{id}", and game.rename cannot tell whether that is the id; {remedy}`)
	end
end

local function follow_renames(state: live.State)
	for name, shape in shapes.components do
		for _, row in state.components[name] or {} do
			renames.follow(row, shape.references)
		end
	end
	for name, shape in shapes.resources do
		renames.follow(state.resources[name], shape.references)
	end
	for _, timer in state.timers do
		local known = declared.timers[timer.name]
		timer.data = renames.follow(timer.data, known and known.references)
	end
end

local function note_cleared(state: live.State, fields: Fields, cleared: { [shapes.Fields]: shapes.Known? })
	for name, known in fields.components do
		for _, row in state.components[name] or {} do
			cleared[row] = shapes.cleared(row, known)
		end
	end
	for name, known in fields.resources do
		local resource = state.resources[name]
		if resource then
			cleared[resource] = shapes.cleared(resource, known)
		end
	end
end

--- The first stage. Without `fields`, as in the first release's saves, every missing field counts as new.
function adoption.begin(state: live.State, fields: Fields?): Adoption
	local own: Adoption = { worlds = { state }, checkpoints = {}, cleared = {}, losses = {}, faults = {} }
	local function prepare(world: any)
		for field, blank in live.empty_state(0) :: any do
			if type(world[field]) ~= type(blank) then
				error(`this is not a world: its "{field}" should be a {type(blank)}`, 0)
			end
		end
		if fields then
			note_cleared(world, fields, own.cleared)
		end
		if renames.any() then
			follow_renames(world)
		end
	end
	prepare(state)
	for name, packed in data.ordered(state.checkpoints) do
		table.insert(own.checkpoints, name)
		table.insert(own.worlds, native.unpack(packed))
		prepare(own.worlds[#own.worlds])
	end
	return own
end

--- Runs the migrations that some state has not had. One whose package was not there when the state was stored is only
--- marked as done, since that state holds nothing which the package wrote.
function adoption.run_migrations(
	migrations: { declared.Migration },
	done: { [string]: boolean },
	packages: { [string]: boolean },
	stored: any
)
	for _, migration in migrations do
		local at = migration.declaration
		if not done[at.name] and packages[native.package_of(at.file)] then
			migration.migrate(stored)
		end
		done[at.name] = true
	end
end

--- The second stage, and the only one that runs scripts.
function adoption.migrate(own: Adoption, packages: { [string]: boolean })
	for _, state in own.worlds do
		local stored = { components = state.components, resources = state.resources }
		adoption.run_migrations(declared.migrations, state.migrations, packages, stored)
	end
end

--- Fills a record's defaults, and notes a fault if a field has changed its type.
function adoption.fill(
	record: shapes.Fields,
	defaults: shapes.Fields,
	cleared: shapes.Known?,
	owner: string,
	faults: { string }
)
	local mismatch = shapes.fill(record, defaults, cleared)
	if mismatch then
		add_fault(faults, `in {owner}, {mismatch}; declare a migration that converts it`)
	end
end

local function fit_components(own: Adoption, state: live.State, losses: { string })
	for name, rows in data.ordered(state.components) do
		local shape, owner = shapes.components[name], `the component "{name}"`
		if shape then
			for _, row in rows do
				adoption.fill(row, shape.defaults, own.cleared[row], owner, own.faults)
			end
			continue
		elseif next(rows) then
			table.insert(losses, `{owner}, which the entity {next(rows)} has`)
		end
		state.components[name] = nil
	end
	for name in shapes.components do
		state.components[name] = state.components[name] or {}
	end
end

local function fit_resources(own: Adoption, state: live.State, losses: { string })
	for name in data.ordered(state.resources) do
		if not shapes.resources[name] then
			table.insert(losses, `the resource "{name}"`)
			state.resources[name] = nil
		end
	end
	for name, shape in data.ordered(shapes.resources) do
		local resource = state.resources[name] or {}
		state.resources[name] = resource
		adoption.fill(resource, shape.defaults, own.cleared[resource], `the resource "{name}"`, own.faults)
	end
end

local function fit_timers(state: live.State, losses: { string })
	local kept, lost = {}, {}
	for _, timer in state.timers do
		if declared.timers[timer.name] then
			table.insert(kept, timer)
		elseif not lost[timer.name] then
			lost[timer.name] = true
			table.insert(losses, `the timer "{timer.name}", due on tick {timer.tick}`)
		end
	end
	state.timers = kept
end

--- The last stage. Returns the world, the losses and the faults.
function adoption.finish(own: Adoption): (live.State, { string }, { string })
	local state = own.worlds[1]
	for index, world in own.worlds do
		local losses = if world == state then own.losses else {}
		fit_components(own, world, losses)
		fit_resources(own, world, losses)
		fit_timers(world, losses)
		if renames.any() then
			-- A migration may have moved records under a name that has references declared.
			follow_renames(world)
			each_reference(world, function(id: string, kinds: string, owner: string, entity: number?)
				local words = if entity then `the component "{owner}"` else owner
				adoption.refuse_guess(own.faults, id, kinds, words, "its declaration")
			end)
		end
		if world ~= state then
			state.checkpoints[own.checkpoints[index - 1]] = native.pack(world)
		end
	end
	return state, own.losses, own.faults
end

--- A new world, which needs none of the migrations.
function adoption.fresh(seed: number): live.State
	local own: Adoption =
		{ worlds = { live.empty_state(seed) }, checkpoints = {}, cleared = {}, losses = {}, faults = {} }
	adoption.migrate(own, {})
	fit_components(own, own.worlds[1], {})
	fit_resources(own, own.worlds[1], {})
	return own.worlds[1]
end

--- What `begin` needs to know of these rules, when a world that they stored is loaded.
function adoption.fields(): Fields
	local fields: Fields = { components = {}, resources = {} }
	for name, shape in shapes.components do
		fields.components[name] = shapes.known(shape.defaults)
	end
	for name, shape in shapes.resources do
		fields.resources[name] = shapes.known(shape.defaults)
	end
	return fields
end

return adoption
