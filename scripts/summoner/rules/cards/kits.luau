--!strict
-- A kit is what a card, token, signature or base is in battle, with every number worked out. Kits are derived from
-- content and never stored, so an edit reaches units that are already fighting.
local cards = require("./cards")
local content = require("../../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local heroes = require("./heroes")
local percent = require("./percent")
local record = require("@lib/effects/record")
local rules = require("@engine/rules")
local scaling = require("./scaling")

export type Form = "unit" | "structure" | "spell" | "base"

export type Kit = {
	name: string,
	form: Form,
	element: string,
	-- A card has these. A token has `token`, and the rarity and look of the card that made it.
	archetype: string?,
	variant: string?,
	token: string?,
	rarity: string?,
	look: cards.Look?,
	mana: number,
	--- The size of its squad as a duel opens.
	count: number,
	formation: string,
	--- The gap between its members.
	spacing: number,
	--- The art that its highest perk shows it with.
	emblem: string?,
	--- The percentage of its damage that it deals under its hero.
	affinity: number,
	effects: { effects.Effect },
	--- The triggers that its effects listen for.
	triggers: { [string]: boolean },

	--- Every stat by name. The fields after it are those that a tick reads, in ticks and pixels a tick.
	stats: { [string]: number },
	hp: number,
	damage: number,
	range: number,
	aggro: number,
	step: number,
	shot_step: number,
	period: number,
	windup: number,
	lifetime: number,
	radius: number,
	deploy_ticks: number,
	flying: boolean,
	hits_air: boolean,
	stance: string,
	retreats: boolean,
	--- Its `interval` effects fire on multiples of this; 0 if it has none.
	beat: number,
	-- What its `always` effects set.
	taunt: number,
	stealth: boolean,
	opener: number,
	dashes: boolean,
	dash: number,
	siege: number,

	aimed: boolean,
	bolt_speed: number?,
	delay_ticks: number,
	strikes: { content.Strike },
}

local tuning = content.tuning
local TICK_RATE = game.tick_rate()
local AT_THE_AIM: { content.Strike } = { { fires = "land", forward = 0, across = 0, after_ticks = 0, pulses = 1 } }

local kits = {}

effects.trigger("always", "A summon's kit is being worked out; the kit is in `cast.data`.")

effects.op("taunt", "Enemies within `radius` must target the owner.", function(cast: effects.Cast)
	(cast.data :: Kit).taunt = cast.effect.radius
end)

effects.op("stealth", "The owner is unseen until it is detected or exposed.", function(cast: effects.Cast)
	(cast.data :: Kit).stealth = true
end)

effects.op("opener", "A swing from stealth deals `percent` more.", function(cast: effects.Cast)
	(cast.data :: Kit).opener = cast.effect.percent
end)

effects.op("dash", "The owner charges its target, and that swing deals `percent` more.", function(cast: effects.Cast)
	local kit: Kit = cast.data
	kit.dashes, kit.dash = true, cast.effect.percent
end)

effects.op("siege", "The owner's attacks deal structures and bases `percent` more.", function(cast: effects.Cast)
	(cast.data :: Kit).siege = cast.effect.percent
end)

local function blank(name: string, form: Form, element: string): Kit
	return {
		name = name,
		form = form,
		element = element,
		mana = 0,
		count = 1,
		formation = "line",
		spacing = tuning.spacing,
		affinity = 100,
		effects = {},
		triggers = {},
		stats = {},
		hp = 0,
		damage = 0,
		range = 0,
		aggro = 0,
		step = 0,
		shot_step = 0,
		period = 0,
		windup = 0,
		lifetime = 0,
		radius = 0,
		deploy_ticks = 0,
		flying = false,
		hits_air = false,
		stance = "advance_on_clear",
		retreats = false,
		beat = 0,
		taunt = 0,
		stealth = false,
		opener = 0,
		dashes = false,
		dash = 0,
		siege = 0,
		aimed = true,
		delay_ticks = 0,
		strikes = AT_THE_AIM,
	}
end

local function set_stats(kit: Kit, stats: { [string]: number })
	local shoots = (stats.shot_speed or 0) > 0
	local aggro = if shoots then "ranged" else "melee"
	stats.aggro = stats.aggro or record.base("aggro", (tuning.aggro :: any)[aggro], tuning.aggro, aggro, "explain.base")
	stats.sight = stats.sight or record.base("sight", tuning.sight, tuning, "sight", "explain.base")
	stats.detect = stats.detect or record.base("detect", tuning.detect, tuning, "detect", "explain.base")
	kit.stats = stats
	kit.hp, kit.damage, kit.range, kit.aggro = stats.hp or 1, stats.damage or 0, stats.range or 0, stats.aggro
	kit.step = if kit.form == "unit" then (stats.speed or 0) / TICK_RATE else 0
	kit.shot_step = (stats.shot_speed or 0) / TICK_RATE
	kit.period = if (stats.attack_rate or 0) > 0 then math.round(TICK_RATE / stats.attack_rate) else 0
	kit.windup, kit.lifetime = stats.windup_ticks or 0, stats.lifetime_ticks or 0
	kit.radius = if kit.form == "unit" then tuning.radius.unit else tuning.radius.structure
	kit.hits_air = shoots
end

local function common_divisor(first: number, second: number): number
	return if second == 0 then first else common_divisor(second, first % second)
end

local function add_effects(kit: Kit, list: { effects.Effect })
	for _, effect in list do
		if effect.percent_of_hp then
			effect.amount = percent(kit.hp, effect.percent_of_hp)
		end
		if effect.when == "interval" then
			effect.every_ticks = effect.every_ticks or tuning.pulse_ticks
			kit.beat = common_divisor(effect.every_ticks, kit.beat)
		end
		kit.triggers[effect.when] = true
		table.insert(kit.effects, table.freeze(effect :: content.Effect))
	end
	effects.run(list, "always", { data = kit })
end

--- Gives a summon's kit more effects, as they are written.
function kits.endow(kit: Kit, list: { effects.Effect })
	add_effects(kit, scaling.summon_effects(list, scaling.starred(100)))
end

--- A variant's stats as written, before rarity and rolls.
function kits.baseline(variant: content.Variant): { [string]: number }
	local stats = table.clone(content.archetypes[variant.archetype].stats)
	for stat, value in variant.stats do
		stats[stat] = value
	end
	return stats
end

local function fill_summon(kit: Kit, card: cards.Card, summon_speed: number)
	local variant, archetype, scale = content.variants[card.variant], cards.archetype(card), scaling.of_card(card)
	local stats = kits.baseline(variant)
	for stat, value in stats do
		stats[stat] = scaling.boosted(stat, scaling.stat(stat, value, card, scale), card)
	end
	set_stats(kit, stats)
	kit.count, kit.formation = variant.count or archetype.count, archetype.formation
	kit.spacing = percent(tuning.spacing, archetype.spread_percent)
	kit.flying, kit.stance, kit.retreats = archetype.flying, variant.stance, variant.retreats
	kit.hits_air = kit.hits_air and not variant.ground_only
	local deploy = if kit.form == "unit" then tuning.deploy_ticks.unit else tuning.deploy_ticks.structure
	local haste = if card.quirk then content.quirks[card.quirk].deploy_percent else 100
	kit.deploy_ticks = math.round(deploy * haste / summon_speed)
	add_effects(kit, scaling.summon_effects(archetype.effects, scale))
	add_effects(kit, scaling.summon_effects(variant.effects, scale))
end

local function fill_spell(kit: Kit, card: cards.Card)
	local variant, scale = content.variants[card.variant], scaling.of_card(card)
	local list = variant.effects
	kit.bolt_speed, kit.delay_ticks, kit.strikes =
		variant.bolt_speed, variant.delay_ticks or 0, variant.strikes or AT_THE_AIM
	for rank = 1, cards.rank(card.rarity) do
		local cell = if variant.grid then variant.grid[cards.RARITIES[rank]] else nil
		if cell then
			list = cell.effects or list
			kit.bolt_speed = cell.bolt_speed or kit.bolt_speed
			kit.delay_ticks = cell.delay_ticks or kit.delay_ticks
			kit.strikes = cell.strikes or kit.strikes
		end
	end
	add_effects(kit, scaling.spell_effects(list, scale))
	add_effects(kit, scaling.spell_effects(cards.archetype(card).effects, scale))
end

local function add_perks(kit: Kit, card: cards.Card)
	for _, perk in cards.perks(card) do
		kit.count += perk.members
		kit.emblem = perk.emblem or kit.emblem
		kit.strikes = table.move(perk.strikes, 1, #perk.strikes, #kit.strikes + 1, table.clone(kit.strikes))
		kits.endow(kit, perk.effects)
	end
end

kits.of_card = rules.define(
	"kits.of_card",
	"What a card is in battle, under a hero if one is given.",
	function(card: cards.Card, summoner: heroes.Summoner?): Kit
		local archetype = cards.archetype(card)
		local kit = blank(cards.name(card), archetype.form :: Form, archetype.element)
		kit.archetype, kit.variant, kit.rarity = archetype.id, card.variant, card.rarity
		kit.look, kit.mana = table.clone(card.look), archetype.mana
		kit.affinity = if summoner then heroes.affinity(summoner, archetype.element) else 100
		if kit.form == "spell" then
			fill_spell(kit, card)
		else
			local speed = if summoner then heroes.stats(summoner.hero, summoner.level).summon_speed_percent else 100
			fill_summon(kit, card, speed)
		end
		add_perks(kit, card)
		if card.quirk then
			kits.endow(kit, content.quirks[card.quirk].effects)
		end
		return kit
	end
)

kits.of_token = rules.define(
	"kits.of_token",
	"What a token is in battle. It takes its HP from the effect that made it, and its affinity from the card.",
	function(id: string, hp: number, parent: Kit): Kit
		local token = content.tokens[id]
		local kit = blank(token.name, "unit", token.element)
		kit.token, kit.rarity, kit.look = id, parent.rarity, parent.look
		kit.flying, kit.affinity = token.flying, parent.affinity
		local stats = table.clone(token.stats)
		for stat, value in stats do
			record.base(stat, value, token.stats, stat, nil, token.name)
		end
		stats.hp = record.base("hp", hp, nil, nil, nil, parent.name)
		set_stats(kit, stats)
		return kit
	end
)

kits.of_signature = rules.define(
	"kits.of_signature",
	"What a hero's signature is in battle.",
	function(summoner: heroes.Summoner): Kit
		local hero = content.heroes[summoner.hero]
		local kit = blank(hero.signature.name, "spell", hero.affinity)
		local scale = scaling.starred(heroes.stats(summoner.hero, summoner.level).signature_percent)
		kit.aimed, kit.delay_ticks = hero.signature.aimed, hero.signature.delay_ticks
		kit.strikes = hero.signature.strikes or AT_THE_AIM
		add_effects(kit, scaling.spell_effects(hero.signature.effects, scale))
		return kit
	end
)

kits.of_base = rules.define("kits.of_base", "What a hero's base is in battle.", function(summoner: heroes.Summoner): Kit
	local hero = content.heroes[summoner.hero]
	local kit = blank(hero.name, "base", hero.affinity)
	local hp = record.base("hp", heroes.stats(summoner.hero, summoner.level).base_hp, hero, "base_hp")
	set_stats(kit, { hp = hp, sight = 0, detect = 0 })
	kit.radius = tuning.radius.base
	return kit
end)

--- The first effect that a trigger fires, which gives a spell its radius and says whom it is for.
function kits.lead_effect(kit: Kit, when: string?): content.Effect?
	for _, effect in kit.effects do
		if effect.when == (when or kit.strikes[1].fires) then
			return effect
		end
	end
	return nil
end

--- An effect's `amount`, if its op has one. The op may be a mod's, which `content.Effect` does not list.
function kits.amount(effect: effects.Effect): number?
	return if type(effect.amount) == "number" then effect.amount else nil
end

--- The radius of a spell's strike; 0 if it has none.
function kits.reach(kit: Kit, when: string?): number
	local effect = kits.lead_effect(kit, when)
	return if effect and effect.target then effect.target.radius or 0 else 0
end

return table.freeze(kits)
