--!strict
--!native
-- A run's statistics, kept by listening to its events.
local content = require("../content")
local events = require("@engine/events")
local growth = require("./growth")
local happenings = require("./happenings")
local pacing = require("./pacing")
local profile = require("@engine/profile")
local state = require("./state")

-- An enemy that walks this share of its path is a close call.
local CLOSE_CALL = 2 / 3

local tally = {}

local function in_endless(): boolean
	return state.run().wave > pacing.last_wave
end

function tally.tick()
	local counts = state.tally()
	counts.ticks += 1
	if in_endless() then
		counts.endless_ticks += 1
	end
end

local function own(event: { species: string })
	local counts, stage = state.tally(), growth.stage_of(event.species)
	local best: content.Stage? = content.stages[counts.best_stage]
	if not best or stage.tier > best.tier then
		counts.best_stage = stage.id
	end
	if not counts.owned[event.species] then
		counts.owned[event.species] = true
		profile.award(`own {event.species}`, "own_species", { species = event.species })
	end
end

events.on("tower_spawned", own)

events.on("tower_levelled", function(event: happenings.TowerLevelled)
	state.tally().levels += event.levels
end)

events.on("tower_digivolved", function(event: happenings.TowerDigivolved)
	state.tally().digivolutions += 1
	own(event)
end)

events.on("towers_fused", function(event: happenings.TowersFused)
	state.tally().fusions += 1
	own(event)
end)

events.on("towers_merged", function(event: happenings.TowersMerged)
	local counts = state.tally()
	counts.merges += 1
	counts.best_dp = math.max(counts.best_dp, event.dp)
end)

events.on("tower_sold", function()
	state.tally().sales += 1
end)

events.on("enemy_entered", function(event: happenings.EnemyEntered)
	local met = state.tally().met
	if not met[event.species] then
		met[event.species] = true
		profile.award(`meet {event.species}`, "meet_enemy", { species = event.species })
	end
end)

events.on("enemy_killed", function(event: happenings.EnemyKilled)
	local counts = state.tally()
	counts.kills += 1
	counts.bosses += if event.boss then 1 else 0
	counts.endless_kills += if in_endless() then 1 else 0
end)

events.on("enemy_leaked", function()
	state.tally().leaks += 1
end)

events.on("wave_cleared", function(event: happenings.WaveCleared)
	local counts = state.tally()
	counts.deepest = math.max(counts.deepest, state.run().deepest)
	if event.wave % 10 == 0 then
		counts.quiet_tens += if counts.deepest <= CLOSE_CALL then 1 else 0
		counts.deepest = 0
	end
end)

return table.freeze(tally)
