--!strict
--!native
-- The screens' clock, and values that move with it. Each is kept under a key, so that it survives a reload.
local app = require("@engine/app")

local settings = require("./settings")

type Follower = { value: number, seen: number }
type State =
	{ now: number, dt: number, calm: boolean, started: { [string]: number }, followers: { [string]: Follower } }

local FORGET_FOLLOWER_SECONDS = 0.5
local FORGET_START_SECONDS = 60

local state = app.state("ui.tween", { now = 0, dt = 0, calm = false, started = {}, followers = {} } :: State)

local tween = {}

--- Moves the clock on. The screen stack calls it once a frame.
function tween.advance(dt: number)
	local current = state()
	for key, follower in current.followers do
		if current.now - follower.seen > FORGET_FOLLOWER_SECONDS then
			current.followers[key] = nil
		end
	end
	for key, at in current.started do
		if current.now - at > FORGET_START_SECONDS then
			current.started[key] = nil
		end
	end
	current.now += dt
	current.dt, current.calm = dt, settings.calm()
end

--- Seconds since the screens started. It runs on while a run is paused.
function tween.now(): number
	return state().now
end

--- The length of this frame in seconds.
function tween.dt(): number
	return state().dt
end

--- Starts the timer of a key, now or after a delay.
function tween.start(key: string, delay: number?)
	state().started[key] = state().now + (delay or 0)
end

--- Seconds since `start`: negative during the delay, and endless for a key that was not started in the last minute.
function tween.since(key: string): number
	local current = state()
	local at = current.started[key]
	return if at then current.now - at else math.huge
end

--- How far a timer has come through `seconds`, from 0 to 1. One that was never started has finished.
function tween.progress(key: string, seconds: number): number
	return math.clamp(tween.since(key) / seconds, 0, 1)
end

--- A value that glides after `target`, faster for a higher `rate`. It begins at `from`, or at the target.
function tween.toward(key: string, target: number, rate: number?, from: number?): number
	local current = state()
	local follower = current.followers[key] or { value = from or target, seen = -1 }
	if follower.seen ~= current.now then
		local rest = (target - follower.value) * math.exp(-(rate or 14) * current.dt)
		follower.value = if math.abs(rest) < 0.002 or current.calm then target else target - rest
		follower.seen = current.now
	end
	current.followers[key] = if follower.value == from and target == from then nil else follower
	return follower.value
end

--- Glides between 0 and 1 as `on` changes: a hover, or a panel that slides.
function tween.switch(key: string, on: boolean, rate: number?): number
	if not on and not state().followers[key] then
		return 0
	end
	return tween.toward(key, if on then 1 else 0, rate or 18, 0)
end

--- The clock for motion that only decorates. It stands at 0 under reduced motion.
function tween.ambient(): number
	local current = state()
	return if current.calm then 0 else current.now
end

--- Swings between -1 and 1 every `seconds`. It rests at 0 under reduced motion.
function tween.wave(seconds: number, phase: number?): number
	local current = state()
	return if current.calm then 0 else math.sin((current.now / seconds + (phase or 0)) * 2 * math.pi)
end

return table.freeze(tween)
