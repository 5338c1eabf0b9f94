--!strict
-- What a player can see, for bots, and what `trellis sim` records of a run.
local board = require("./board")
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

export type Enemy =
	{ species: string, health: number, max_health: number, distance: number, lane: number, boss: boolean }

export type View = {
	phase: state.Phase,
	map: string,
	campaign: string,
	wave: number,
	--- The share of its path that the furthest enemy of the last wave walked.
	deepest: number,
	digibytes: number,
	lives: number,
	towers: { Tower },
	--- Whether no tower can hurt flying enemies.
	grounded: boolean,
	enemies: { Enemy },
	--- How many enemies of the running wave are alive or still to come.
	remaining: number,
	--- The wave that is running, or the next one.
	preview: campaign.Preview,
	--- That wave and those after it, as far as the player can look.
	ahead: { campaign.Preview },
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
			lane = enemy.lane,
			boss = world.get(entity, state.Boss) ~= nil,
		})
	end
	return list
end

function view.look(): View
	local run = state.run()
	return {
		phase = run.phase,
		map = run.map,
		campaign = run.campaign,
		wave = run.wave,
		deepest = run.deepest,
		digibytes = run.digibytes,
		lives = run.lives,
		towers = visible_towers(),
		grounded = board.is_grounded(),
		enemies = visible_enemies(),
		remaining = campaign.remaining(),
		preview = campaign.preview(run.wave),
		ahead = campaign.ahead(),
	}
end

function view.report(): game.Report
	local run, counts = state.run(), state.tally()
	return {
		metrics = {
			wave = campaign.place(run.wave),
			deepest = run.deepest,
			quiet_tens = counts.quiet_tens,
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
