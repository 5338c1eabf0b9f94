--!strict
-- What a card says, generated from what it does.
local cards = require("../rules/cards/cards")
local content = require("../content")
local data = require("@engine/data")
local effects = require("@engine/effects")
local heroes = require("../rules/cards/heroes")
local kits = require("../rules/cards/kits")
local rules = require("@engine/rules")
local text = require("@lib/text")
local wording = require("@lib/effects/wording")

--- `baseline` is the value on the same variant and rarity with no rolls or quirk.
export type Row = { stat: string, name: string, value: number, baseline: number }

local SHOWN_STATS = { "hp", "damage", "attack_rate", "range", "speed", "armour" }

-- A melee unit with a longer range than this strikes past the ally in front of it.
local LONG_REACH = 60

-- Whom an effect with no target acts on, by its trigger.
local OBJECTS: { [string]: string } = { hit = "card.target.subject", hurt = "card.target.attacker" }

-- Stands for the count of a target that has none, so that its words are in the plural.
local MANY = 100

local describe = {}

local seconds = wording.seconds

local writer: wording.Writer<kits.Kit?>

local function target_phrase(effect: effects.Effect): string
	local target: content.Target? = effect.target
	if target and target.scope == "self" then
		return text("card.target.self")
	elseif not target or target.scope == "subject" then
		return text(OBJECTS[effect.when] or "card.target.self")
	end
	local who = text(`card.who.{target.side}`, { count = target.count or MANY })
	who = if target.grounded then text("card.who.grounded", { who = who }) else who
	-- An area around a blow leaves out whoever took the blow.
	local is_around = effect.when == "hit" and effect.op ~= "splash" and target.scope == "radius"
	who = if target.unstruck or is_around then text("card.who.unstruck", { who = who }) else who
	local values = wording.values(target)
	values.who = who
	return writer.say("scope", target.scope, values)
end

--- How many of a spell's strikes fire a trigger, and how often each pulses.
local function count_strikes(strikes: { content.Strike }, when: string): (number, number)
	local count, pulses = 0, 1
	for _, strike in strikes do
		if strike.fires == when then
			count, pulses = count + 1, strike.pulses
		end
	end
	return count, pulses
end

describe.effect = rules.define(
	"describe.effect",
	"What an effect does, as a phrase. The default fills the text `effect.op.OP` or `card.op.OP` from the effect's fields.",
	function(effect: effects.Effect): string
		local values = wording.values(effect)
		values.target = target_phrase(effect)
		local ticks: number? = effect.ticks
		values.time = if ticks then text("card.time", { seconds = seconds(ticks) }) else ""
		if effect.op == "status" then
			local pulses: number? = effect.pulses
			values.times = if pulses then text("card.times", { pulses = pulses }) else ""
			return (string.gsub(content.statuses[effect.status].phrase, "{(%w+)}", values :: any))
		elseif effect.op == "summon" then
			local token = content.tokens[effect.token]
			values.token, values.tokens = token.name, token.plural or text("card.tokens", { token = token.name })
			return writer.say("op", if effect.count == 1 then "summon" else "summon_many", values)
		end
		return writer.say("op", if effect.op == "dash" and effect.percent == 0 then "plain_dash" else effect.op, values)
	end
)

writer = wording.writer({
	action = function(effect: effects.Effect, _: kits.Kit?): string
		return describe.effect(effect)
	end,
	trigger = function(effect: effects.Effect, kit: kits.Kit?): (string?, wording.Values?)
		local count, pulses = count_strikes(if kit then kit.strikes else {}, effect.when)
		local every = seconds(effect.every_ticks or content.tuning.pulse_ticks)
		return effect.when, { seconds = every, count = count, pulses = pulses }
	end,
	prefixes = { op = "card.op.", scope = "card.target.", when = "card.when." },
	is_strict = true,
})

local function add_traits(lines: { string }, kit: kits.Kit)
	local function add(holds: boolean, id: string, values: { [string]: any }?)
		if holds then
			table.insert(lines, text(`card.trait.{id}`, values))
		end
	end
	local orbs = count_strikes(kit.strikes, "land")
	add(kit.count > 1, if kit.form == "structure" then "row" else "squad", { count = kit.count })
	add(kit.flying, "flying")
	add(kit.shot_step > 0 and not kit.hits_air, "ground_only")
	add(kit.stance ~= "advance_on_clear", kit.stance)
	add(kit.retreats, "retreats")
	add((kit.stats.sight or 0) > content.tuning.sight, "sight", { sight = kit.stats.sight })
	add((kit.stats.detect or 0) > content.tuning.detect, "detect", { detect = kit.stats.detect })
	add(kit.form == "unit" and kit.shot_step == 0 and kit.range > LONG_REACH, "reach")
	add(kit.lifetime > 0, "lifetime", { seconds = seconds(kit.lifetime) })
	add(kit.delay_ticks > 0, "delay", { seconds = seconds(kit.delay_ticks) })
	add(orbs > 1, "orbs", { count = orbs })
