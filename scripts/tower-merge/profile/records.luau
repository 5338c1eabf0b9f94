--!strict
-- What outlives a run: discoveries, the best wave, wins, medals and the endless leaderboard.
local catalog = require("@engine/content")
local content = require("../content")
local profile = require("@engine/profile")

--- An endless run. `kills` and `seconds` count from the first endless wave.
export type Entry = { starter: string, map: string?, difficulty: string?, wave: number, kills: number, seconds: number }

--- What a medal is given for.
export type Trial = { map: string, difficulty: string, campaign: string }
export type Award = { map: string, difficulty: string, campaign: string, medal: string }
export type Measure = "wave" | "kills" | "seconds"

export type Records = {
	owned: { [string]: boolean },
	met: { [string]: boolean },
	--- The highest wave cleared.
	best_wave: number,
	wins: number,
	losses: number,
	--- The best medal for each trial that has been won, oldest first.
	medals: { Award },
	--- Every entry that is in the top list by some measure, oldest first.
	leaderboard: { Entry },
}

local MEASURES: { Measure } = { "wave", "kills", "seconds" }

local blank: Records = { owned = {}, met = {}, best_wave = 0, wins = 0, losses = 0, medals = {}, leaderboard = {} }

-- No record depends on another, so nothing needs repair while a mod's species are set aside.
local records = {
	get = profile.define(blank, {
		owned = catalog.map("species"),
		met = catalog.map("enemies"),
		leaderboard = { { starter = "species", map = "maps", difficulty = "difficulties" } },
		medals = { { medal = "medals", map = "maps", difficulty = "difficulties", campaign = "campaigns" } },
	}),
}

local function score(entry: Entry, measure: Measure): number
	return if measure == "wave" then entry.wave elseif measure == "kills" then entry.kills else entry.seconds
end

--- The entries that place by one measure, best first. The older of two equal ones is ahead.
function records.top(entries: { Entry }, measure: Measure): { Entry }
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

local function ranked_only(entries: { Entry }): { Entry }
	local placed: { [Entry]: boolean }, kept = {}, {}
	for _, measure: Measure in MEASURES do
		for _, entry in records.top(entries, measure) do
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

--- The award for a trial, if it has been won.
function records.award(awards: { Award }, trial: Trial): Award?
	for _, award in awards do
		if award.map == trial.map and award.difficulty == trial.difficulty and award.campaign == trial.campaign then
			return award
		end
	end
	return nil
end

profile.migration("past wins earn a medal", function(kept: any)
	local medal = catalog.ids("medals")[1]
	if (kept.wins or 0) > 0 and medal then
		kept.medals = { { map = "", difficulty = "normal", campaign = "full", medal = medal } }
	end
end)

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
	doc = "Notes a cleared wave, and a win if `won` says so. By default the last listed wave is one.",
	args = { wave = "integer", won = "boolean?" },
	apply = function(kept: Records, args: { wave: number, won: boolean? }): nil
		kept.best_wave = math.max(kept.best_wave, args.wave)
		local last = content.waves[`wave_{args.wave}`] and not content.waves[`wave_{args.wave + 1}`]
		kept.wins += if args.won or (args.won == nil and last) then 1 else 0
		return nil
	end,
})

profile.command("earn_medal", {
	doc = "Keeps a medal for a map, difficulty and campaign, unless a better one is kept already.",
	args = { medal = "string", map = "string", difficulty = "string", campaign = "string" },
	apply = function(kept: Records, earned: Award): nil
		local held, order = records.award(kept.medals, earned), catalog.ids("medals")
		if not held then
			table.insert(kept.medals, table.clone(earned))
		elseif (table.find(order, earned.medal) or 0) > (table.find(order, held.medal) or 0) then
			held.medal = earned.medal
		end
		return nil
	end,
})

profile.command("lose_run", {
	doc = "Notes a run that was lost before its victory.",
	apply = function(kept: Records): nil
		kept.losses += 1
		return nil
	end,
})

profile.command("record_endless", {
	doc = "Enters an endless run in the leaderboard.",
	args = {
		starter = "string",
		map = "string?",
		difficulty = "string?",
		wave = "integer",
		kills = "integer",
		seconds = "integer",
	},
	apply = function(kept: Records, entry: Entry): nil
		table.insert(kept.leaderboard, table.clone(entry))
		kept.leaderboard = ranked_only(kept.leaderboard)
		return nil
	end,
})

return table.freeze(records)
