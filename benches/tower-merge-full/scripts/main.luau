--!strict
-- A run starts inside a late wave that never ends, with a different species on every cell.
local catalog = require("@engine/content")
local enemies = require("@tower-merge/rules/enemies")
local field = require("@tower-merge/rules/field")
local game = require("@engine/game")
local growth = require("@tower-merge/rules/growth")
local random = require("@engine/random")
local rules = require("@engine/rules")
local schedule = require("@tower-merge/rules/schedule")
local state = require("@tower-merge/rules/state")
local towers = require("@tower-merge/rules/towers")
local world = require("@engine/world")

local ENEMIES, WAVE, LEVEL, STREAM = 150, 95, 35, "bench"

-- Replacements enter anywhere on the path, so that every tower has something to shoot.
local function top_up()
	for _ = world.count(state.Enemy) + 1, ENEMIES do
		enemies.spawn(random.pick(STREAM, schedule.line_up(WAVE)), random.fraction(STREAM) * field.lane().length)
	end
end

local function grown_species(): { string }
	local grown = {}
	for _, id in catalog.ids("species") do
		if growth.stage_of(id).tier >= 2 then
			table.insert(grown, id)
		end
	end
	random.shuffle(STREAM, grown)
	return grown
end

rules.wrap("open_run", function(inner, setup)
	inner(setup)
	towers.remove(world.ids(state.Tower)[1])
	local run, species = state.run(), grown_species()
	for index, cell in field.layout().cells do
		towers.place(species[(index - 1) % #species + 1], cell.x, cell.y, { level = LEVEL })
	end
	run.wave, run.phase, run.spawned = WAVE, "fighting", #schedule.line_up(WAVE)
	top_up()
end)

rules.replace("leak_cost", function(): number
	return 0
end)

game.system("top_up", top_up, { before = "wave_end" })
