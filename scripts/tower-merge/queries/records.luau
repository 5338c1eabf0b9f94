--!strict
-- What the screens are told of the player's past runs.
local content = require("../content")
local kept = require("../profile/records")

export type Entry = kept.Entry
export type Measure = kept.Measure
export type Trial = kept.Trial

local records = { get = kept.get }

--- The best endless runs by one measure, best first.
function records.ranking(measure: Measure): { Entry }
	return kept.top(records.get().leaderboard, measure)
end

--- The best medal that the player has for a map, difficulty and campaign.
function records.medal(trial: Trial): content.Medal?
	local award = kept.award(records.get().medals, trial)
	return if award then content.medals[award.medal] else nil
end

--- The best badge that reaching a wave earns.
function records.badge(wave: number): content.Badge?
	local earned: content.Badge? = nil
	for _, badge in content.endless.badges do
		earned = if wave >= badge.wave then badge else earned
	end
	return earned
end

return table.freeze(records)
