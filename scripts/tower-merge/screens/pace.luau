--!strict
-- How fast the run goes: the speed setting, fast forward while its key is held, and the pause under any dialog.
local input = require("@engine/input")
local replays = require("@engine/replays")
local run = require("@engine/run")

local screens = require("@lib/screens")
local settings = require("@lib/settings")

local content = require("../content")

local SPEEDS: { settings.Option } = content.settings.game_speed.options or { { id = "1", label = "1×" } }

local pace = {}

--- The speed in force while playing.
function pace.current(): settings.Option
	for _, option in if input.held("fast_forward") then {} else SPEEDS do
		if option.id == settings.get("game_speed") then
			return option
		end
	end
	return SPEEDS[#SPEEDS]
end

function pace.cycle()
	for index, option in SPEEDS do
		if option.id == settings.get("game_speed") then
			return settings.set("game_speed", SPEEDS[index % #SPEEDS + 1].id)
		end
	end
end

--- Hands the speed to the run. The replay viewer sets its own.
function pace.apply()
	if not replays.watching() then
		run.set_speed(if screens.top() == "play" then tonumber(pace.current().id) or 1 else 0)
	end
end

return table.freeze(pace)
