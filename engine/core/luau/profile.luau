--!strict
local arguments = require("./arguments")
local data = require("./data")
local declared = require("./declared")
local live = require("./live")
local native = require("./native")
local registry = require("./registry")
local types = require("@engine/profile")

local profile = {}

local function read(): any
	if live.phase == "loading" or live.in_run then
		error("only screens may read the profile, as they draw; give a run what it needs in its set-up", 2)
	end
	return declared.profile
end

--- A mod may add fields of its own by calling this again.
function profile.define(defaults: { [string]: any }): () -> any
	for field, default in data.ordered(defaults) do
		registry.declare("profile field", field)
		declared.profile_defaults[field] = data.copy(default)
	end
	return read
end

function profile.command(name: string, command: types.Command)
	declared.profile_commands[name] = arguments.declare("profile command", "profile.", name, command :: any)
	declared.profile_commands[name].durable = command.durable
end

profile.send = native.profile.send
profile.check = native.profile.check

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
	registry.declare("profile migration", name)
	table.insert(declared.profile_migrations, { name = name, migrate = migrate })
end

return (table.freeze(profile) :: any) :: types.Module
