--!strict
-- What happens as the game opens: the Fated Hero the first time, and putting the profile in order after that.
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

local function is_playable(card: account.Owned): boolean
	return content.variants[card.variant] ~= nil
		and content.rarities[card.rarity] ~= nil
		and (card.quirk == nil or content.quirks[card.quirk] ~= nil)
end

--- Sets aside the cards of mods that are gone, and brings back those of mods that have returned.
local function sort_shelf(own: Account)
	local shelved = {}
	for _, card in own.shelved do
		table.insert(if is_playable(card) then own.cards else shelved, card)
	end
	for _, card in table.clone(own.cards) do
		if not is_playable(card) then
			account.lose(own, card.id)
			table.insert(shelved, card)
		end
	end
	own.shelved = shelved
end

local function any_hero(own: Account): string
	local ids = catalogue.ids("heroes")
	for _, id in ids do
		if own.heroes[id] then
			return id
		end
	end
	account.gain_hero(own, ids[1])
	return ids[1]
end

profile.command("arrive", {
	doc = "Opens the game. A new profile meets its Fated Hero; a match left unfinished counts as a quit.",
	args = { seed = "integer" },
	apply = function(own: Account, args: { seed: number })
		if own.fated == "" then
			meet_fate(own, args.seed)
		end
		results.forfeit(own)
		sort_shelf(own)
		for _, deck in own.decks do
			deck.hero = if content.heroes[deck.hero] then deck.hero else any_hero(own)
		end
		own.campaign.duel = math.min(own.campaign.duel, #catalogue.ids("duels"))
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
