--!strict
-- What a hero's levels give, in words.
local cards = require("../../queries/cards")
local content = require("../../content")
local format = require("@lib/format")
local game = require("@engine/game")
local text = require("@lib/text")

local growth = {}

--- Mana points a tick, as mana a second.
function growth.mana_rate(regen: number): string
	return format.number(regen * game.tick_rate() / content.tuning.points_per_mana, 3)
end

--- All that a hero gains from one level to another, or nil if that is nothing.
function growth.gains(hero: string, from: number, to: number): string?
	local before, after = cards.hero_stats(hero, from), cards.hero_stats(hero, math.min(to, cards.MAX_HERO_LEVEL))
	local words: string? = nil
	local function add(id: string, gain: number)
		if gain > 0 then
			local part = text(`growth.{id}`, { gain = gain, signature = content.heroes[hero].signature.name })
			words = if words then text("growth.pair", { first = words, second = part }) else part
		end
	end
	add("signature", after.signature_percent - before.signature_percent)
	add("affinity", after.affinity_percent - before.affinity_percent)
	add("base_hp", after.base_hp - before.base_hp)
	add("regen", after.regen_percent - before.regen_percent)
	add("charge", (before.charge_ticks - after.charge_ticks) / game.tick_rate())
	return words
end

--- A sentence on what the next level gives.
function growth.next(hero: string, level: number): string
	local gains = growth.gains(hero, level, level + 1)
	return if gains then text("growth.next", { level = level + 1, gains = gains }) else text("growth.top")
end

return table.freeze(growth)
