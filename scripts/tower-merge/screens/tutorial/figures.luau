--!strict
-- The figures that a hint's text can name, read from the rules so that tuning never makes a hint wrong.
local engine_content = require("@engine/content")

local campaign = require("../../queries/campaign")
local content = require("../../content")
local fill = require("@lib/fill")
local format = require("@lib/format")
local forms = require("../../queries/forms")
local text = require("@lib/text")

local function percent(share: number): number
	return math.round(share * 100)
end

local function armor(id: string): number
	local kind = content.enemy_types[id]
	return if kind then percent(kind.armor) else 0
end

local function advantage(): number
	local best = 1
	for _, attribute in content.attributes do
		for _, multiplier in attribute.against do
			best = math.max(best, multiplier)
		end
	end
	return best
end

local FIXED: { [string]: number } = {
	lives = content.tuning.lives,
	boss_lives = content.tuning.boss_leak_lives,
	price = forms.stages[1].spawn_price or 0,
	fee = forms.stages[1].digivolve_fee or 0,
	ready_level = forms.stages[1].base_max_level,
	level_price = content.tuning.level_price,
	level_damage = percent(content.tuning.damage_per_level),
	level_speed = percent(content.tuning.speed_per_level),
	air_range = content.tuning.flying_range,
	origin_reach = content.tuning.origin_reach,
	advantage = advantage(),
	tank_armor = armor("tank"),
	shield_armor = armor("shielded"),
}

-- These figures come with their noun, in the form that their count needs.
local COUNTED: { [string]: { text: string, count: number } } = {
	all_lives = { text = "hint.lives", count = FIXED.lives },
	boss_toll = { text = "hint.lives", count = FIXED.boss_lives },
	origin_stages = { text = "hint.stages", count = FIXED.origin_reach },
}

local function figure(name: string): string
	if COUNTED[name] then
		return text(COUNTED[name].text, COUNTED[name])
	elseif FIXED[name] then
		return format.figure(FIXED[name])
	end
	local boss = campaign.preview(campaign.run().wave).boss
	if not boss then
		return text("hint.no_boss")
	end
	return if name == "boss" then content.enemies[boss.species].name else format.count(boss.health)
end

engine_content.check(function(report: engine_content.Reporter)
	for _, hint in content.hints do
		for name in string.gmatch(hint.title .. hint.text, "{([%w_]+)[|}]") do
			local fixed = FIXED[name :: string] or COUNTED[name :: string]
			if not fixed and name ~= "boss" and name ~= "boss_health" then
				report.error(
					hint,
					"text",
					`a hint cannot name "{name}": use one listed in screens/tutorial/figures.luau`
				)
			end
		end
	end
end)

--- A hint's words with its figures filled in. `{boss}` and `{boss_health}` are those of the current wave.
return function(hint: content.Hint, field: "title" | "text"): string
	local words, values = if field == "title" then hint.title else hint.text, {}
	for name in string.gmatch(words, "{([%w_]+)[|}]") do
		values[name :: string] = figure(name :: string)
	end
	return fill(words, values, `hints/{hint.id}/{field}`)
end
