-- The rules of a duel in which a person has each side. No room is needed: `player` is what the engine would fill in.
local arena = require("../arena")
local catalogue = require("@engine/content")
local ending = require("@summoner/rules/ending")
local field = require("@summoner/rules/field")
local run = require("@engine/run")
local seats = require("@summoner/rules/seats")
local state = require("@summoner/rules/state")
local test = require("@engine/test")
local view = require("@summoner/queries/view")

local function entry(changes)
	local own = { hero = "water", level = 1, cards = arena.deck() }
	for name, value in changes or {} do
		own[name] = value
	end
	return own
end

local function start()
	run.start(seats.setup({ entry(), entry() }), 1)
end

local function play(side, card, x, y)
	arena.deal(side, card)
	arena.set_mana(side, 9)
	test.accept("play", { player = side, slot = 1, x = x, y = y or arena.Y })
end

for side = 1, 2 do
	local other = 3 - side

	test.case(`player {side} spends only their own hand and mana, and aims as if from the left`, function()
		start()
		local mana, hand = state.side(other).mana, table.clone(state.side(other).hand)
		play(side, "golem.warden", 300)
		test.equal(arena.x(arena.army(side)[1]), if side == 1 then 300 else 1620)
		test.equal({ state.side(other).mana, state.side(other).hand, arena.army(other) }, { mana, hand, {} })
		arena.deal(side, "warrior.line")
		test.refuse("own half", "play", { player = side, slot = 1, x = 1200, y = 270 })
	end)

	test.case(`player {side} neither sees nor aims through their fog`, function()
		start()
		play(other, "golem.warden", 300)
		run.step(1)
		test.equal(view.view(side).enemies, {})
		test.equal(view.view(other).allies[1].x, 300)
		arena.deal(side, "fireball.focused")
		test.refuse("fog", "play", { player = side, slot = 1, x = 1620, y = 270 })
		play(other, "golem.warden", 950, 100)
		run.step(1)
		test.equal(view.view(side).enemies[1].x, 970)
	end)

	test.case(`player {side} concedes to the other`, function()
		start()
		test.accept("concede", { player = side })
		test.equal(state.match().result, { winner = other, reason = "conceded" })
	end)
end

test.case("nobody commands the AI's side, or a side that there is not", function()
	arena.start({ ai = "normal" })
	test.refuse("not yours", "play", { player = 2, slot = 1, x = 300, y = 270 })
	test.refuse("not yours", "signature", { player = 2 })
	test.refuse("not yours", "concede", { player = 2 })
	start()
	test.refuse("not yours", "concede", { player = 3 })
end)

test.case("every card fares the same from either seat", function()
	local function fight(side, variant)
		start()
		play(3 - side, "warrior.line", 900, 240)
		play(side, "archer.line", 800, 300)
		run.step(90)
		play(side, variant, 940, 250)
		run.step(240)
		local tally = { state.side(side).kills, state.side(3 - side).kills, ending.base_hp(side) }
		for _, owner in { side, 3 - side } do
			for _, entity in arena.army(owner) do
				table.insert(tally, { arena.hp(entity), math.round(field.as_seen_by(side, arena.x(entity)) + 0.01) })
			end
		end
		return tally
	end
	for _, variant in catalogue.ids("variants") do
		test.equal(fight(2, variant), fight(1, variant), variant)
	end
end)

test.case("an entry is a hero and a legal deck, and nothing else", function()
	local forged, copies = arena.deck(), arena.deck()
	forged[1].rolls = { 50, 50 }
	copies[2], copies[3] = copies[1], copies[1]
	test.equal(seats.check(entry()), nil)
	for _, junk in { 7, "deck", true, {}, { cards = 3 }, entry({ hero = {} }), entry({ cards = { 1, 2 } }) } do
		assert(seats.check(junk), "junk was let in")
	end
	for words, changes in
		{
			["A deck needs"] = { cards = arena.deck(11) },
			["holds at most 30"] = { cards = arena.deck(31) },
			["at most 2 of"] = { cards = copies },
			["rolls that no card"] = { cards = forged },
			["level is from"] = { level = 11 },
			["no hero"] = { hero = "nobody" },
			["and nothing else"] = { ai = "hard" },
			["a hero and a deck"] = { duel = catalogue.ids("duels")[1] },
		}
	do
		local fault = seats.check(entry(changes))
		assert(fault and string.find(fault, words, 1, true), `expected "{words}", got: {fault}`)
	end
	test.raises("nothing else", function()
		run.start({ mode = "online", sides = { entry(), entry({ ai = "hard" }) } }, 1)
	end)
end)
