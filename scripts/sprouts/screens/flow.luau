--!strict
-- Keeps the screen stack in line with the run's phase, so that a load, a reload or a seek lands on the right screen.
local run = require("@engine/run")
local screens = require("@lib/screens")
local slots = require("@lib/slots")

local orders = require("./orders")
local playback = require("./map/playback")
local shown = require("./map/shown")

-- The window that each phase opens by itself.
local WINDOWS: { [string]: string } =
	{ commune = "commune", defence = "battle", battle = "battle", battle_over = "battle" }

local flow = {}

local function at_summary(): boolean
	return screens.has("victory") or screens.has("defeat")
end

local function follow_phase(phase: string)
	if (screens.has("commune") or screens.has("survey")) and phase ~= "commune" then
		screens.pop_to("in_run")
	elseif phase == "over" then
		slots.delete(orders.SLOT)
		screens.reset(if run.outcome() == "win" then "victory" else "defeat")
	elseif WINDOWS[phase] and screens.top() == "in_run" then
		screens.push(WINDOWS[phase])
	end
end

function flow.update(dt: number)
	if not run.active() then
		if screens.has("in_run") or at_summary() then
			screens.reset("main_menu")
		end
		return
	end
	playback.update(dt)
	if at_summary() and run.outcome() then
		return
	elseif not screens.has("in_run") then
		screens.reset("in_run")
	end
	if not playback.busy() then
		follow_phase(shown.get().status.phase)
	end
end

return table.freeze(flow)
