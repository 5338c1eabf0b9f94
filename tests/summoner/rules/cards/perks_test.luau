-- What rarity does to a variant beyond its numbers, and that no variant is a worse copy of another.
local arena = require("../../arena")
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local data = require("@engine/data")
local describe = require("@summoner/queries/describe")
local kits = require("@summoner/rules/cards/kits")
local rules = require("@engine/rules")
local run = require("@engine/run")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local world = require("@engine/world")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

-- The places, in its kit, of the left side's effects that have reached a target.
local fired = world.resource("fired", { places = {} })

for _, op in { "damage", "heal", "status", "splash", "lifesteal", "summon" } do
	rules.wrap(`op.{op}`, function(inner, cast, found)
		local place = cast.data and cast.data.side == LEFT and table.find(state.kit(cast.data.kit).effects, cast.effect)
		if place and (#found > 0 or op == "summon") then
			fired().places[tostring(place)] = true
		end
		inner(cast, found)
	end)
end

--- The effects of a card that have yet to happen, leaving out those of one trigger.
local function idle_effects(card, but)
	local idle = {}
	for place, effect in kits.of_card(card).effects do
		if effect.when ~= "always" and effect.when ~= but and not fired().places[tostring(place)] then
			table.insert(idle, `{card.variant}: {effect.when} {effect.op}`)
		end
	end
	return idle
end

--- Has a card fight, kill, be hurt and die among friends and enemies.
local function brawl(card)
	arena.start()
	arena.patient(660, 240)
	arena.dummy(735, 270, { hp = 1 })
	for _, spot in { { 742, 280 }, { 760, 260 }, { 770, 300 }, { 870, 270 } } do
		arena.dummy(spot[1], spot[2], { hp = 100000 })
	end
	if cards.archetype(card).form == "spell" then
		arena.play(card, 720)
		while world.count(state.Spell) + world.count(state.Strike) > 0 do
			run.step(30)
		end
		return
	end
	local unit = arena.place(LEFT, card, 700)
	for _, x in { 680, 722 } do
		arena.unit(arena.place(RIGHT, "archer.line", x, 312)).hp = 100000
	end
	arena.unit(unit).hp = 100000
	while world.tick() < 900 and #idle_effects(card, "death") > 0 do
		run.step(30)
	end
	arena.hit(unit, 1000000)
	run.step(2)
end

test.case("every variant sharpens at epic, and has a flourish of its own at legendary", function()
	local names, flourishes = {}, {}
	for _, id in catalogue.ids("variants") do
		local variant = content.variants[id]
		local epic, legendary = variant.perks.epic, variant.perks.legendary
		assert(epic and legendary and legendary.emblem, `{id} lacks a perk or an emblem`)
		assert(variant.grid or #epic.effects > 0, `{id}'s epic perk is only numbers`)
		assert(variant.grid or #legendary.effects > 0, `{id}'s flourish is only numbers`)
		local flourish = describe.perk(id, "legendary")
		assert(not flourishes[flourish], `{id} and {flourishes[flourish]} share a flourish`)
		assert(not names[legendary.name] and not names[epic.name], `{id} borrows a name`)
		flourishes[flourish], names[legendary.name], names[epic.name] = id, true, true
	end
end)

test.case("every effect of every legendary card happens in a fight", function()
	for _, id in catalogue.ids("variants") do
		local card = cards.plain(id, "legendary")
		brawl(card)
		test.equal(idle_effects(card), {})
	end
end)

test.case("a perk comes with its rarity, stays at the next, and says what it gives", function()
	local counts = {}
	for rank, rarity in cards.RARITIES do
		local kit = kits.of_card(cards.plain("imps.pack", rarity))
		counts[rank] = { #kit.effects, kit.count, kit.emblem }
	end
	test.equal(counts, { { 0, 8 }, { 0, 8 }, { 1, 8 }, { 2, 9, "fx/ember" } })
	test.equal(kits.of_card(cards.plain("archer.skirmisher", "epic")).period, 70)
	test.equal(
		describe.perk("archer.skirmisher", "epic"),
		"Attacks/s +8%. When hit, hastens itself for 2.5 s (+40% speed)."
	)
	test.equal(describe.perk("imps.pack", "legendary"), "1 more member. Each kill summons one Emberling with 20 HP.")
	test.equal(describe.perk("imps.pack", "rare"), nil)
end)

--- Whether one kit has all that another has, and no less of anything.
local function outdoes(kit, other)
	for stat, value in other.stats do
		if (kit.stats[stat] or 0) < value and stat ~= "windup_ticks" then
			return false
		end
	end
	for _, effect in other.effects do
		local matched = false
		for _, own in kit.effects do
			matched = matched or data.equal(own, effect)
		end
		if not matched then
			return false
		end
	end
	return kit.count >= other.count
		and (kit.hits_air or not other.hits_air)
		and kit.stance == other.stance
		and kit.delay_ticks <= other.delay_ticks
end

test.case("no variant is a strictly worse copy of another", function()
	for _, archetype in cards.ARCHETYPES do
		for _, id in cards.variants_of(archetype) do
			for _, other in cards.variants_of(archetype) do
				local better = id ~= other and outdoes(kits.of_card(cards.plain(id)), kits.of_card(cards.plain(other)))
				assert(not better, `{id} is all that {other} is`)
			end
		end
	end
end)
