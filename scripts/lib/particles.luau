--!strict
--!native
-- Draws a burst of an entry of the content kind `emitters`. A particle's path is worked out from its age.
local gfx = require("@engine/gfx")

local ease = require("./ease")
local theme = require("./theme")

--- `angle` turns the emitter, in radians. `color` replaces its colours.
export type Style = { space: string?, color: string?, scale: number?, angle: number?, delay: number? }
export type Burst = { emitter: string, x: number, y: number, at: number, seed: number, style: Style }
type Span = { min: number, max: number }

export type Emitter = {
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

local noise, lerp = ease.noise, ease.lerp

local particles = {}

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

local function draw_particle(burst: Burst, emitter: Emitter, index: number, since: number)
	local seed, rolls = burst.seed, index * 8
	local age = since - (if emitter.stagger > 0 then noise(seed, rolls) * emitter.stagger else 0)
	local life = age / lerp(emitter.seconds.min, emitter.seconds.max, noise(seed, rolls + 1))
	if life < 0 or life >= 1 then
		return
	end
	local scale = burst.style.scale or 1
	local angle = math.rad(emitter.direction + (noise(seed, rolls + 2) - 0.5) * emitter.spread)
		+ (burst.style.angle or 0)
	local travel = if emitter.drag > 0 then (1 - math.exp(-emitter.drag * age)) / emitter.drag else age
	local distance = lerp(emitter.speed.min, emitter.speed.max, noise(seed, rolls + 3)) * travel
	local x, y = math.sin(angle) * distance, -math.cos(angle) * distance + emitter.gravity * age * age / 2
	if emitter.radius > 0 then
		local around, away = noise(seed, rolls + 4) * 2 * math.pi, math.sqrt(noise(seed, rolls + 5)) * emitter.radius
		x, y = x + math.sin(around) * away, y + math.cos(around) * away
	end
	local size = lerp(emitter.size.min, emitter.size.max, noise(seed, rolls + 6))
		* lerp(1, emitter.end_size, ease.out(life))
	draw_shape(emitter, burst.x + x * scale, burst.y + y * scale, size * scale, angle + math.rad(emitter.spin) * age, {
		fill = theme.color(burst.style.color or emitter.colors[index % #emitter.colors + 1]),
		alpha = 1 - ease.into(life),
		additive = emitter.additive,
	})
end

--- Draws the first `count` particles of a burst, as they are some seconds after it went off.
function particles.draw(burst: Burst, emitter: Emitter, count: number, since: number)
	for index = 1, count do
		draw_particle(burst, emitter, index, since)
	end
end

return table.freeze(particles)
