--!strict
-- What outlives a run: discoveries, the best wave, wins and the endless leaderboard.
local content = require("../content")
local events = require("@engine/events")
local game = require("@engine/game")
local happenings = require("../rules/happenings")
local pacing = require("../rules/pacing")
local profile = require("@engine/profile")
local state = require("../rules/state")

--- An endless run. `kills` and `seconds` count from the first endless wave.
export type Entry = { starter: string, wave: number, kills: number, seconds: number }

export type Measure = "wave" | "kills" | "seconds"

export type Records = {
	owned: { [string]: boolean },
	met: { [string]: boolean },
	--- The highest wave cleared.
	best_wave: number,
	wins: number,
	--- Every entry that is in the top list by some measure, oldest first.
	leaderboard: { Entry },
}

local MEASURES: { Measure } = { "wave", "kills", "seconds" }

local blank: Records = { owned = {}, met = {}, best_wave = 0, wins = 0, leaderboard = {} }

local records = { get = profile.define(blank) }

local function score(entry: Entry, measure: Measure): number
	return if measure == "wave" then entry.wave elseif measure == "kills" then entry.kills else entry.seconds
end

-- Inserting keeps the older of two equal entries ahead.
local function top(entries: { Entry }, measure: Measure): { Entry }
	local ranked: { Entry } = {}
	for _, entry in entries do
		local place = 1
		while ranked[place] and score(ranked[place], measure) >= score(entry, measure) do
			place += 1
		end
		table.insert(ranked, place, entry)
	end
	return table.move(ranked, 1, math.min(#ranked, content.endless.leaderboard_size), 1, {})
end

--- The best endless runs by one measure, best first.
function records.ranking(measure: Measure): { Entry }
	return top(records.get().leaderboard, measure)
end

--- The best badge that reaching a wave earns.
function records.badge(wave: number): content.Badge?
	local earned: content.Badge? = nil
	for _, badge in content.endless.badges do
		earned = if wave >= badge.wave then badge else earned
	end
	return earned
end

local function ranked_only(entries: { Entry }): { Entry }
	local placed: { [Entry]: boolean }, kept = {}, {}
	for _, measure: Measure in MEASURES do
		for _, entry in top(entries, measure) do
			placed[entry] = true
		end
	end
	for _, entry in entries do
		if placed[entry] then
			table.insert(kept, entry)
		end
	end
	return kept
end

profile.command("own_species", {
	doc = "Notes that the player has had a tower of a species.",
	args = { species = "string" },
	apply = function(kept: Records, args: { species: string }): nil
		kept.owned[args.species] = true
		return nil
	end,
})

profile.command("meet_enemy", {
	doc = "Notes that the player has faced an enemy.",
	args = { species = "string" },
	apply = function(kept: Records, args: { species: string }): nil
		kept.met[args.species] = true
		return nil
	end,
})

profile.command("clear_wave", {
	doc = "Notes a cleared wave, and a win if it was the last listed one.",
	args = { wave = "integer" },
	apply = function(kept: Records, args: happenings.AtWave): nil
		kept.best_wave = math.max(kept.best_wave, args.wave)
		kept.wins += if args.wave == pacing.last_wave then 1 else 0
		return nil
	end,
})

profile.command("record_endless", {
	doc = "Enters an endless run in the leaderboard.",
	args = { starter = "string", wave = "integer", kills = "integer", seconds = "integer" },
	apply = function(kept: Records, entry: Entry): nil
		table.insert(kept.leaderboard, table.clone(entry))
		kept.leaderboard = ranked_only(kept.leaderboard)
		return nil
	end,
})

events.on("wave_cleared", function(event: happenings.WaveCleared)
	profile.award(`clear {event.wave}`, "clear_wave", { wave = event.wave })
end)

events.on("run_lost", function(event: happenings.RunLost)
	if event.wave > pacing.last_wave then
		local counts = state.tally()
		profile.award("endless", "record_endless", {
			starter = state.run().starter,
			wave = event.wave,
			kills = counts.endless_kills,
			seconds = math.floor(counts.endless_ticks / game.tick_rate()),
		})
	end
end)

return table.freeze(records)
