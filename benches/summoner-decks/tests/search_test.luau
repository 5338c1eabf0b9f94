-- A cross-entropy search. Each round draws decks from weights on the archetypes, has the careful bot play each once
-- against Hard, and moves the weights toward the best. The deck that the last weights like most then plays fresh duels.
local cards = require("@summoner/rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("@summoner/content")
local data = require("@engine/data")
local decks = require("@summoner/rules/cards/decks")
local random = require("@engine/random")
local run = require("@engine/run")
local test = require("@engine/test")
local world = require("@engine/world")

local FIRST_SEED, ROUNDS, DECKS, KEPT, TRIALS = 80001, 5, 24, 6, 400
-- A deck that wins more of its trials than this is degenerate.
local MOST_WINS = 0.85
local limits = content.tuning.deck

local function draw_deck(generator, weights)
	local deck = {}
	while #deck < limits.max_cards do
		local variant = random.pick(generator, cards.variants_of(cards.ARCHETYPES[random.weighted(generator, weights)]))
		if decks.copies(deck, variant) < limits.max_copies then
			table.insert(deck, cards.plain(variant))
		end
	end
	return deck
end

--- Every card of the heaviest archetypes, until the deck is full.
local function favourite_deck(weights)
	local order, deck = table.clone(cards.ARCHETYPES), {}
	table.sort(order, function(first, second)
		return weights[table.find(cards.ARCHETYPES, first)] > weights[table.find(cards.ARCHETYPES, second)]
	end)
	for _, archetype in order do
		for _, variant in cards.variants_of(archetype) do
			for _ = 1, math.min(limits.max_copies, limits.max_cards - #deck) do
				table.insert(deck, cards.plain(variant))
			end
		end
	end
	return deck, table.concat(order, ", ")
end

--- Returns a score that is above 0 for a win, and further from 0 the sooner the duel was decided.
local function duel(deck, seed)
	local generator, heroes = random.new(seed), catalogue.ids("heroes")
	local hero, theirs = random.pick(generator, heroes), {}
	decks.fill(theirs, generator, hero, limits.max_cards, cards.RARITIES[1])
	local sides = {
		{ hero = hero, level = 1, cards = data.copy(deck) },
		{ hero = hero, level = 1, cards = theirs, ai = "hard" },
	}
	run.start({ sides = sides }, seed)
	local sign = if test.play({ bot = "careful" }) == "win" then 1 else -1
	return sign * (1.1 - world.tick() / content.tuning.match_ticks)
end

local function reweigh(weights, best)
	local counts = table.create(#weights, 0)
	for _, entry in best do
		for _, card in entry.deck do
			counts[table.find(cards.ARCHETYPES, cards.archetype(card).id)] += 1
		end
	end
	-- Weights move past the best decks' shares, so that a few rounds reach an extreme.
	for index, weight in weights do
		local share = (counts[index] + 1) / (#best * limits.max_cards + #weights)
		weights[index] = share * math.sqrt(share / weight)
	end
	local total = 0
	for _, weight in weights do
		total += weight
	end
	for index in weights do
		weights[index] /= total
	end
end

test.case("the search finds no deck that nearly always wins", function()
	local generator, seed = random.new(FIRST_SEED, "decks"), FIRST_SEED
	local weights = table.create(#cards.ARCHETYPES, 1 / #cards.ARCHETYPES)
	for round = 1, ROUNDS do
		local played, wins = {}, 0
		for index = 1, DECKS do
			local deck = draw_deck(generator, weights)
			played[index], seed = { deck = deck, score = duel(deck, seed) }, seed + 1
			wins += if played[index].score > 0 then 1 else 0
		end
		table.sort(played, function(first, second)
			return first.score > second.score
		end)
		reweigh(weights, table.move(played, 1, KEPT, 1, {}))
		print(`round {round}: {wins} of {DECKS} won`)
	end
	local deck, order = favourite_deck(weights)
	local wins = 0
	for trial = 1, TRIALS do
		wins += if duel(deck, seed + trial) > 0 then 1 else 0
	end
	print(`best first: {order}`)
	print(`the deck of the best won {wins} of {TRIALS}`)
	assert(wins <= TRIALS * MOST_WINS, "that deck is degenerate")
end)
