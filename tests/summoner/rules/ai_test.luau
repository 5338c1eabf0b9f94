-- The built-in opponent, and the bots.
local arena = require("../arena")
local mana = require("@summoner/rules/mana")
local state = require("@summoner/rules/state")
local test = require("@engine/test")

local LEFT, RIGHT = arena.LEFT, arena.RIGHT

--- Starts a match whose AI holds four of one card, and has the mana given.
local function face(variant, amount, options)
	arena.start({ ai = "normal", seed = options and options.seed, enemy = options and options.enemy })
	for slot = 1, 4 do
		state.side(RIGHT).hand[slot] = arena.own(RIGHT, variant)
	end
	arena.set_mana(RIGHT, amount)
end

local function first_play(ticks)
	local heard = arena.watch(ticks)
	local x, y = heard("played", nil, "x")[1], heard("played", nil, "y")[1]
	return x and { x[2], y[2] }
end

test.case("it waits for its threshold, then summons in the front third of its half", function()
	face("warrior.line", 6.9)
	test.equal(first_play(1), nil)
	for seed = 1, 12 do
		face("warrior.line", 7, { seed = seed })
		local spot = first_play(1)
		assert(spot[1] > 960 and spot[1] <= 1280 and spot[2] >= 120 and spot[2] <= 420, `({spot[1]}, {spot[2]})`)
		local wait = state.side(RIGHT).next_think - 1
		assert(wait >= 60 and wait <= 180, `it thinks again after {wait} ticks`)
	end
end)

test.case("it defends behind the intruder that is nearest its base", function()
	face("warrior.line", 7)
	state.side(RIGHT).next_think = 2
	arena.dummy(1400, 100, { side = LEFT })
	arena.dummy(1500, 300, { side = LEFT })
	test.equal(first_play(2), { 1720, 300 })
end)

test.case("it aims where it covers most, and cannot see through fog or stealth", function()
	face("lightning.clap", 7)
	state.side(RIGHT).next_think = 2
	for _, x in { 300, 310, 320, 1000, 1200, 1230 } do
		arena.dummy(x, nil, { side = LEFT })
	end
	for _, x in { 1500, 1510, 1520 } do
		arena.place(LEFT, "stalker.lurker", x, 60)
	end
	test.equal(first_play(2), { 1200, 270 })
end)

test.case("it heals only the hurt", function()
	face("tide.rain", 7)
	arena.dummy(1200)
	arena.unit(arena.dummy(1500)).hp = 900
	test.equal(first_play(1), { 1500, 270 })
end)

test.case("with no target it waits, until full mana makes it throw a spell away", function()
	face("lightning.clap", 9)
	test.equal(first_play(100), nil)
	test.equal(first_play(400), { 1820, 270 })
	test.equal(arena.losses({ arena.base(RIGHT) }), { 0 })
end)

test.case("it keeps a charged signature until it sees a crowd", function()
	face("warrior.line", 0, { enemy = "fire" })
	arena.skip_to(7200)
	for index = 1, 21 do
		arena.dummy(1000 + index * 20, nil, { side = LEFT })
	end
	arena.to(200)
	test.equal(state.side(RIGHT).signature_used, false)
	arena.dummy(1500, nil, { side = LEFT })
	arena.to(400)
	test.equal(state.side(RIGHT).signature_used, true)
end)

test.case("in overtime it keeps a charged signature only until there is a target", function()
	face("warrior.line", 0, { enemy = "fire" })
	arena.skip_to(14400)
	test.equal(first_play(200), nil)
	local dummy = arena.dummy(1300, nil, { side = LEFT })
	arena.to(400)
	assert(arena.losses({ dummy })[1] > 0 and state.side(RIGHT).signature_used, "the signature was kept")
	assert(mana.of(RIGHT) > 2, "the signature cost mana")
end)

test.case("the careful bot mostly beats Normal with the same cards, and the idle one loses to it", function()
	local wins = 0
	for seed = 1, 5 do
		wins += if test.play({ bot = "careful", seed = seed, options = { decks = "mirror" } }) == "win" then 1 else 0
	end
	assert(wins >= 3, `it won {wins} of 5`)
	test.equal(test.play({ bot = "idle", seed = 1 }), "loss")
end)

test.case("the other bots, and two AIs, play to an end", function()
	assert(test.play({ bot = "random", seed = 2, options = { size = "12", ai = "hard" } }))
	assert(test.play({ bot = "naive", seed = 3, options = { duel = "grove", decks = "starter" } }))
	assert(test.play({ bot = "idle", seed = 4, options = { left_ai = "hard", decks = "mirror", size = "16" } }))
	assert(#state.side(LEFT).played > 0, "the left AI played nothing")
end)
