--!strict
-- The player's profile, and what its commands share.
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local drops = require("../rules/cards/drops")
local game = require("@engine/game")
local lineup = require("../rules/cards/lineup")
local profile = require("@engine/profile")
local random = require("@engine/random")
local text = require("@lib/text")

--- A card in the collection. It is `fresh` until the player decides what to do with it. One that is `lent` fills a
--- deck while a mod is off, and cannot be changed or given up.
export type Owned = cards.Card & { id: number, fresh: boolean?, lent: boolean? }

--- `absent_rarity` is its own rarity, while the mod that adds that is off.
export type Hero = { rarity: string, level: number, xp: number, absent_rarity: string? }

--- The id of a card that is set aside, and where in its deck it goes back.
export type Gap = { card: number, place: number }

--- `cards` are ids in the collection. While a mod is off, `absent_hero` and `absent` are what the deck has to do
--- without, and `stand_ins` are those of its cards that only make up the number.
export type Deck = {
	name: string,
	hero: string,
	cards: { number },
	absent_hero: string?,
	absent: { Gap }?,
	stand_ins: { number }?,
}

--- The match being played. `wager` is the id of the card at stake, and `rival` the key in `offers` of the one
--- against it. `digest` names a challenge's replay.
export type Open = {
	ticket: number,
	mode: lineup.Mode,
	hero: string,
	enemy: string,
	stakes: number,
	duel: string?,
	wager: number?,
	rival: string?,
	digest: string?,
}

export type Pay = { gold: number, xp: number, essence: number, fragments: number, glory: number }

--- What the last match came to. `cards` are the ids of every card that it brought, `prize` and `wager_prize` included.
export type Summary = {
	outcome: game.Outcome,
	mode: lineup.Mode,
	hero: string,
	enemy: string,
	duel: string?,
	--- Whether it was conceded or left unfinished, and whether it was a challenge that had been paid before.
	forfeited: boolean,
	repeated: boolean,
	stakes: number,
	streak: number,
	pay: Pay,
	cards: { number },
	prize: number?,
	wager_prize: number?,
	wager_lost: cards.Card?,
	campaign_cleared: boolean,
	--- The earlier duel that a loss went back to.
	set_back: string?,
}

export type Account = {
	--- The Fated Hero. It is "" until the first `arrive`.
	fated: string,
	generator: random.Generator,
	gold: number,
	essence: number,
	fragments: number,
	glory: number,
	heroes: { [string]: Hero },
	cards: { Owned },
	--- The ids of cards that were lost in a wager while they were set aside.
	owed: { number },
	last_id: number,
	decks: { Deck },
	--- The index of the deck in use. Its hero is the active one.
	deck: number,
	streak: number,
	--- Rarity rolls in a row that were not lucky.
	drought: number,
	record: { win: number, draw: number, loss: number },
	--- `duel` is the index of the next one; `won` holds the ids of those whose prize has been paid. `absent_duel` is
	--- the index that was reached, while a mod that is off leaves the campaign too short for it.
	campaign: { duel: number, clears: number, won: { [string]: boolean }, absent_duel: number? },
	--- The card that each opponent stakes. It stays the same until it is won.
	offers: { [string]: cards.Card },
	claimed: { [string]: boolean },
	--- The digests of the challenges that have paid.
	challenged: { [string]: boolean },
	last_ticket: number,
	match: Open?,
	summary: Summary?,
	--- What the screens wish to remember.
	flags: { [string]: boolean },
}

local CURRENCIES = { "gold", "essence", "fragments" }

-- An id with "?" stays while its content is missing, because what holds it has to outlast that.
local REFERENCES: { [string]: catalogue.References } = {
	fated = "heroes?",
	heroes = catalogue.map("heroes", { rarity = "rarities?", absent_rarity = "rarities?" }),
	cards = { cards.REFERENCES },
	decks = { { hero = "heroes?", absent_hero = "heroes?" } },
	campaign = { won = catalogue.map("duels") },
	offers = catalogue.map(nil, cards.REFERENCES :: { [any]: any }),
	claimed = catalogue.map("milestones"),
	match = { hero = "heroes?", enemy = "heroes?", duel = "duels?" },
	summary = {
		hero = "heroes?",
		enemy = "heroes?",
		duel = "duels?",
		set_back = "duels?",
		wager_lost = { variant = "variants?", rarity = "rarities?", quirk = "quirks?" },
	},
}

