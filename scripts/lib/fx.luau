--!strict
-- Particles, floating numbers and shake. Each burst or number belongs to a named space, and shows wherever that space
-- is drawn, so one can sit under a camera and another over the HUD.
local app = require("@engine/app")
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local ease = require("./ease")
local particles = require("./particles")
local settings = require("./settings")
local tween = require("./tween")
local ui = require("./ui")

export type BurstStyle = particles.Style

--- `rise` and `drift` are how far it moves up and sideways.
export type FloatStyle = {
	space: string?,
	color: string?,
	size: number?,
	icon: string?,
	seconds: number?,
	rise: number?,
	drift: number?,
	--- Puts a dark pill behind it, for a busy background.
	backed: boolean?,
	delay: number?,
}

type Burst = particles.Burst
type Float = { words: string, x: number, y: number, at: number, style: FloatStyle }
type State = { bursts: { Burst }, floats: { Float }, serial: number, shake: number }

local MOST_BURSTS = 120
local MOST_FLOATS = 80
local SHAKE_SECONDS = 0.35

local emitters: { [string]: particles.Emitter } = content.kind("emitters")
local state = app.state("ui.fx", { bursts = {}, floats = {}, serial = 0, shake = 0 } :: State)

local fx = {}

local function add<T>(list: { T }, item: T, most: number)
	table.insert(list, item)
	if #list > most then
		table.remove(list, 1)
	end
end

--- Sets off an entry of the content kind `emitters`.
function fx.burst(emitter: string, x: number, y: number, style: BurstStyle?)
	if not emitters[emitter] then
		error(`there is no emitter "{emitter}": add it to emitters.ron`, 2)
	end
	local current = state()
	local given: BurstStyle = style or {}
	current.serial = current.serial % 997 + 1
	local at = tween.now() + (given.delay or 0)
	add(current.bursts, { emitter = emitter, x = x, y = y, at = at, seed = current.serial, style = given }, MOST_BURSTS)
end

--- Lets a number or a word float up from a point and fade.
function fx.float(words: string, x: number, y: number, style: FloatStyle?)
	local given: FloatStyle = style or {}
	add(
		state().floats,
		{ words = words, x = x, y = y, at = tween.now() + (given.delay or 0), style = given },
		MOST_FLOATS
	)
end

local function shake_left(): number
	return state().shake * (1 - tween.progress("ui.shake", SHAKE_SECONDS))
end

--- Starts a shake of up to `strength` units.
function fx.shake(strength: number)
	state().shake = math.max(strength, shake_left())
	tween.start("ui.shake")
end

--- How far the shake moves things now: add it to a camera. It is 0 under reduced motion.
function fx.shake_offset(): (number, number)
	local strength = shake_left()
	return strength * tween.wave(0.071), strength * tween.wave(0.093, 0.3)
end

function fx.clear()
	table.clear(state().bursts)
	table.clear(state().floats)
end

local function draw_float(float: Float, life: number)
	local style, moved = float.style, if settings.calm() then 0.5 else ease.out(life)
	local x, y = float.x + (style.drift or 0) * moved, float.y - (style.rise or 44) * moved
	local size = style.size or 20
	local pop = if settings.calm() then 1 else 0.5 + 0.5 * ease.back(life * 6)
	gfx.group({ x = x, y = y, scale = pop, alpha = 1 - ease.into(life * 2 - 1) }, function()
		if style.backed then
			local width, height = ui.measure(float.words, { size = size, font = "bold" })
			width += 20 + (if style.icon then size + 2 else 0)
			gfx.rect(-width / 2, -height / 2, width, height, { fill = "#100e18b8", radius = height / 2 })
		end
		local width = ui.text(float.words, if style.icon then size / 2 else 0, 0, {
			size = size,
			font = "bold",
			color = style.color or "#ffffff",
			outline = "#100e18dd",
			align = "center",
			valign = "middle",
			loose = true,
		})
		if style.icon then
			ui.icon(style.icon, -width / 2 - 2, 0, size)
		end
	end)
end

--- Draws the bursts and numbers of a space, in the current group. Without a name, those that were given none.
function fx.draw(space: string?)
	local current, now, calm = state(), tween.now(), settings.calm()
	local bursts, floats = {}, {}
	for _, burst in current.bursts do
		local emitter = emitters[burst.emitter]
		if emitter and now < burst.at + emitter.stagger + math.max(emitter.seconds.min, emitter.seconds.max) then
			table.insert(bursts, burst)
			local count = if calm then math.ceil(emitter.count / 4) else emitter.count
			particles.draw(burst, emitter, if burst.style.space == space then count else 0, now - burst.at)
		end
	end
	for _, float in current.floats do
		local life = (now - float.at) / (float.style.seconds or 1)
		if life < 1 then
			table.insert(floats, float)
			if life >= 0 and float.style.space == space then
				draw_float(float, life)
			end
		end
	end
	current.bursts, current.floats = bursts, floats
end

return table.freeze(fx)
