--!strict
-- A hero's numbers at a level.
local content = require("../../content")
local game = require("@engine/game")
local percent = require("./percent")
local rules = require("@engine/rules")

--- Whoever plays a card.
export type Summoner = { hero: string, level: number }

--- `regen` is in mana points a tick, rounded for display; the battle rounds once, with its other factors.
export type Stats = {
	base_hp: number,
	start_mana: number,
	mana_cap: number,
	regen: number,
	regen_percent: number,
	summon_speed_percent: number,
	charge_ticks: number,
	affinity_percent: number,
	signature_percent: number,
}

local heroes = {}

heroes.MAX_LEVEL = #content.economy.level_xp + 1

heroes.stats = rules.define("heroes.stats", "A hero's numbers at a level.", function(id: string, level: number): Stats
	local hero, levels, gained = content.heroes[id], content.tuning.levels, level - 1
	local regen_percent = 100 + levels.regen_percent * gained
	return {
		base_hp = percent(hero.base_hp, 100 + levels.hp_percent * gained),
		start_mana = hero.start_mana,
		mana_cap = hero.mana_cap,
		regen = percent(hero.regen, regen_percent),
		regen_percent = regen_percent,
		summon_speed_percent = hero.summon_speed_percent,
		charge_ticks = math.max(0, hero.charge_seconds - levels.charge_seconds * gained) * game.tick_rate(),
		affinity_percent = if level >= levels.mastery_level then hero.mastered_percent else hero.affinity_percent,
		signature_percent = if level >= levels.signature_level then levels.signature_percent else 100,
	}
end)

--- A hero's numbers as the rival of a duel with that twist.
function heroes.twisted(stats: Stats, twist: content.Twist?): Stats
	if not twist then
		return stats
	end
	local bent = table.clone(stats)
	bent.base_hp = percent(stats.base_hp, twist.base_hp_percent)
	bent.start_mana = math.min(twist.start_mana or stats.start_mana, stats.mana_cap)
	bent.regen, bent.regen_percent =
		percent(stats.regen, twist.regen_percent), percent(stats.regen_percent, twist.regen_percent)
	bent.charge_ticks = percent(stats.charge_ticks, twist.charge_percent)
	return bent
end

heroes.affinity = rules.define(
	"heroes.affinity",
	"The percentage of its damage that a card of an element deals under a hero.",
	function(summoner: Summoner, element: string): number
		local hero = content.heroes[summoner.hero]
		local matches = hero.all_elements or hero.affinity == element
		return if matches then heroes.stats(summoner.hero, summoner.level).affinity_percent else 100
	end
)

return table.freeze(heroes)
