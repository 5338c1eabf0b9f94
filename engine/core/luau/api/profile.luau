--!strict
-- `@engine/profile`: declaring the profile's fields and commands, and a run's awards.
local arguments = require("./arguments")
local content = require("@engine/content")
local data = require("../base/data")
local declared = require("../base/declared")
local live = require("../base/live")
local native = require("../base/native")
local references = require("../ecs/references")
local registry = require("../base/registry")
local types = require("@engine/profile")

local profile: { [string]: any } = native.bindings("profile")

local function read(): any
	if not live.phase.drives_run then
		error("only screens may read the profile, as they draw; give a run what it needs in its set-up", 2)
	end
	return declared.profile
end

local function declare_field(field: string, refers_to: { [string]: content.References }?)
	local is_plain = refers_to ~= nil and refers_to[field] == nil
	declared.profile_fields[field] = {
		declaration = registry.declare("profile field", field),
		references = if is_plain then nil else references.declare(refers_to and refers_to[field]),
	}
end

--- A mod may add fields of its own by calling this again.
function profile.define(defaults: { [string]: any }, refers_to: { [string]: content.References }?): () -> any
	references.check_spelling(refers_to :: any, defaults :: any)
	for field in data.ordered(refers_to or {}) do
		if defaults[field] == nil then
			-- A field with no default is optional, and is known only by its references.
			declare_field(field, refers_to)
		end
	end
	for field, default in data.ordered(defaults) do
		declare_field(field, refers_to)
		declared.profile_defaults[field] = data.copy(default)
	end
	return read
end

function profile.command(name: string, command: types.Command)
	declared.profile_commands[name] = arguments.declare("profile command", "profile.", name, command :: any)
	declared.profile_commands[name].durable = command.durable
end

function profile.award(key: string, name: string, args: { [string]: any }?)
	if not live.writable then
		live.refuse("profile.award")
	elseif not declared.profile_commands[name] then
		error(registry.unknown("profile command", name, declared.profile_commands), 2)
	end
	registry.expect(key, "string", "an award's key")
	table.insert(live.awards, { key = key, name = name, args = data.copy(args or {}) })
end

function profile.migration(name: string, migrate: (profile: any) -> ())
	registry.expect(migrate, "function", `the migration "{name}"`)
	local declaration = registry.declare("profile migration", name)
	table.insert(declared.profile_migrations, { declaration = declaration, migrate = migrate })
end

function profile.repair(repair: (profile: any) -> { string }?)
	registry.note("profile repair", "profile")
	registry.expect(repair, "function", "a repair")
	table.insert(declared.profile_repairs, repair)
end

return (table.freeze(profile) :: any) :: types.Module
