--!strict
-- What a run's waves earn for the player's profile.
local catalog = require("@engine/content")
local content = require("../content")
local course = require("./course")
local events = require("@engine/events")
local game = require("@engine/game")
local happenings = require("./happenings")
local pacing = require("./pacing")
local profile = require("@engine/profile")
local rules = require("@engine/rules")
local state = require("./state")

-- A key is paid once in a run. A defeat and a victory share this one, so no save of a lost run can earn a medal.
local VERDICT = "verdict"

local awards = {}

awards.medal = rules.define(
	"medal",
	"The medal that the run earns if it is won as it stands, or nil.",
	function(): string?
		local earned: string? = nil
		for _, id in catalog.ids("medals") do
			earned = if state.tally().leaks <= (content.medals[id].most_leaks or math.huge) then id else earned
		end
		return if state.run().unranked then nil else earned
	end
)

events.on("wave_cleared", function(event: happenings.WaveCleared)
	local won = event.wave == course.last_wave() and not state.run().unranked
	profile.award(`clear {event.wave}`, "clear_wave", { wave = course.place(event.wave), won = won })
end)

events.on("run_won", function()
	local run, medal = state.run(), awards.medal()
	if medal then
		profile.award(
			VERDICT,
			"earn_medal",
			{ medal = medal, map = run.map, difficulty = run.difficulty, campaign = run.campaign }
		)
	end
end)

events.on("run_lost", function(event: happenings.RunLost)
	local run, counts = state.run(), state.tally()
	profile.award(VERDICT, "lose_run")
	if event.wave > pacing.last_wave and not run.unranked then
		profile.award("endless", "record_endless", {
			starter = run.starter,
			map = run.map,
			difficulty = run.difficulty,
			wave = event.wave,
			kills = counts.endless_kills,
			seconds = math.floor(counts.endless_ticks / game.tick_rate()),
		})
	end
end)

return table.freeze(awards)
