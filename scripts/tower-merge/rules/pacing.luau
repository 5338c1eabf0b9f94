--!strict
-- What a wave's number decides: health, pay, spacing and endless scaling.
local content = require("../content")
local rules = require("@engine/rules")

local curves, endless = content.pacing, content.endless

local last_wave = 0
while content.waves[`wave_{last_wave + 1}`] do
	last_wave += 1
end

local pacing = { last_wave = last_wave }

--- The band that holds a wave, from a list by rising `from_wave`.
function pacing.band<T>(bands: { T }, wave: number): T
	local found = bands[1]
	for _, band in bands do
		if (band :: any).from_wave <= wave then
			found = band
		end
	end
	return found
end

--- The value at a wave of a curve that runs in straight lines through its points, and level beyond its ends.
function pacing.along(points: { any }, key: string, wave: number): number
	local before = points[1]
	for _, point in points do
		if point.wave > wave then
			local share = if point == before then 0 else (wave - before.wave) / (point.wave - before.wave)
			return before[key] + (point[key] - before[key]) * share
		end
		before = point
	end
	return before[key]
end

pacing.health = rules.define("wave_health", "The health of a standard enemy in a wave.", function(wave: number): number
	return pacing.along(curves.health, "health", math.min(wave, last_wave))
		* (1 + endless.health_per_wave * math.max(wave - last_wave, 0))
end)

--- A wave's entry in the list, or nil for an endless one.
function pacing.listed(wave: number): content.Wave?
	return content.waves[`wave_{wave}`]
end

--- What a listed wave asks of the army, if it asks anything in particular.
function pacing.threat(wave: number): content.Threat?
	local listed = pacing.listed(wave)
	return if listed and listed.threat then content.threats[listed.threat] else nil
end

pacing.scaling = rules.define(
	"endless_scaling",
	"What a wave multiplies speed by, and adds to armour.",
	function(wave: number): (number, number)
		local beyond = math.max(wave - last_wave, 0)
		return math.min(1 + endless.speed_per_wave * beyond, endless.speed_cap), endless.armor_per_wave * beyond
	end
)

pacing.rewards = rules.define(
	"wave_rewards",
	"What a wave pays for clearing it, and for each kill.",
	function(wave: number): (number, number)
		local band, rise = pacing.band(curves.rewards, wave), curves.reward_growth
		local percent = 100 + rise.percent * math.max(math.min(wave, rise.until_wave) - rise.after_wave, 0)
		return band.clear * percent // 100, band.kill * percent // 100
	end
)

pacing.gap = rules.define("spawn_gap", "The ticks between two enemies of a wave.", function(wave: number): number
	local threat = pacing.threat(wave)
	return math.ceil(pacing.band(curves.gaps, wave).ticks * (if threat then threat.gap else 1))
end)

function pacing.phase(wave: number): content.Phase
	return pacing.band(curves.phases, wave)
end

return table.freeze(pacing)
