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

local function curve_at(wave: number): number
	local before = curves.health[1]
	for _, point in curves.health do
		if point.wave > wave and point ~= before then
			return before.health + (point.health - before.health) * (wave - before.wave) / (point.wave - before.wave)
		end
		before = point
	end
	return before.health
end

pacing.health = rules.define("wave_health", "The health of a standard enemy in a wave.", function(wave: number): number
	return curve_at(math.min(wave, last_wave)) * (1 + endless.health_per_wave * math.max(wave - last_wave, 0))
end)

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
	return pacing.band(curves.gaps, wave).ticks
end)

function pacing.phase(wave: number): content.Phase
	return pacing.band(curves.phases, wave)
end

return table.freeze(pacing)
