--!strict
-- A run starts inside a late wave that never ends, with a different species on every cell.
local api = require("@tower-merge/api")
local catalog = require("@engine/content")
local content = require("@tower-merge/content")
local game = require("@engine/game")
local random = require("@engine/random")
local world = require("@engine/world")

local ENEMIES, WAVE, LEVEL, STREAM = 150, 95, 35, "bench"

local line_up = world.cache(function(): { api.Recruit }
	return api.line_up(WAVE)
end)

-- Replacements enter anywhere on the path, so that every tower has something to shoot.
local function top_up()
	for _ = world.count(api.Enemy) + 1, ENEMIES do
		api.spawn_enemy(random.pick(STREAM, line_up.get()), random.fraction(STREAM) * api.path_length())
	end
end

local function grown_species(): { string }
	local grown = {}
	for _, id in catalog.ids("species") do
		if content.stages[content.species[id].stage].tier >= 2 then
			table.insert(grown, id)
		end
	end
	random.shuffle(STREAM, grown)
	return grown
end

api.rules.open_run.wrap(function(inner, setup: api.Setup)
	inner(setup)
	api.remove_tower(world.ids(api.Tower)[1])
	local run, species = api.run(), grown_species()
	for index, cell in api.cells() do
		api.place_tower(species[(index - 1) % #species + 1], cell.x, cell.y, { level = LEVEL })
	end
	run.wave, run.phase, run.spawned = WAVE, "fighting", #line_up.get()
	top_up()
end)

api.rules.leak_cost.replace(function(): number
	return 0
end)

game.system("top_up", top_up, { before = "wave_end" })