local account = {}

local DEFAULTS = {
	fated = "",
	generator = {},
	gold = 0,
	essence = 0,
	fragments = 0,
	glory = 0,
	heroes = {},
	cards = {},
	owed = {},
	last_id = 0,
	decks = {},
	deck = 1,
	streak = 0,
	drought = 0,
	record = { win = 0, draw = 0, loss = 0 },
	campaign = { duel = 1, clears = 0, won = {} },
	offers = {},
	claimed = {},
	challenged = {},
	last_ticket = 0,
	flags = {},
} :: Account

account.get = profile.define(DEFAULTS, REFERENCES)

--- Declares a profile command that is refused until the player has met their Fated Hero.
function account.command(name: string, command: profile.Command)
	local check = command.check
	command.check = function(own: Account, args: unknown): string?
		if own.fated == "" then
			return text("refusal.unfated")
		end
		return if check then check(own, args) else nil
	end
	profile.command(name, command)
end

--- The card with that id, and its index in the collection.
function account.card(own: Account, id: number): (Owned?, number)
	for index, card in own.cards do
		if card.id == id then
			return card, index
		end
	end
	return nil, 0
end

--- A deck's cards, in its order.
function account.cards_of(own: Account, deck: Deck): { cards.Card }
	local list: { cards.Card } = {}
	for _, id in deck.cards do
		local card = account.card(own, id)
		if card then
			table.insert(list, card)
		end
	end
	return list
end

function account.active_hero(own: Account): string
	return own.decks[own.deck].hero
end

--- Why the player cannot pay a price, or nil.
function account.shortfall(own: Account, price: content.Purse): string?
	for _, currency in CURRENCIES do
		local cost, balance = (price :: any)[currency], (own :: any)[currency]
		if cost > balance then
			return text(`refusal.{currency}`, { cost = cost, balance = balance })
		end
	end
	return nil
end

--- Adds a purse to the balances `times` times; -1 pays it.
function account.credit(own: Account, purse: content.Purse, times: number)
	own.gold += purse.gold * times
	own.essence += purse.essence * times
	own.fragments += purse.fragments * times
end

--- Adds a card to the collection as a fresh one, and returns its id.
function account.gain(own: Account, card: cards.Card): number
	local owned = card :: Owned
	own.last_id += 1
	owned.id, owned.fresh = own.last_id, true
	table.insert(own.cards, owned)
	return owned.id
end

--- Rolls a drop for a hero into the collection. One whose rarity is given does not count toward a drought.
function account.drop(own: Account, hero: string, rarity: string?): number
	local variant = drops.variant(own.generator, hero)
	local rolled = rarity or drops.rarity(own.generator, own.drought)
	if not rarity then
		own.drought = if content.rarities[rolled].ends_drought then 0 else own.drought + 1
	end
	return account.gain(own, drops.roll(own.generator, hero, variant, rolled))
end

--- Takes a card out of the collection and every deck.
function account.lose(own: Account, id: number)
	local card, index = account.card(own, id)
	if card then
		table.remove(own.cards, index)
	end
	for _, deck in own.decks do
		local place = table.find(deck.cards, id)
		if place then
			table.remove(deck.cards, place)
		end
		for gap_index, gap in deck.absent or {} :: { Gap } do
			if gap.card == id then
				table.remove(deck.absent :: { Gap }, gap_index)
				break
			end
		end
	end
end

--- Why a card may not be changed, or nil.
function account.change_refusal(own: Account, id: number): string?
	local card = account.card(own, id)
	if not card or card.lent then
		return text(if card then "refusal.lent" else "refusal.no_card")
	end
	return if own.match and own.match.wager == id then text("refusal.at_stake") else nil
end

--- Why a card may not be given up, or nil.
function account.loss_refusal(own: Account, id: number): string?
	local least = content.tuning.deck.min_cards
	for _, deck in own.decks do
		if #deck.cards == least and table.find(deck.cards, id) then
			return text("refusal.deck_needs_it", { deck = deck.name, least = least })
		end
	end
	if #own.cards <= least and account.card(own, id) then
		return text("refusal.last_cards", { least = least })
	end
	return account.change_refusal(own, id)
end

--- Adds a hero, at a rolled rarity.
function account.gain_hero(own: Account, id: string)
	own.heroes[id] = { rarity = drops.rarity(own.generator, 0), level = 1, xp = 0 }
end

return table.freeze(account)
