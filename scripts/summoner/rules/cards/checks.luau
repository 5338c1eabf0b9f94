--!strict
-- What Summoner's content must satisfy beyond its schemas.
local cards = require("./cards")
local catalogue = require("@engine/content")
local check_list = require("@lib/effects/check")
local content = require("../../content")
local decks = require("./decks")
local effects = require("@engine/effects")
local kits = require("./kits")
local scaling = require("./scaling")

local NEEDS: { [string]: { string } } =
	{ radius = { "radius" }, nearest = { "radius" }, chain = { "radius", "count", "hop" }, random = { "count" } }
local UNCOUNTED = { "always", "summoned", "death", "land", "linger", "aftershock" }
local TRAITS = { taunt = true, stealth = true, opener = true, dash = true, siege = true } :: { [string]: boolean }

local function check_effect(effect: effects.Effect, report: catalogue.Reporter)
	if effect.star and not scaling.star_holder(effect) then
		report.error(effect, "star", `"{effect.star}" is no number of this effect or its target: name one that is`)
	end
	if TRAITS[effect.op] and effect.when ~= "always" then
		report.error(effect, "when", `{effect.op} is a trait: write when: "always"`)
	end
	if effect.op == "splash" or effect.op == "lifesteal" then
		if effect.when ~= "hit" then
			report.error(effect, "when", `{effect.op} needs an attack: write when: "hit"`)
		end
	end
	local needs: { string } = effect.target and NEEDS[effect.target.scope] or {}
	for _, field in needs do
		if not effect.target[field] then
			report.error(effect.target, nil, `a "{effect.target.scope}" target needs a {field}`)
		end
	end
	local status: string? = effect.status
	if status and effect.pulses and not content.statuses[status].pulse_ticks then
		report.error(effect, "pulses", `{status} does not pulse: give it ticks instead`)
	end
end

--- `owned` is whether the effects belong to something other than a status, which has a strength to fall back on.
local function check_effects(list: { effects.Effect }, report: catalogue.Reporter, owned: boolean)
	check_list(list, report, UNCOUNTED)
	for _, effect in list do
		check_effect(effect, report)
		if owned and (effect.op == "damage" or effect.op == "heal") and not effect.amount then
			report.error(effect, nil, `{effect.op} needs an amount`)
		elseif owned and effect.stat then
			report.error(effect, "op", `{effect.op} works in a status: inflict one, or change the card's stats`)
		end
	end
end

local function check_stats(entry: unknown, stats: { [string]: number }, report: catalogue.Reporter)
	local longest = (stats.shot_speed or 0) * content.tuning.shots.max_range_seconds
	if (stats.hp or 0) < 1 then
		report.error(entry, "stats", "a summon needs an hp of at least 1")
	elseif longest > 0 and (stats.range or 0) > longest then
		report.error(
			entry,
			"stats",
			`its shots cannot fly {stats.range}: keep range within {longest}, or raise shot_speed`
		)
	elseif (stats.damage or 0) > 0 and ((stats.attack_rate or 0) <= 0 or (stats.range or 0) <= 0) then
		report.error(entry, "stats", "a summon that deals damage needs an attack_rate and a range")
	end
end

local function check_kit(variant: content.Variant, kit: kits.Kit, report: catalogue.Reporter)
	if kit.form == "spell" and not kits.lead_effect(kit) then
		report.error(variant, nil, `this spell does nothing: add an effect with when: "{kit.strikes[1].fires}"`)
	elseif kit.damage > 0 and kit.windup >= kit.period then
		report.error(variant, nil, `its wind-up must be shorter than the {kit.period} ticks between its attacks`)
	end
end

local function check_variant(variant: content.Variant, report: catalogue.Reporter)
	check_effects(variant.effects, report, true)
	for _, rarity in cards.RARITIES do
		local cell = if variant.grid then variant.grid[rarity] else nil
		if cell and cell.effects then
			check_effects(cell.effects, report, true)
		end
		if variant.perks[rarity] then
			check_effects(variant.perks[rarity].effects, report, true)
		end
	end
	local stats = kits.baseline(variant)
	if variant.star and not stats[variant.star] then
		report.error(variant, "star", `it has no {variant.star}: add one to its stats`)
	end
	local rarest = cards.plain(variant.id, cards.RARITIES[#cards.RARITIES])
	local built, kit = pcall(kits.of_card, rarest, nil)
	for _, perk in cards.perks(rarest) do
		for stat in perk.boosts do
			if not stats[stat] then
				report.error(perk, "boosts", `it has no {stat} to boost: add one to its stats`)
			end
		end
	end
	if built then
		-- A perk may give a spell the effect that its common card lacks.
		check_kit(variant, if kit.form == "spell" then kits.of_card(cards.plain(variant.id), nil) else kit, report)
	end
	if built and kit.form ~= "spell" then
		check_stats(variant, kit.stats, report)
	end
end

local function check_decks(report: catalogue.Reporter)
	local limits = content.tuning.deck
	if #catalogue.ids("variants") * limits.max_copies < limits.max_cards then
		report.error(limits, "max_cards", "there are too few variants to fill a deck of this size")
	end
	local size = content.economy.start.deck_size
	if size < limits.min_cards or size > limits.max_cards then
		report.error(content.economy.start, "deck_size", `a deck has {limits.min_cards} to {limits.max_cards} cards`)
	end
	for _, id in catalogue.ids("duels") do
		local fault = decks.fault(decks.of_duel(content.duels[id]))
		if fault then
			report.error(content.duels[id], "deck", fault)
		end
	end
	for _, id in catalogue.ids("ai_levels") do
		local held = content.ai_levels[id].deck_size
		if held and (held < limits.min_cards or held > limits.max_cards) then
			report.error(
				content.ai_levels[id],
				"deck_size",
				`a deck has {limits.min_cards} to {limits.max_cards} cards`
			)
		end
	end
end

local function check_twist(twist: content.Twist, report: catalogue.Reporter)
	check_effects(twist.effects, report, true)
	for _, post in twist.garrison do
		if cards.archetype(cards.plain(post.variant)).form == "spell" then
			report.error(post, "variant", "a garrison is of units or structures: make a spell the omen")
		end
	end
end

catalogue.check(function(report: catalogue.Reporter)
	for _, kind in { "archetypes", "quirks", "statuses" } do
		for _, id in catalogue.ids(kind) do
			check_effects(catalogue.kind(kind)[id].effects, report, kind ~= "statuses")
		end
	end
	for _, id in catalogue.ids("heroes") do
		check_effects(content.heroes[id].signature.effects, report, true)
	end
	for _, id in catalogue.ids("tokens") do
		check_stats(content.tokens[id], content.tokens[id].stats, report)
	end
	for _, id in catalogue.ids("variants") do
		check_variant(content.variants[id], report)
	end
	for _, id in catalogue.ids("duels") do
		local twist = content.duels[id].twist
		if twist then
			check_twist(twist, report)
		end
	end
	check_decks(report)
end)

return nil
