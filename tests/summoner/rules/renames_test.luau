-- A saved match and the profile follow the renames that a mod declares.
local arena = require("../arena")
local career = require("../career")
local data = require("@engine/data")
local game = require("@engine/game")
local run = require("@engine/run")
local saves = require("@engine/saves")
local state = require("@summoner/rules/state")
local statuses = require("@engine/statuses")
local test = require("@engine/test")

game.rename("old.hero", "fire", "heroes")
game.rename("old.card", "nest.seedbed", "variants")
game.rename("old.ai", "hard", "ai_levels")
game.rename("old.status", "slow", "statuses")
game.rename("old.token", "sprout", "tokens")

test.case("a saved match follows them, down to the token inside a kit's key", function()
	arena.start()
	local nest = arena.place(arena.RIGHT, "nest.seedbed", 1500)
	local token = arena.dummy(1400)
	arena.afflict(token, "slow", 600)
	run.step(1)
	local owner, match = state.side(arena.RIGHT), state.match()
	local key = state.token_key(arena.unit(nest).kit, "old.token", 1000)
	owner.hero, owner.ai, owner.cards[#owner.cards].variant = "old.hero", "old.ai", "old.card"
	arena.unit(token).kit, match.kits[arena.unit(token).kit_index] = key, key
	statuses.list(token)[1].id = "old.status"
	assert(saves.write("kept"))
	assert(saves.load("kept"))
	run.step(5)
	owner = state.side(arena.RIGHT)
	test.equal({ owner.hero, owner.ai, state.kit(arena.unit(nest).kit).variant }, { "fire", "hard", "nest.seedbed" })
	test.equal({ state.kit(key).token, statuses.list(token)[1].id }, { "sprout", "slow" })
end)

test.case("the profile follows them, and a deck's name does not", function()
	career.begin()
	local card, deck = career.give("old.card"), data.copy(career.deck())
	deck.name, deck.hero = "old.hero", "old.hero"
	career.grant({
		fated = "old.hero",
		heroes = { ["old.hero"] = { rarity = "rare", level = 2, xp = 5 } },
		decks = { deck },
	})
	test.restart()
	local own = career.own()
	test.equal({ own.fated, own.heroes.fire.level, career.card(card).variant }, { "fire", 2, "nest.seedbed" })
	test.equal({ career.deck().name, career.deck().hero, career.deck().absent_hero }, { "old.hero", "fire" })
end)
