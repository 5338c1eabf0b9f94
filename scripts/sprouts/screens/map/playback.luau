--!strict
-- Plays the run's events back on the map, one after another. The world has moved on already, so skipping loses nothing.
local app = require("@engine/app")
local clock = require("@lib/clock")
local fx = require("@lib/fx")
local hex = require("@engine/hex")
local play = require("@lib/play")
local viewer = require("@lib/viewer")

local beats = require("./beats")
local camera = require("./camera")
local content = require("../../content")
local shown = require("./shown")

type Queued = { name: string, event: any, framed: boolean }
type State = { queue: { Queued }, wait: number, pace: number? }

local FEEL = content.feel
-- The pause between things that a command does at once, outside a resolution.
local QUICK_SECONDS = 0.14

local state = app.state("sprouts.playback", { queue = {}, wait = 0 } :: State)

local playback = {}

local function is_visible(event: any): boolean
	return event.q == nil or shown.get().clear[hex.key(event.q, event.r)] ~= nil
end

-- Whether the playback pauses after a queued event. What one hex does at once shares a pause.
local function pauses(index: number): boolean
	local queue = state().queue
	local item, following = queue[index], queue[index + 1]
	local event = item.event
	if not beats.by_event[item.name].paced or event.q == nil or not is_visible(event) then
		return false
	elseif event.cause == "recipe" or (item.name == "warning_changed" and not event.turns) then
		return false
	end
	local together = following and following.event.q == event.q and following.event.r == event.r
	return not (together and beats.by_event[following.name].paced and item.name ~= "decay_attacked")
end

local function pauses_in_step(): number
	local count = 0
	for index, item in state().queue do
		if index > 1 and item.name == "step_started" then
			break
		end
		count += if pauses(index) then 1 else 0
	end
	return count
end

local function is_outcome(item: Queued): boolean
	return item.name == "tile_fell" or (item.name == "decay_removed" and item.event.cause == "battle")
end

-- Sends the camera ahead to the next event if it must, and returns how long to wait for it.
local function frame(item: Queued): number
	local q: number?, r: number? = item.event.q, item.event.r
	item.framed = true
	if not (q and r and beats.by_event[item.name].watched and is_visible(item.event)) then
		return 0
	elseif not is_outcome(item) and (camera.frames(q, r) or not pauses(1)) then
		return 0
	end
	camera.look(q, r)
	return FEEL.pan_seconds
end

local function perform(item: Queued): number
	local current, beat, event = state(), beats.by_event[item.name], item.event
	if item.name == "step_started" then
		local count = pauses_in_step()
		event.eventful = count > 0
		current.pace = math.min(FEEL.tile_seconds, FEEL.step_seconds / math.max(count, 1))
	end
	local wait = if is_outcome(item) then FEEL.change_seconds elseif pauses(1) then current.pace or QUICK_SECONDS else 0
	table.remove(current.queue, 1)
	if beat.show and is_visible(event) then
		beat.show(event, camera.point(event.q or 0, event.r or 0))
	end
	if beat.apply then
		beat.apply(event)
	end
	return if item.name == "run_ended" then FEEL.change_seconds else wait
end

--- Whether events are still being played.
function playback.busy(): boolean
	return #state().queue > 0 or state().wait > 0
end

local function finish()
	local current = state()
	current.queue, current.wait, current.pace = {}, 0, nil
	camera.release()
	shown.catch_up()
end

--- Jumps to the end of what is being played.
function playback.skip()
	for _, item in state().queue do
		local apply = beats.by_event[item.name].apply
		if apply then
			apply(item.event)
		end
	end
	shown.outdate()
	finish()
end

function playback.update(dt: number)
	local current = state()
	if shown.replaced() then
		fx.clear()
		finish()
	end
	current.wait -= dt * clock.speed("turn_speed") * viewer.speed()
	while current.wait <= 0 and #current.queue > 0 do
		local item = current.queue[1]
		current.wait += if item.framed then perform(item) else frame(item)
		shown.outdate()
	end
	if not playback.busy() then
		finish()
	end
	camera.update(dt)
end

local function is_behind_a_turn(): boolean
	for _, item in state().queue do
		if item.name == "turn_started" then
			return true
		end
	end
	return false
end

for name in beats.by_event do
	play.hear(name, function(event: any)
		-- Something other than the player is driving the run, faster than it can be shown.
		if name == "turn_started" and is_behind_a_turn() then
			table.clear(state().queue)
		end
		table.insert(state().queue, { name = name, event = table.clone(event), framed = false })
	end)
end

return table.freeze(playback)
