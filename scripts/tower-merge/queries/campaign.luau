--!strict
-- How far the run has come, and who comes in each wave.
local awards = require("../rules/awards")
local content = require("../content")
local course = require("../rules/course")
local enemies = require("../rules/enemies")
local game = require("@engine/game")
local pacing = require("../rules/pacing")
local schedule = require("../rules/schedule")
local state = require("../rules/state")
local waves = require("../rules/waves")
local world = require("@engine/world")

type Recruit = enemies.Recruit
type Counts = { [string]: number }

export type Run = state.Run
export type Group = { species: string, type: string, count: number, health: number }
export type BossPreview = {
	species: string,
	rank: string,
	abilities: { string },
	health: number,
	fatal: boolean,
	returns: boolean,
	lane: number,
}

--- The counts leave the boss out. `place` is the number that the player is shown, and `gap` is in ticks.
export type Preview = {
	wave: number,
	place: number,
	phase: string,
	threat: string?,
	gap: number,
	total: number,
	groups: { Group },
	attributes: Counts,
	stages: Counts,
	modifiers: Counts,
	flying: number,
	clear_reward: number,
	kill_reward: number,
	boss: BossPreview?,
}

-- How many waves after the current one a player can look at.
local FORESIGHT = 9

local campaign = {
	last_wave = pacing.last_wave,
	length = course.length,
	place = course.place,
	phase = pacing.phase,
	band = pacing.band,
	medal = awards.medal,
	usual_health = pacing.health,
	run = state.run,
	tally = state.tally,
	remaining = waves.remaining,
	ticking = waves.ticking,
	save_point = waves.save_point,
}

--- The seconds between two enemies at a point of the list of waves, in a wave that has no threat.
function campaign.usual_gap(wave: number): number
	return pacing.band(content.pacing.gaps, wave).ticks / game.tick_rate()
end

local function count(counts: Counts, id: string)
	counts[id] = (counts[id] or 0) + 1
end

local function note(preview: Preview, recruit: Recruit)
	local species = content.enemies[recruit.species]
	local kind = recruit.type or species.type
	preview.total += 1
	preview.flying += if content.enemy_types[kind].flying then 1 else 0
	count(preview.attributes, species.attribute)
	count(preview.stages, species.stage)
	for _, id in recruit.modifiers or {} :: { string } do
		count(preview.modifiers, id)
	end
	for _, group in preview.groups do
		if group.species == recruit.species and group.type == kind then
			group.count += 1
			return
		end
	end
	local health = enemies.full_health({ species = recruit.species, type = kind }, preview.wave)
	table.insert(preview.groups, { species = recruit.species, type = kind, count = 1, health = health })
end

local function boss_preview(recruit: Recruit, leader: enemies.Leader, wave: number): BossPreview
	return {
		species = recruit.species,
		rank = leader.rank,
		abilities = table.clone(leader.abilities),
		health = enemies.full_health(recruit, wave),
		fatal = leader.fatal == true,
		returns = leader.returns == true,
		lane = recruit.lane or 1,
	}
end

local function survey(wave: number): Preview
	local threat, clear_reward, kill_reward = pacing.threat(wave), course.rewards(wave)
	local preview: Preview = {
		wave = wave,
		place = course.place(wave),
		phase = pacing.phase(wave).name,
		threat = if threat then threat.id else nil,
		gap = pacing.gap(wave),
		total = 0,
		groups = {},
		attributes = {},
		stages = {},
		modifiers = {},
		flying = 0,
		clear_reward = clear_reward,
		kill_reward = kill_reward,
	}
	for _, recruit in schedule.draw_up(wave) do
		if recruit.boss then
			preview.boss = boss_preview(recruit, recruit.boss, wave)
		else
			note(preview, recruit)
		end
	end
	return preview
end

local previews = world.cache(function(): { [number]: Preview }
	return {}
end)

--- The preview of any wave, worked out once. Read only.
function campaign.preview(wave: number): Preview
	local known = previews.get()
	known[wave] = known[wave] or survey(wave)
	return known[wave]
end

--- The previews that the player can look at: the current wave's, and then those after it.
function campaign.ahead(): { Preview }
	local run = state.run()
	local found, wave = { campaign.preview(run.wave) }, course.after(run.wave)
	while #found <= FORESIGHT and (run.endless or wave <= course.last_wave()) do
		table.insert(found, campaign.preview(wave))
		wave = course.after(wave)
	end
	return found
end

return table.freeze(campaign)
