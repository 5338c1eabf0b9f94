--!strict
-- The profile inside the VM: fitting a stored one to the rules now loaded, and applying its commands.
local adoption = require("./adoption")
local arguments = require("../api/arguments")
local content = require("@engine/content")
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local native = require("../base/native")
local references = require("../ecs/references")
local registry = require("../base/registry")
local renames = require("../ecs/renames")
local set_aside = require("./set_aside")
local shapes = require("../ecs/shapes")

--- A profile as it is stored. One of the first release has only `fields` and `migrations`.
type Stored = {
	--- Fields that nothing declares belong to a mod that is off, and are left as they are.
	fields: { [string]: any },
	migrations: { [string]: boolean },
	set_aside: { set_aside.Entry }?,
	--- Every package that has been loaded over it.
	packages: { [string]: boolean }?,
	--- Every field that has had a default.
	known: shapes.Known?,
}

--- `departed` are the ids whose entries have just been set aside, and `returned` those whose entries have come back.
export type Findings = { faults: { string }, notices: { string }, departed: { string }, returned: { string } }

local current: Stored = { fields = declared.profile, migrations = {} }

local profile_state = {}

--- The first release did not note its packages. A mod counts as one if the profile has a field that could be its own.
local function infer_packages(fields: { [string]: any }, certain: { string }, loaded: { string }): { [string]: boolean }
	local packages = {}
	for _, id in certain do
		packages[id] = true
	end
	for field in fields do
		local known = declared.profile_fields[field]
		for _, id in if known then { native.package_of(known.declaration.file) } else loaded do
			packages[id] = true
		end
	end
	return packages
end

local function declared_references(): content.References
	local shape: { [any]: any } = {}
	for field, known in declared.profile_fields do
		shape[field] = known.references
	end
	return shape
end

local function needed_by(entries: { set_aside.Entry }): { [string]: boolean }
	local ids = {}
	for _, entry in entries do
		for _, id in entry.needs do
			ids[id] = true
		end
	end
	return ids
end

local function only_in(first: { [string]: boolean }, second: { [string]: boolean }): { string }
	local ids = {}
	for id in data.ordered(first) do
		if not second[id] then
			table.insert(ids, id)
		end
	end
	return ids
end

local function each_reference(visit: (id: string, kinds: string, owner: string) -> ())
	for field, known in data.ordered(declared.profile_fields) do
		references.each(current.fields[field], known.references, function(id: string, kinds: string)
			visit(id, kinds, `the profile's {field}`)
		end)
	end
end

--- Makes a stored profile, or else a new one, the VM's own. All that was set aside is put back first, so that renames
--- and migrations reach it too. `certain` are packages that the stored one is known to have met.
function profile_state.adopt(stored: Stored?, loaded: { string }, certain: { string }): Findings
	native.unlock(live.locked_profile)
	local own: Stored = stored or { fields = {}, migrations = {}, packages = {} }
	local fields, defaults, shape = own.fields, declared.profile_defaults, declared_references()
	local packages, known = own.packages or infer_packages(fields, certain, loaded), own.known or {}
	local waited = needed_by(own.set_aside or {})
	local waiting = set_aside.put_back(fields, own.set_aside or {}, defaults)
	local cleared, faults, notices = shapes.cleared(fields, known), {}, {}
	renames.follow(fields, shape)
	adoption.run_migrations(declared.profile_migrations, own.migrations, packages, fields)
	renames.follow(fields, shape)
	adoption.fill(fields, defaults, cleared, "the profile", faults)
	set_aside.take(fields, shape, defaults, waiting)
	for _, id in loaded do
		packages[id] = true
	end
	for field in defaults do
		known[field] = true
	end
	current = { fields = fields, migrations = own.migrations, set_aside = waiting, packages = packages, known = known }
	declared.profile = fields
	each_reference(function(id: string, kinds: string, owner: string)
		adoption.refuse_guess(faults, id, kinds, owner, "profile.define")
	end)
	for _, repair in if faults[1] then {} else declared.profile_repairs do
		local told: { string } = repair(fields) or {}
		table.move(told, 1, #told, #notices + 1, notices)
	end
	local waits = needed_by(waiting)
	return { faults = faults, notices = notices, departed = only_in(waits, waited), returned = only_in(waited, waits) }
end

--- Goes back to a profile that `stored` returned, exactly as it was.
function profile_state.restore(stored: Stored)
	native.unlock(live.locked_profile)
	current, declared.profile = stored, stored.fields
end

function profile_state.stored(): Stored
	return current
end

function profile_state.mentions(): adoption.Mentions
	local mentions: adoption.Mentions = {}
	each_reference(function(id: string, kinds: string, owner: string)
		adoption.mention(mentions, id, kinds, owner)
	end)
	return mentions
end

function profile_state.check(name: string, args: any): string?
	local command = declared.profile_commands[name]
	if not command then
		return registry.unknown("profile command", name, declared.profile_commands)
	end
	return arguments.misfit(name, command, args) or command.check(declared.profile, args)
end

--- Returns the command's result, and whether it must be undone if it cannot be stored.
function profile_state.apply(name: string, args: any): (any, boolean)
	local command = declared.profile_commands[name]
	native.unlock(live.locked_profile)
	return data.copy((command.apply(declared.profile, args))), command.durable == true
end

return profile_state
