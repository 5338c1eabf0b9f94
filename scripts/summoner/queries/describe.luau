--!strict
-- What a card says, generated from what it does.
local cards = require("../rules/cards/cards")
local content = require("../content")
local effects = require("@engine/effects")
local game = require("@engine/game")
local heroes = require("../rules/cards/heroes")
local kits = require("../rules/cards/kits")
local rules = require("@engine/rules")
local text = require("@lib/text")

--- `baseline` is the value on the same variant and rarity with no rolls or quirk.
export type Row = { stat: string, name: string, value: number, baseline: number }

local SHOWN_STATS = { "hp", "damage", "attack_rate", "range", "speed", "armour" }

-- Whom an effect with no target acts on, by its trigger.
local OBJECTS: { [string]: string } = { hit = "card.target.subject", hurt = "card.target.attacker" }

local describe = {}

local function seconds(ticks: number): number
	return math.round(ticks / game.tick_rate() * 100) / 100
end

local function target_phrase(effect: effects.Effect): string
	local target = effect.target
	if not target or target.scope == "self" or target.scope == "subject" then
		return text(OBJECTS[effect.when] or "card.target.self")
	end
	local who = text(`card.who.{target.side}`)
	who = if target.grounded then text("card.who.grounded", { who = who }) else who
	who = if target.unstruck then text("card.who.unstruck", { who = who }) else who
	local values = table.clone(target)
	values.who = who
	return text(`card.target.{target.scope}`, values)
end

--- How many of a spell's strikes fire a trigger, and how often each pulses.
local function count_strikes(kit: kits.Kit, when: string): (number, number)
	local count, pulses = 0, 1
	for _, strike in kit.strikes do
		if strike.fires == when then
			count, pulses = count + 1, strike.pulses
		end
	end
	return count, pulses
end

describe.effect = rules.define(
	"describe.effect",
	"What an effect does, as a phrase. The default fills the text `card.op.OP` from the effect's fields.",
	function(effect: effects.Effect): string
		local values = table.clone(effect)
		values.target = target_phrase(effect)
		local ticks: number? = effect.ticks
		values.time = if ticks then text("card.time", { seconds = seconds(ticks) }) else ""
		if effect.op == "status" then
			return (string.gsub(content.statuses[effect.status].phrase, "{(%w+)}", values))
		elseif effect.op == "summon" then
			values.token = content.tokens[effect.token].name
			return text(if effect.count == 1 then "card.op.summon" else "card.op.summon_many", values)
		end
		return text(
			if effect.op == "dash" and effect.percent == 0 then "card.op.plain_dash" else `card.op.{effect.op}`,
			values
		)
	end
)

local function sentence(kit: kits.Kit, effect: effects.Effect, phrases: { string }): string
	local count, pulses = count_strikes(kit, effect.when)
	local line = text(`card.when.{effect.when}`, {
		what = table.concat(phrases, text("card.joiner")),
		seconds = seconds(effect.every_ticks or content.tuning.pulse_ticks),
		count = count,
		pulses = pulses,
	})
	return (string.gsub(line, "^%l", string.upper))
end

local function add_traits(lines: { string }, kit: kits.Kit)
	local function add(holds: boolean, id: string, values: { [string]: any }?)
		if holds then
			table.insert(lines, text(`card.trait.{id}`, values))
		end
	end
	local orbs = count_strikes(kit, "land")
	add(kit.count > 1, "squad", { count = kit.count })
	add(kit.flying, "flying")
	add(kit.shot_step > 0 and not kit.hits_air, "ground_only")
	add(kit.stance ~= "advance_on_clear", kit.stance)
	add(kit.retreats, "retreats")
	add((kit.stats.sight or 0) > content.tuning.sight, "sight", { sight = kit.stats.sight })
	add((kit.stats.detect or 0) > content.tuning.detect, "detect", { detect = kit.stats.detect })
	add(kit.lifetime > 0, "lifetime", { seconds = seconds(kit.lifetime) })
	add(kit.delay_ticks > 0, "delay", { seconds = seconds(kit.delay_ticks) })
	add(orbs > 1, "orbs", { count = orbs })
end

describe.lines = rules.define("describe.lines", "A kit's text, a sentence a line.", function(kit: kits.Kit): { string }
	local lines: { string }, phrases: { string } = {}, {}
	add_traits(lines, kit)
	for index, effect in kit.effects do
		table.insert(phrases, describe.effect(effect))
		local following = kit.effects[index + 1]
		if not following or following.when ~= effect.when or following.every_ticks ~= effect.every_ticks then
			table.insert(lines, sentence(kit, effect, phrases))
			table.clear(phrases)
		end
	end
	if #lines == 0 then
		table.insert(lines, text(if kit.shot_step > 0 then "card.trait.ranged" else "card.trait.melee"))
	end
	return lines
end)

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
		local shown: effects.Effect, share = table.clone(effect), effect.percent_of_hp
		shown.amount = if share then text("card.share_of_hp", { percent_of_hp = share }) else effect.amount
		table.insert(parts, text(`card.when.{effect.when}`, { what = describe.effect(shown) }))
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
		add(stat, if is_time then seconds(lead.ticks or 0) else lead.amount)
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
