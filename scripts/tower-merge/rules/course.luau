--!strict
-- What the run's campaign, difficulty and map make of the listed waves. A campaign may play only some of them, so a
-- wave's number in the list, which the rules go by, can differ from its place in the run, which the player is shown.
local content = require("../content")
local field = require("./field")
local pacing = require("./pacing")
local record = require("@lib/effects/record")
local state = require("./state")

local course = {}

local function factor(curve: { content.Factor }, wave: number): number
	return if #curve > 0 then pacing.along(curve, "factor", wave) else 1
end

function course.campaign(): content.Campaign
	return content.campaigns[state.run().campaign]
end

--- How many waves a campaign has.
function course.length(campaign: content.Campaign): number
	return if #campaign.waves > 0 then #campaign.waves else pacing.last_wave
end

--- The wave whose clearing wins the run.
function course.last_wave(): number
	local waves = course.campaign().waves
	return waves[#waves] or pacing.last_wave
end

--- The wave that is played after another. After 0 comes the first.
function course.after(wave: number): number
	for _, listed in course.campaign().waves do
		if listed > wave then
			return listed
		end
	end
	return wave + 1
end

--- A wave's place in the run: how many of the run's waves come no later.
function course.place(wave: number): number
	local waves, place = course.campaign().waves, 0
	for _, listed in waves do
		place += if listed <= wave then 1 else 0
	end
	return place + math.max(wave - (waves[#waves] or 0), 0)
end

--- What a wave pays in this campaign for clearing it, and for each kill.
function course.rewards(wave: number): (number, number)
	local share, clear, kill = factor(course.campaign().pay, wave), pacing.rewards(wave)
	return math.floor(clear * share), math.floor(kill * share)
end

--- An enemy's health in a wave, after the campaign, the difficulty and the map have each had their say.
function course.toughen(health: number, wave: number): number
	local campaign, difficulty, map =
		course.campaign(), content.difficulties[state.run().difficulty], field.layout().map
	local scaled = record.mul("max_health", health, factor(campaign.health, wave), campaign, "health")
	scaled = record.mul("max_health", scaled, factor(difficulty.health, wave), difficulty, "health")
	return record.mul("max_health", scaled, factor(map.health, wave), map, "health")
end

return table.freeze(course)
