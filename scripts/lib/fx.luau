--!strict
-- Particles, floating numbers and shake. Each burst or number belongs to a named space, and shows wherever that space
-- is drawn, so one can sit under a camera and another over the HUD. A particle's path is worked out from its age.
local app = require("@engine/app")
local content = require("@engine/content")
local gfx = require("@engine/gfx")

local ease = require("./ease")
local settings = require("./settings")
local theme = require("./theme")
local tween = require("./tween")
local ui = require("./ui")

--- `angle` turns the emitter, in radians. `color` replaces its colours.
export type BurstStyle = { space: string?, color: string?, scale: number?, angle: number?, delay: number? }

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

type Span = { min: number, max: number }

type Emitter = {
	count: number,
	shape: "dot" | "glow" | "spark" | "ring",
	art: string?,
	colors: { string },
	seconds: Span,
	speed: Span,
	size: Span,
	end_size: number,
	direction: number,
	spread: number,
	radius: number,
	gravity: number,
	drag: number,
	spin: number,
	stagger: number,
	additive: boolean,
}

type Burst = { emitter: string, x: number, y: number, at: number, seed: number, style: BurstStyle }
type Float = { words: string, x: number, y: number, at: number, style: FloatStyle }
type State = { bursts: { Burst }, floats: { Float }, serial: number, shake: number }

local MOST_BURSTS = 120
local MOST_FLOATS = 80
local SHAKE_SECONDS = 0.35

local emitters: { [string]: Emitter } = content.kind("emitters")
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

local function draw_shape(emitter: Emitter, x: number, y: number, size: number, angle: number, style: gfx.Style)
	if emitter.art then
		local tint, alpha = style.fill, style.alpha
		gfx.sprite(
			emitter.art,
			x,
			y,
			{ width = size, rotation = angle, tint = tint, alpha = alpha, additive = style.additive }
		)
	elseif emitter.shape == "spark" then
		style.stroke, style.fill, style.width = style.fill, nil, math.max(size / 5, 1)
		gfx.line({ x, y, x - math.sin(angle) * size, y + math.cos(angle) * size }, style)
	elseif emitter.shape == "ring" then
		style.stroke, style.fill, style.width = style.fill, nil, 3
		gfx.circle(x, y, size / 2, style)
	else
		style.blur = if emitter.shape == "glow" then size / 2 else nil
		gfx.circle(x, y, size / 2, style)
	end
end

local function draw_particle(burst: Burst, emitter: Emitter, index: number)
	local function roll(which: number): number
		return ease.noise(burst.seed, index * 8 + which)
	end
	local age = tween.now() - burst.at - roll(0) * emitter.stagger
	local life = age / ease.lerp(emitter.seconds.min, emitter.seconds.max, roll(1))
	if life < 0 or life >= 1 then
		return
	end
	local scale = burst.style.scale or 1
	local angle = math.rad(emitter.direction + (roll(2) - 0.5) * emitter.spread) + (burst.style.angle or 0)
	local travel = if emitter.drag > 0 then (1 - math.exp(-emitter.drag * age)) / emitter.drag else age
	local distance = ease.lerp(emitter.speed.min, emitter.speed.max, roll(3)) * travel
	local around, away = roll(4) * 2 * math.pi, math.sqrt(roll(5)) * emitter.radius
	local x = math.sin(angle) * distance + math.sin(around) * away
	local y = -math.cos(angle) * distance + math.cos(around) * away + emitter.gravity * age * age / 2
	local size = ease.lerp(emitter.size.min, emitter.size.max, roll(6)) * ease.lerp(1, emitter.end_size, ease.out(life))
	draw_shape(emitter, burst.x + x * scale, burst.y + y * scale, size * scale, angle + math.rad(emitter.spin) * age, {
		fill = theme.color(burst.style.color or emitter.colors[index % #emitter.colors + 1]),
		alpha = 1 - ease.into(life),
		additive = emitter.additive,
	})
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
	local current, now = state(), tween.now()
	local bursts, floats = {}, {}
	for _, burst in current.bursts do
		local emitter = emitters[burst.emitter]
		if emitter and now < burst.at + emitter.stagger + math.max(emitter.seconds.min, emitter.seconds.max) then
			table.insert(bursts, burst)
			local count = if settings.calm() then math.ceil(emitter.count / 4) else emitter.count
			for index = 1, if burst.style.space == space then count else 0 do
				draw_particle(burst, emitter, index)
			end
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
