--!strict
-- Editing decks. A deck may be saved short, but must be filled before it is used.
local account = require("./account")
local cards = require("../rules/cards/cards")
local content = require("../content")
local data = require("@engine/data")
local decks = require("../rules/cards/decks")
local text = require("@lib/text")

type Account = account.Account

--- Without `deck`, a command is about the deck in use.
type Args = { deck: number?, card: number, hero: string, name: string, copy: boolean? }

type Edit = {
	doc: string,
	args: { [string]: string },
	check: ((own: Account, deck: account.Deck, args: Args) -> string?)?,
	apply: (own: Account, deck: account.Deck, args: Args) -> (),
}

local limits = content.tuning.deck
local LONGEST_NAME = 24

local function edit(name: string, definition: Edit)
	local check = definition.check
	definition.args.deck = "integer?"
	account.command(name, {
		doc = definition.doc,
		args = definition.args,
		check = function(own: Account, args: Args): string?
			local deck = own.decks[args.deck or own.deck]
			if not deck then
				return text("refusal.no_deck")
			end
			return if check then check(own, deck, args) else nil
		end,
		apply = function(own: Account, args: Args)
			definition.apply(own, own.decks[args.deck or own.deck], args)
		end,
	})
end

local function add_refusal(own: Account, deck: account.Deck, id: number): string?
	local card = account.card(own, id)
	if not card then
		return text("refusal.no_card")
	elseif table.find(deck.cards, id) then
		return text("refusal.in_deck")
	elseif #deck.cards >= limits.max_cards then
		return text("refusal.deck_full", { most = limits.max_cards })
	elseif decks.copies(account.cards_of(own, deck), card.variant) >= limits.max_copies then
		return text("refusal.copies", { most = limits.max_copies, card = cards.name(card) })
	end
	return nil
end

--- How far a card's rarity, rolls and quirk lift it, whatever its cost.
local function quality(card: cards.Card): number
	return cards.power(card) / math.max(1, cards.archetype(card).mana)
end

edit("add_card", {
	doc = "Puts an owned card into a deck.",
	args = { card = "integer" },
	check = function(own: Account, deck: account.Deck, args: Args): string?
		return add_refusal(own, deck, args.card)
	end,
	apply = function(_: Account, deck: account.Deck, args: Args)
		table.insert(deck.cards, args.card)
	end,
})

edit("remove_card", {
	doc = "Takes a card out of a deck. It stays in the collection.",
	args = { card = "integer" },
	check = function(_: Account, deck: account.Deck, args: Args): string?
		return if table.find(deck.cards, args.card) then nil else text("refusal.not_in_deck")
	end,
	apply = function(_: Account, deck: account.Deck, args: Args)
		table.remove(deck.cards, table.find(deck.cards, args.card))
		local spare = deck.stand_ins or {}
		table.remove(spare, table.find(spare, args.card) or #spare + 1)
	end,
})

edit("fill_deck", {
	doc = "Adds the finest owned cards to a deck until it is full, or none fits.",
	args = {},
	apply = function(own: Account, deck: account.Deck)
		local ranked = table.clone(own.cards)
		table.sort(ranked, function(first: account.Owned, second: account.Owned): boolean
			local lead = quality(first) - quality(second)
			return if lead == 0 then first.id < second.id else lead > 0
		end)
		for _, card in ranked do
			if not add_refusal(own, deck, card.id) then
				table.insert(deck.cards, card.id)
			end
		end
	end,
})

edit("clear_deck", {
	doc = "Takes every card out of a deck.",
	args = {},
	apply = function(_: Account, deck: account.Deck)
		deck.cards, deck.absent, deck.stand_ins = {}, nil, nil
	end,
})

edit("set_hero", {
	doc = "Gives a deck one of the player's heroes.",
	args = { hero = "string" },
	check = function(own: Account, _: account.Deck, args: Args): string?
		return if own.heroes[args.hero] and content.heroes[args.hero] then nil else text("refusal.hero_locked")
	end,
	apply = function(_: Account, deck: account.Deck, args: Args)
		deck.hero, deck.absent_hero = args.hero, nil
	end,
})

edit("rename_deck", {
	doc = "Names a deck.",
	args = { name = "string" },
	check = function(_: Account, _: account.Deck, args: Args): string?
		local fits = string.find(args.name, "%S") and (utf8.len(args.name) or math.huge) <= LONGEST_NAME
		return if fits then nil else text("refusal.deck_name", { most = LONGEST_NAME })
	end,
	apply = function(_: Account, deck: account.Deck, args: Args)
		deck.name = args.name
	end,
})

edit("select_deck", {
	doc = "Makes a deck the one in use.",
	args = {},
	apply = function(own: Account, _: account.Deck, args: Args)
		own.deck = args.deck or own.deck
	end,
})

edit("new_deck", {
	doc = "Adds a deck with another's hero and, with `copy`, its cards; and puts it in use.",
	args = { copy = "boolean?" },
	check = function(own: Account): string?
		local most = content.economy.max_decks
		return if #own.decks >= most then text("refusal.many_decks", { most = most }) else nil
	end,
	apply = function(own: Account, deck: account.Deck, args: Args)
		local name = text("loop.deck_name", { number = #own.decks + 1 })
		local added: account.Deck = if args.copy then data.copy(deck) else { name = name, hero = deck.hero, cards = {} }
		added.name = name
		table.insert(own.decks, added)
		own.deck = #own.decks
	end,
})

edit("delete_deck", {
	doc = "Removes a deck. Its cards stay in the collection.",
	args = {},
	check = function(own: Account): string?
		return if #own.decks == 1 then text("refusal.last_deck") else nil
	end,
	apply = function(own: Account, deck: account.Deck)
		local in_use = own.decks[own.deck]
		table.remove(own.decks, table.find(own.decks, deck))
		own.deck = table.find(own.decks, in_use) or 1
	end,
})

return nil
