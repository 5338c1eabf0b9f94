--!strict
-- What a player can see, for bots, and what `trellis sim` records of a run.
local campaign = require("./campaign")
local content = require("../content")
local data = require("@engine/data")
local game = require("@engine/game")
local state = require("../rules/state")
local world = require("@engine/world")

export type Tower = {
	id: world.Entity,
	species: string,
	level: number,
	dp: number,
	origin: string,
	x: number,
	y: number,
	priority: string?,
	invested: number,
}

export type Enemy = { species: string, health: number, max_health: number, distance: number, boss: boolean }

export type View = {
	phase: state.Phase,
	wave: number,
	digibytes: number,
	lives: number,
	towers: { Tower },
	enemies: { Enemy },
	--- The wave that is running, or the next one.
	preview: campaign.Preview,
}

local view = {}

local function visible_towers(): { Tower }
	local list = {}
	for entity, tower in world.query(state.Tower) do
		table.insert(list, {
			id = entity,
			species = tower.species,
			level = tower.level,
			dp = tower.dp,
			origin = tower.origin,
			x = tower.x,
			y = tower.y,
			priority = tower.priority,
			invested = tower.invested,
		})
	end
	return list
end

local function visible_enemies(): { Enemy }
	local list = {}
	for entity, enemy in world.query(state.Enemy) do
		table.insert(list, {
			species = enemy.species,
			health = enemy.health,
			max_health = enemy.max_health,
			distance = enemy.distance,
			boss = world.get(entity, state.Boss) ~= nil,
		})
	end
	return list
end

function view.look(): View
	local run = state.run()
	return {
		phase = run.phase,
		wave = run.wave,
		digibytes = run.digibytes,
		lives = run.lives,
		towers = visible_towers(),
		enemies = visible_enemies(),
		preview = campaign.preview(run.wave),
	}
end

function view.report(): game.Report
	local run, counts = state.run(), state.tally()
	return {
		metrics = {
			wave = run.wave,
			lives = run.lives,
			digibytes = run.digibytes,
			towers = world.count(state.Tower),
			kills = counts.kills,
			leaks = counts.leaks,
			merges = counts.merges,
			digivolutions = counts.digivolutions,
			fusions = counts.fusions,
			best_dp = counts.best_dp,
			best_tier = content.stages[counts.best_stage].tier,
		},
		labels = { starter = run.starter },
		picks = { species = data.keys(counts.owned) },
	}
end

return table.freeze(view)
