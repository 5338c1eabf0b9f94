--!strict
-- Everything that a run stores.
local content = require("@engine/content")
local world = require("@engine/world")

--- What a tower has grown into. Prices, caps and previews need no more than this.
export type Growth = { species: string, level: number, dp: number, origin: string }

export type Tower = {
	species: string,
	level: number,
	dp: number,
	--- The stage that it was spawned at, or the best one merged into it.
	origin: string,
	x: number,
	y: number,
	--- Set only when the player has chosen one.
	priority: string?,
	invested: number,
	--- It can attack at 1.
	charge: number,
	--- Hundredths of a life restored in this wave.
	healed: number,
	kills: number,
	damage: number,
}

export type Enemy = {
	species: string,
	--- A boss has a rank instead.
	type: string?,
	modifiers: { string },
	wave: number,
	health: number,
	max_health: number,
	--- Which of the map's paths it walks.
	lane: number,
	--- Tiles from the spawn, and how many of them it walked in the last tick.
	distance: number,
	step: number,
	--- A minion or a copy: it pays nothing and does not split.
	offspring: boolean,
	purged: boolean,
	--- The last tick on which hard control cannot land.
	immune_until: number,
	--- The once-only statuses that it has had.
	suffered: { [string]: boolean },
	last_hit: world.Entity?,
	--- The towers with `kill` effects that have hurt it.
	claimants: { world.Entity },
}

--- `id` names the boss of a listed wave.
export type Boss = {
	rank: string,
	id: string?,
	fatal: boolean,
	returns: boolean,
	abilities: { { id: string, ready: number } },
}

export type Phase = "waiting" | "countdown" | "fighting" | "won" | "lost"

export type Summary = { wave: number, kills: number, total: number, leaks: number, earned: number, healed: number }

export type Run = {
	starter: string,
	--- An id of `maps`, or "" for the map in `map.ron`.
	map: string,
	difficulty: string,
	campaign: string,
	--- A run that goes on after a defeat earns no medal and no place on the leaderboard.
	unranked: boolean,
	digibytes: number,
	lives: number,
	--- The wave that is running, or the next one, by its number in the list of waves.
	wave: number,
	cleared: number,
	phase: Phase,
	--- Ticks left of the break, of the countdown, or until the next enemy enters.
	timer: number,
	spawned: number,
	auto_start: boolean,
	--- Whether play goes on after the last listed wave.
	endless: boolean,
	--- Hundredths of a life: towards the next one, and restored in this wave.
	heal_meter: number,
	healed: number,
	summary: Summary,
	--- The share of its path that the furthest enemy walked, in the running wave or the last one.
	deepest: number,
	--- The enemy that ended the run, and whether it would have at any number of lives.
	breach: { species: string, fatal: boolean }?,
}

export type Tally = {
	ticks: number,
	kills: number,
	leaks: number,
	earned: number,
	spent: number,
	spawns: number,
	levels: number,
	merges: number,
	digivolutions: number,
	fusions: number,
	sales: number,
	healed: number,
	bosses: number,
	best_stage: string,
	best_dp: number,
	endless_kills: number,
	endless_ticks: number,
	--- The most of its path that an enemy has walked since the last tenth wave, and how many tens of waves have gone by
	--- without a close call.
	deepest: number,
	quiet_tens: number,
	owned: { [string]: boolean },
	met: { [string]: boolean },
}

local tower: Tower = {
	species = "",
	level = 1,
	dp = 0,
	origin = "",
	x = 0,
	y = 0,
	invested = 0,
	charge = 1,
	healed = 0,
	kills = 0,
	damage = 0,
}

local enemy: Enemy = {
	species = "",
	modifiers = {},
	wave = 1,
	health = 1,
	max_health = 1,
	lane = 1,
	distance = 0,
	step = 0,
	offspring = false,
	purged = false,
	immune_until = -1,
	suffered = {},
	claimants = {},
}

local boss: Boss = { rank = "", fatal = false, returns = false, abilities = {} }

local run: Run = {
	starter = "",
	map = "",
	difficulty = "normal",
	campaign = "full",
	unranked = false,
	digibytes = 0,
	lives = 0,
	wave = 1,
	cleared = 0,
	phase = "waiting",
	timer = 0,
	spawned = 0,
	auto_start = false,
	endless = false,
	heal_meter = 0,
	healed = 0,
	summary = { wave = 0, kills = 0, total = 0, leaks = 0, earned = 0, healed = 0 },
	deepest = 0,
}

local tally: Tally = {
	ticks = 0,
	kills = 0,
	leaks = 0,
	earned = 0,
	spent = 0,
	spawns = 0,
	levels = 0,
	merges = 0,
	digivolutions = 0,
	fusions = 0,
	sales = 0,
	healed = 0,
	bosses = 0,
	best_stage = "",
	best_dp = 0,
	endless_kills = 0,
	endless_ticks = 0,
	deepest = 0,
	quiet_tens = 0,
	owned = {},
	met = {},
}

return table.freeze({
	--- The one random stream of a run.
	STREAM = "run",
	Tower = world.component("tower", tower, { species = "species", origin = "stages", priority = "priorities" }),
	Enemy = world.component("enemy", enemy, {
		species = "enemies",
		type = "enemy_types",
		modifiers = { "modifiers" },
		suffered = content.map("statuses"),
	}),
	Boss = world.component("boss", boss, { rank = "boss_ranks", id = "bosses", abilities = { { id = "abilities" } } }),
	run = world.resource("run", run, {
		starter = "species",
		map = "maps",
		difficulty = "difficulties",
		campaign = "campaigns",
		breach = { species = "enemies" },
	}),
	tally = world.resource("tally", tally, {
		best_stage = "stages",
		owned = content.map("species"),
		met = content.map("enemies"),
	}),
})