end

describe.lines = rules.define("describe.lines", "A kit's text, a sentence a line.", function(kit: kits.Kit): { string }
	local lines: { string } = {}
	add_traits(lines, kit)
	local is_plain = #kit.effects == 0 and #lines == (if kit.count > 1 then 1 else 0)
	for _, phrase in writer.phrases(kit.effects, kit, text("card.joiner")) do
		table.insert(lines, wording.capital(phrase))
	end
	if is_plain then
		table.insert(lines, text(if kit.shot_step > 0 then "card.trait.ranged" else "card.trait.melee"))
	end
	return lines
end)

--- What a variant gains at a rarity, or nil if it has no perk there. A perk that only names a cell of a grid says all
--- that the card then does.
function describe.perk(variant: string, rarity: string): string?
	local perk: content.Perk? = content.variants[variant].perks[rarity]
	if not perk then
		return nil
	end
	local kit, parts = kits.of_card(cards.plain(variant, rarity), nil), {}
	if perk.members > 0 then
		table.insert(parts, text("card.perk.members", { count = perk.members }))
	end
	for stat, boost in data.ordered(perk.boosts :: { [any]: number }) do
		local values = { stat = text(`card.stat.{stat}`), change = string.format("%+d", boost - 100) }
		table.insert(parts, text("card.perk.boost", values))
	end
	local own = table.move(kit.effects, #kit.effects - #perk.effects + 1, #kit.effects, 1, {})
	for _, phrase in writer.phrases(own, kit, text("card.joiner")) do
		table.insert(parts, wording.capital(phrase))
	end
	return table.concat(if #parts > 0 then parts else describe.lines(kit), " ")
end

--- A quirk's text. Its effects are also among its card's lines.
function describe.quirk(id: string): string
	local quirk, parts = content.quirks[id], {}
	for _, field in { "deploy_percent", "radius_percent", "amount_percent" } do
		local change = (quirk :: any)[field] - 100
		if change ~= 0 then
			table.insert(parts, text(`card.quirk.{field}`, { change = string.format("%+d", change) }))
		end
	end
	for _, effect in quirk.effects do
		local shown: effects.Effect = table.clone(effect)
		if effect.op == "status" and effect.percent_of_hp then
			shown.amount = text("card.share_of_hp", effect)
		end
		table.insert(parts, wording.capital(writer.phrase(shown, nil)))
	end
	return table.concat(parts, " ")
end

local function numbers(kit: kits.Kit): { { stat: string, value: number } }
	local found = {}
	local function add(stat: string, value: number?)
		if value and value > 0 then
			table.insert(found, { stat = stat, value = value })
		end
	end
	local lead = if kit.form == "spell" then kits.lead_effect(kit) else nil
	if lead then
		local is_time = lead.star == "ticks" and lead.op ~= "damage"
		local stat = if is_time then "seconds" elseif lead.op == "damage" then "damage" else "amount"
		add(stat, if is_time then tonumber(seconds((lead :: effects.Effect).ticks or 0)) else kits.amount(lead))
		add("radius", kits.reach(kit))
		add("bolt_speed", kit.bolt_speed)
	end
	for _, stat in SHOWN_STATS do
		add(stat, kit.stats[stat])
	end
	return found
end

--- A card's numbers beside its baseline's.
function describe.stats(card: cards.Card, summoner: heroes.Summoner?): { Row }
	local plain = numbers(kits.of_card(cards.plain(card.variant, card.rarity), summoner))
	local rows = {}
	for index, number in numbers(kits.of_card(card, summoner)) do
		local baseline = if plain[index] then plain[index].value else number.value
		local name = text(`card.stat.{number.stat}`)
		table.insert(rows, { stat = number.stat, name = name, value = number.value, baseline = baseline })
	end
	return rows
end

--- Whether a kit has any damage for a hero's affinity to add to: its own, its effects' or its tokens'.
function describe.deals_damage(kit: kits.Kit): boolean
	for _, effect in kit.effects :: { effects.Effect } do
		local harms = effect.op == "status" and content.statuses[effect.status].harms
		if effect.op == "damage" or effect.op == "summon" or harms then
			return true
		end
	end
	return kit.damage > 0
end

--- What a card can be searched by: its element, role, family, and the ops and statuses that it uses.
function describe.tags(card: cards.Card): { string }
	local archetype = cards.archetype(card)
	local tags: { string } = { archetype.element, archetype.role, archetype.family }
	for _, effect in kits.of_card(card).effects do
		local tag = if effect.op == "summon" and effect.when == "death"
			then "summon_on_death"
			else effect.status or effect.op
		if not table.find(tags, tag) then
			table.insert(tags, tag)
		end
	end
	return tags
end

return table.freeze(describe)
