--!strict
-- The controls that lie over a game's own screens while a replay is being watched.
local app = require("@engine/app")
local gfx = require("@engine/gfx")
local replays = require("@engine/replays")
local run = require("@engine/run")

local compact = require("./compact")
local rect = require("./rect")
local text = require("./text")
local ui = require("./ui")

local SPEEDS = { 0.5, 1, 2, 4, 8 }
-- The share of a replay that one press skips.
local SKIP = 0.05

local state = app.state("ui.viewer", { paused = false, speed = 2 })

--- `HEIGHT` is how much of the foot of the window the controls cover.
local viewer = { HEIGHT = 68 }

local function turn_speed()
	state().speed = state().speed % #SPEEDS + 1
end

--- Takes the viewer's keys before the game's screens can.
function viewer.read_keys(position: number, length: number)
	if ui.pressed("replay_pause") then
		state().paused = not state().paused
		-- The two share a key.
		ui.pressed("confirm")
	end
	if ui.pressed("replay_speed") then
		turn_speed()
	end
	local step = ui.step("replay_back", "replay_forward")
	if step ~= 0 then
		replays.seek(math.clamp(position + step * math.ceil(length * SKIP), 0, length))
	end
	if ui.pressed("back") then
		app.quit()
	end
end

local function seek_bar(area: rect.Rect, position: number, length: number)
	local back, forward = ui.key_width("replay_back"), ui.key_width("replay_forward")
	local middle = area.y + area.height / 2
	ui.key("replay_back", area.x, middle)
	ui.key("replay_forward", area.x + area.width - forward, middle)
	local lane = rect.inset(area, math.max(back, forward) + 14, 0)
	local track = rect.center(lane, lane.width, 8)
	local response = ui.area("ui.seek", lane, { focusable = false, silent = true, label = text("ui.replay.seek") })
	local pointed = math.clamp((response.x - lane.x) / lane.width, 0, 1)
	local share = if response.held then pointed else position / math.max(length, 1)
	ui.bar(track, share)
	gfx.circle(track.x + track.width * share, middle, 8 + response.glow * 2, { fill = "#ffffff" })
	if response.clicked then
		replays.seek(math.round(pointed * length))
	end
end

--- How fast the replay is being watched, for a game's own animation. It is 1 outside the viewer.
function viewer.speed(): number
	return if state().paused then 0 else SPEEDS[state().speed]
end

--- Draws the controls and sets the run's speed. While `held`, the replay waits.
function viewer.draw(position: number, length: number, held: boolean)
	local current, window = state(), rect.window()
	local width = math.min(880, window.width - 12)
	local bar = rect.new((window.width - width) / 2, window.height - viewer.HEIGHT, width, 58)
	ui.panel(bar, { color = "popup" })
	local pause, rest = rect.left(rect.inset(bar, compact.pick(7, 9)), 168, 8)
	local speed, remainder = rect.left(rest, 96, 14)
	local leave, lane = rect.right(remainder, 136, 14)
	local label = text(if current.paused then "ui.replay.play" else "ui.replay.pause")
	local icon = if current.paused then "ui/play" else "ui/pause"
	if ui.button(label, pause, { id = "ui.pause", icon = icon, action = "replay_pause", focusable = false }) then
		current.paused = not current.paused
	end
	local factor = text("ui.replay.speed", { factor = SPEEDS[current.speed] })
	if ui.button(factor, speed, { id = "ui.speed", action = "replay_speed", focusable = false }) then
		turn_speed()
	end
	seek_bar(lane, position, length)
	if ui.button(text("ui.replay.leave"), leave, { action = "back", focusable = false }) then
		app.quit()
	end
	run.set_speed(if held then 0 else viewer.speed())
end

return table.freeze(viewer)
