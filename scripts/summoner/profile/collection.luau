--!strict
-- Buying, keeping, dismantling and transmuting cards.
local account = require("./account")
local cards = require("../rules/cards/cards")
local content = require("../content")
local decks = require("../rules/cards/decks")
local drops = require("../rules/cards/drops")
local random = require("@engine/random")
local rules = require("@engine/rules")
local text = require("@lib/text")

type Account = account.Account
type OneCard = { card: number }

local economy = content.economy

local collection = {}

local function owned(own: Account, args: OneCard): account.Owned
	return (account.card(own, args.card)) :: account.Owned
end

collection.dismantle_value = rules.define(
	"loop.dismantle_value",
	"What dismantling a card pays.",
	function(card: cards.Card): content.Purse
		return content.rarities[card.rarity].dismantle
	end
)

collection.refine_price = rules.define(
	"loop.refine_price",
	"What raising a card by one rarity costs, or nil if it can go no higher.",
	function(card: cards.Card): content.Purse?
		return if cards.next_rarity(card.rarity) then content.rarities[card.rarity].refine else nil
	end
)

collection.reshapes = rules.define(
	"loop.reshapes",
	"The variants that a card can be reshaped into: its archetype's others, less any that a deck of its has no room for.",
	function(own: Account, card: account.Owned): { string }
		local found = {}
		for _, variant in cards.variants_of(content.variants[card.variant].archetype) do
			local fits = variant ~= card.variant
			for _, deck in own.decks do
				if table.find(deck.cards, card.id) then
					fits = fits and decks.copies(account.cards_of(own, deck), variant) < content.tuning.deck.max_copies
				end
			end
			if fits then
				table.insert(found, variant)
			end
		end
		return found
	end
)

account.command("buy_drop", {
	doc = "Buys a random card for the active hero. Returns its id.",
	check = function(own: Account): string?
		return account.shortfall(own, economy.drops.price)
	end,
	apply = function(own: Account): number
		account.credit(own, economy.drops.price, -1)
		return account.drop(own, account.active_hero(own))
	end,
})

account.command("keep", {
	doc = "Keeps a fresh card or, with none named, all of them.",
	args = { card = "integer?" },
	check = function(own: Account, args: { card: number? }): string?
		return if args.card and not account.card(own, args.card) then text("refusal.no_card") else nil
	end,
	apply = function(own: Account, args: { card: number? })
		for _, card in own.cards do
			if not args.card or card.id == args.card then
				card.fresh = nil
			end
		end
	end,
})

account.command("dismantle", {
	doc = "Destroys a card for Essence and Fragments.",
	args = { card = "integer" },
	check = function(own: Account, args: OneCard): string?
		return account.loss_refusal(own, args.card)
	end,
	apply = function(own: Account, args: OneCard)
		account.credit(own, collection.dismantle_value(owned(own, args)), 1)
		account.lose(own, args.card)
	end,
})

account.command("reshape", {
	doc = "Turns a card into another variant of its archetype, with new rolls. It keeps its id and rarity.",
	args = { card = "integer" },
	check = function(own: Account, args: OneCard): string?
		return account.change_refusal(own, args.card)
			or (if #collection.reshapes(own, owned(own, args)) == 0 then text("refusal.no_reshape") else nil)
			or account.shortfall(own, economy.reshape)
	end,
	apply = function(own: Account, args: OneCard)
		local card = owned(own, args)
		local variant = random.pick(own.generator, collection.reshapes(own, card))
		local rolled = drops.roll(own.generator, account.active_hero(own), variant, card.rarity)
		account.credit(own, economy.reshape, -1)
		card.variant, card.rolls, card.quirk, card.look = variant, rolled.rolls, rolled.quirk, rolled.look
	end,
})

account.command("refine", {
	doc = "Raises a card by one rarity. It keeps its variant, rolls and quirk.",
	args = { card = "integer" },
	check = function(own: Account, args: OneCard): string?
		local refusal = account.change_refusal(own, args.card)
		if refusal then
			return refusal
		end
		local price = collection.refine_price(owned(own, args))
		return if price then account.shortfall(own, price) else text("refusal.rarest")
	end,
	apply = function(own: Account, args: OneCard)
		local card = owned(own, args)
		account.credit(own, collection.refine_price(card) :: content.Purse, -1)
		card.rarity = cards.next_rarity(card.rarity) :: string
	end,
})

return table.freeze(collection)
