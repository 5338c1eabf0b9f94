--!strict
-- What a run's waves earn for the player's profile.
local events = require("@engine/events")
local game = require("@engine/game")
local happenings = require("./happenings")
local pacing = require("./pacing")
local profile = require("@engine/profile")
local state = require("./state")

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

return nil
