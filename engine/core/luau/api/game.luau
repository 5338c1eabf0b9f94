--!strict
-- `@engine/game`: declaring a game, its systems and the changes to its stored worlds.
local declared = require("../base/declared")
local native = require("../base/native")
local registry = require("../base/registry")
local renames = require("../ecs/renames")
local types = require("@engine/game")

local game = {}

function game.define(definition: types.Definition)
	registry.declare("game", "definition")
	registry.expect(definition.start, "function", "a game's `start`")
	registry.expect(definition.setup, "function", "a game's `setup`")
	registry.expect(definition.outcome, "function", "a game's `outcome`")
	registry.expect(definition.view, "function", "a game's `view`")
	local online = definition.online
	if online then
		registry.expect(online.entry, "function", "a game's `online.entry`")
		registry.expect(online.check, "function", "a game's `online.check`")
		registry.expect(online.setup, "function", "a game's `online.setup`")
		registry.expect(online.concede, "string", "a game's `online.concede`")
	end
	declared.game = table.clone(definition)
end

local function index_of(name: string): number
	local known = {}
	for index, system in declared.systems do
		known[system.declaration.name] = index
	end
	return known[name] or error(registry.unknown("system", name, known), 3)
end

function game.system(name: string, run: () -> (), place: { before: string?, after: string? }?)
	registry.expect(run, "function", `the system "{name}"`)
	local index = #declared.systems + 1
	if place and place.before then
		index = index_of(place.before)
	elseif place and place.after then
		index = index_of(place.after) + 1
	end
	table.insert(declared.systems, index, { declaration = registry.declare("system", name), run = run })
end

function game.explain(stats: (entity: number) -> { types.Stat })
	registry.note("explainer", "stats")
	table.insert(declared.explainers, stats)
end

function game.migration(name: string, migrate: (stored: types.Stored) -> ())
	registry.expect(migrate, "function", `the migration "{name}"`)
	table.insert(declared.migrations, { declaration = registry.declare("migration", name), migrate = migrate })
end

function game.rename(old_id: string, new_id: string, kind: string?)
	local at = registry.note("rename", old_id, new_id)
	registry.expect(new_id, "string", "a new id")
	renames.declare(old_id, new_id, kind, `{at.file}:{at.line}`)
end

function game.tick_rate(): number
	return native.tick_rate
end

return table.freeze(game) :: types.Module
