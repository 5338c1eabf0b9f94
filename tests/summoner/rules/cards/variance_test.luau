-- Rarity, rolls, quirks and drops.
local afflictions = require("@summoner/rules/afflictions")
local arena = require("../../arena")
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local describe = require("@summoner/queries/describe")
local drops = require("@summoner/rules/cards/drops")
local kits = require("@summoner/rules/cards/kits")
local random = require("@engine/random")
local test = require("@engine/test")

local function rolled(variant, rarity, rolls, quirk)
	local card = cards.plain(variant, rarity)
	card.rolls, card.quirk = rolls, quirk
	return card
end

test.case("a starred stat scales steeply in place of the usual scaling", function()
	local longbow = kits.of_card(rolled("archer.longbow", "legendary", { 0, 5 }))
	test.equal({ longbow.hp, longbow.damage, longbow.range, longbow.mana }, { 62, 16, 250, 3 })
	test.equal(kits.of_card(cards.plain("wall.bastion", "legendary")).stats.armour, 7)
end)

test.case("a spell's rolls go to its radius and its damage, or else its starred number", function()
	local clap = kits.of_card(rolled("lightning.clap", "epic", { 5, -5 }))
	test.equal({ kits.reach(clap), clap.effects[1].amount, clap.effects[2].ticks }, { 89, 102, 52 })
	test.equal(kits.of_card(rolled("tide.ice", "rare", { 0, 4 })).effects[1].ticks, 337)
	test.equal(kits.of_card(cards.plain("lightning.chain", "legendary")).effects[1].target.count, 7)
end)

test.case("a summon that deals no damage rolls for how long it stands", function()
	local wall = rolled("wall.rampart", "common", { 0, 5 })
	test.equal(kits.of_card(wall).lifetime, 2520)
	test.equal(kits.of_card(rolled("tower.arrow", "common", { 0, 5 })).lifetime, 2400)
end)

test.case("a token takes its starred HP and its card's affinity, and nothing else", function()
	arena.start({ hero = "nature" })
	arena.hit(arena.place(arena.LEFT, rolled("treant.seedfall", "legendary", { 5, 5 }, "ember"), 700), 1000)
	local dummy = arena.dummy(740, 222)
	local heard = arena.watch(14)
	test.equal(arena.hp(arena.army(arena.LEFT)[1]), 56)
	test.equal({ heard("damaged", dummy, "amount"), heard("afflicted", dummy) }, { { { 14, 7 } }, {} })
end)

test.case("Ember burns and Warded shields", function()
	arena.start()
	arena.place(arena.LEFT, rolled("warrior.line", "common", { 0, 0 }, "ember"), 700)
	local dummy = arena.dummy(740)
	test.equal(arena.watch(79)("damaged", dummy, "amount"), { { 19, 18 }, { 79, 18 }, { 79, 2 } })
	test.equal(afflictions.shield(arena.play(rolled("golem.warden", "rare", { 0, 0 }, "warded"), 300)), 48)
end)

test.case("Wide and Potent are rounded once, with the rolls", function()
	test.equal(kits.reach(kits.of_card(rolled("fireball.meteor", "common", { 3, 0 }, "wide"))), 113)
	test.equal(kits.of_card(rolled("fireball.meteor", "common", { 0, 3 }, "potent")).effects[1].amount, 173)
	test.equal(kits.of_card(rolled("tide.rain", "common", { 0, 0 }, "potent")).effects[1].amount, 158)
end)

test.case("a card shows its rolls against its baseline", function()
	local rows = describe.stats(rolled("warrior.line", "rare", { 5, -5 }))
	test.equal(rows[1], { stat = "hp", name = "HP", value = 178, baseline = 170 })
	test.equal(rows[2], { stat = "damage", name = "Damage", value = 17, baseline = 18 })
	test.equal(describe.quirk("swift"), "Deployment time -20%.")
	test.equal(describe.quirk("warded"), "On arrival, gives itself a shield of 10% of its HP.")
	test.equal(describe.tags(cards.plain("treant.seedfall")), { "nature", "tank", "thorn", "summon_on_death" })
end)

test.case("every card that can drop is legal, and has whole text", function()
	local generator, quirks, count = random.new(5), 0, 0
	for _, variant in catalogue.ids("variants") do
		for _, rarity in cards.RARITIES do
			for _ = 1, 4 do
				local card = drops.roll(generator, "fire", variant, rarity)
				test.equal(cards.fault(card), nil)
				local words = table.concat(describe.lines(kits.of_card(card)))
				assert(not string.find(words, "[{}]") and #describe.stats(card) > 0, words)
				assert(
					cards.archetype(card).element ~= "fire" or math.min(unpack(card.rolls)) >= -2,
					"a favoured roll is low"
				)
				quirks, count = quirks + (if card.quirk then 1 else 0), count + 1
			end
		end
	end
	test.near(quirks / count, 0.25, 0.05)
end)

test.case("rarities follow their odds", function()
	local generator, seen = random.new(9), { common = 0, rare = 0, epic = 0, legendary = 0 }
	for _ = 1, 10000 do
		seen[drops.rarity(generator, 0)] += 1
	end
	for rarity, expected in { common = 7000, rare = 2200, epic = 700, legendary = 100 } do
		test.near(seen[rarity], expected, 4 * math.sqrt(expected), rarity)
	end
end)
