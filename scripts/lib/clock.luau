--!strict
-- How fast a run goes on screen. A speed setting is a choice whose options' ids are factors, such as "1" and "2".
local app = require("@engine/app")
local content = require("@engine/content")
local input = require("@engine/input")
local replays = require("@engine/replays")
local run = require("@engine/run")

local screens = require("./screens")
local settings = require("./settings")

local definitions: { [string]: settings.Setting } = content.kind("settings")
local state = app.state("ui.clock", { focused = false, lost_focus = false })

local clock = {}

--- Starts a frame. The shell calls it.
function clock.begin()
	local current, focused = state(), input.focused()
	current.focused, current.lost_focus = focused, current.focused and not focused
end

--- Whether the window lost the focus on this frame: the moment for a real-time game to open its pause menu.
function clock.lost_focus(): boolean
	return state().lost_focus
end

--- Runs the ticks at a speed while a screen is on top, and stops them under any other. Call it on every frame.
--- It does nothing in the replay viewer, which sets its own speed.
function clock.run(screen: string, speed: number)
	if not replays.watching() then
		run.set_speed(if screens.top() == screen then speed else 0)
	end
end

local function options_of(setting: string): ({ settings.Option }, number)
	local chosen = settings.get(setting)
	local options: { settings.Option } = definitions[setting].options or {}
	for index, option in options do
		if option.id == chosen then
			return options, index
		end
	end
	error(`the setting "{setting}" is not a choice of speeds`, 3)
end

--- A speed setting's factor and label. With `fastest`, those of its last option, for a fast-forward key.
function clock.speed(setting: string, fastest: boolean?): (number, string)
	local options, index = options_of(setting)
	local option = options[if fastest then #options else index]
	return tonumber(option.id) or 1, option.label
end

--- Moves a speed setting by some options, and stops at either end. Returns whether it changed.
function clock.shift(setting: string, step: number): boolean
	local options, index = options_of(setting)
	local reached = math.clamp(index + step, 1, #options)
	if reached ~= index then
		settings.set(setting, options[reached].id)
	end
	return reached ~= index
end

--- Moves a speed setting to its next option, and from the last to the first.
function clock.cycle(setting: string)
	local options, index = options_of(setting)
	settings.set(setting, options[index % #options + 1].id)
end

return table.freeze(clock)
