--!strict
-- What happens as the game opens: the Fated Hero the first time, and after that a match that was left open.
local account = require("./account")
local catalogue = require("@engine/content")
local content = require("../content")
local decks = require("../rules/cards/decks")
local profile = require("@engine/profile")
local random = require("@engine/random")
local results = require("./results")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account

local fate = rules.define("loop.fated_hero", "Draws a new player's hero.", function(generator: random.Generator): string
	return random.pick(generator, catalogue.ids("heroes"))
end)

local function meet_fate(own: Account, seed: number)
	own.generator = random.new(seed, "drops")
	own.fated, own.gold = fate(own.generator), content.economy.start.gold
	account.gain_hero(own, own.fated)
	local deck: account.Deck = { name = text("loop.deck_name", { number = 1 }), hero = own.fated, cards = {} }
	for index, card in decks.starter(own.generator, own.fated) do
		deck.cards[index] = account.gain(own, card)
		own.cards[index].fresh = nil
	end
	own.decks = { deck }
end

profile.command("arrive", {
	doc = "Opens the game. A new profile meets its Fated Hero; an open match counts as a quit, unless it is `resumable`.",
	args = { seed = "integer", resumable = "boolean?" },
	apply = function(own: Account, args: { seed: number, resumable: boolean? })
		if own.fated == "" then
			meet_fate(own, args.seed)
		end
		if not args.resumable then
			results.forfeit(own)
		end
	end,
})

profile.command("set_flag", {
	doc = "Remembers something for the screens, such as that a hint has been shown.",
	args = { key = "string", value = "boolean?" },
	apply = function(own: Account, args: { key: string, value: boolean? })
		own.flags[args.key] = args.value ~= false
	end,
})

return nil
