--!strict
-- Keeps the screen stack in line with the run's phase, so that a load, a reload or a seek lands on the right screen.
local notify = require("@lib/notify")
local run = require("@engine/run")
local screens = require("@lib/screens")
local slots = require("@lib/slots")
local tween = require("@lib/tween")
local ui = require("@lib/ui")

local orders = require("./orders")
local playback = require("./map/playback")
local shown = require("./map/shown")

-- The window that each phase opens by itself.
local WINDOWS: { [string]: string } =
	{ commune = "commune", defence = "battle", battle = "battle", battle_over = "battle" }

-- A press that comes this soon after a playback was meant to skip it, and must not pick a card or start a battle.
local LATE_SKIP_SECONDS = 0.3

-- How far down notices begin: under the map's HUD, or else at the very top, clear of a window's rows.
local MAP_NOTICES = 76
local WINDOW_NOTICES = 2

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

local function follow_run(dt: number)
	if not run.active() then
		if screens.has("in_run") or at_summary() then
			screens.reset("main_menu")
		end
		return
	end
	playback.update(dt)
	if playback.busy() then
		tween.start("playback")
	end
	if at_summary() and run.outcome() then
		return
	elseif not screens.has("in_run") then
		screens.reset("in_run")
	end
	if not playback.busy() then
		follow_phase(shown.get().status.phase)
	end
end

function flow.update(dt: number)
	follow_run(dt)
	local top = screens.top()
	notify.set_top(if top == "in_run" or top == "survey" then MAP_NOTICES else WINDOW_NOTICES)
	if (top == "commune" or top == "battle" or at_summary()) and tween.since("playback") < LATE_SKIP_SECONDS then
		ui.pressed("confirm")
		ui.pressed("skip_battle")
	end
end

return table.freeze(flow)
