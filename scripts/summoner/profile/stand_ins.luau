--!strict
-- Keeps each deck playable while its hero or some of its cards belong to a mod that is off, and makes it what it was
-- when they are back.
local account = require("./account")
local cards = require("../rules/cards/cards")
local catalogue = require("@engine/content")
local content = require("../content")
local data = require("@engine/data")
local decks = require("../rules/cards/decks")
local text = require("@lib/text")

type Account = account.Account
type Deck = account.Deck

local limits = content.tuning.deck

local stand_ins = {}

--- The first hero that the player has. One who has none left is given the game's first, to keep.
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

--- Gives a deck its own hero if that is there, and otherwise another.
local function mend_hero(own: Account, deck: Deck, sentences: { string })
	local wanted, had = deck.absent_hero or deck.hero, deck.hero
	if own.heroes[wanted] then
		deck.hero, deck.absent_hero = wanted, nil
	else
		deck.hero, deck.absent_hero = if own.heroes[had] then had else any_hero(own), wanted
	end
	if deck.hero ~= had then
		local id = if deck.absent_hero then "repair.hero_away" else "repair.hero_back"
		table.insert(sentences, text(id, { deck = deck.name, hero = content.heroes[deck.hero].name }))
	end
end

--- The deck's ids with no stand-ins, and with its absent cards in their places.
local function as_built(own: Account, deck: Deck): { number }
	local ids, spare = {}, deck.stand_ins or {}
	for _, id in deck.cards do
		local card = account.card(own, id)
		if not table.find(spare, id) and not (card and card.lent) then
			table.insert(ids, id)
		end
	end
	for _, gap in deck.absent or {} :: { account.Gap } do
		table.insert(ids, math.min(gap.place, #ids + 1), gap.card)
	end
	return ids
end

local function absent_ids(deck: Deck): { number }
	local ids = {}
	for index, gap in deck.absent or {} :: { account.Gap } do
		ids[index] = gap.card
	end
	return ids
end

local function copies(own: Account, deck: Deck, variant: string): number
	return decks.copies(account.cards_of(own, deck), variant)
end

--- Cards that have come back outrank those that were added meanwhile. Returns how many of those had to leave.
local function make_room(own: Account, deck: Deck, returned: { number }): number
	local size = #deck.cards
	for _, is_for_size in { false, true } do
		for place = #deck.cards, 1, -1 do
			local card = account.card(own, deck.cards[place]) :: account.Owned
			local is_extra = if is_for_size
				then #deck.cards > limits.max_cards
				else copies(own, deck, card.variant) > limits.max_copies
			if is_extra and not table.find(returned, card.id) then
				table.remove(deck.cards, place)
			end
		end
	end
	return size - #deck.cards
end

--- Fills a deck up to `size` from the collection and, if that runs out, with plain cards that are lent.
local function fill(own: Account, deck: Deck, size: number)
	local added: { number } = {}
	local function is_wanted(variant: string): boolean
		return #deck.cards < size and copies(own, deck, variant) < limits.max_copies
	end
	local function add(id: number)
		table.insert(deck.cards, id)
		table.insert(added, id)
	end
	for _, wants_lent in { false, true } do
		for _, card in own.cards do
			if
				(card.lent == true) == wants_lent
				and is_wanted(card.variant)
				and not table.find(deck.cards, card.id)
			then
				add(card.id)
			end
		end
	end
	for _, variant in catalogue.ids("variants") do
		if is_wanted(variant) then
			local card = cards.plain(variant) :: account.Owned
			add(account.gain(own, card))
			card.fresh, card.lent = nil, true
		end
	end
	deck.stand_ins = if #added > 0 then added else nil
end

local function tell_counts(sentences: { string }, deck: Deck, counts: { { id: string, count: number } })
	for _, each in counts do
		if each.count > 0 then
			table.insert(sentences, text(`repair.{each.id}`, { deck = deck.name, count = each.count }))
		end
	end
end

--- Takes out of a deck the cards that have gone, and puts back those that have returned. A deck to which neither has
--- happened is left exactly as the player has it.
local function mend_cards(own: Account, deck: Deck, sentences: { string })
	local built, were_absent = as_built(own, deck), absent_ids(deck)
	local present: { number }, returned: { number }, absent: { account.Gap } = {}, {}, {}
	for place, id in built do
		if not account.card(own, id) then
			table.insert(absent, { card = id, place = place })
			continue
		end
		table.insert(present, id)
		if table.find(were_absent, id) then
			table.insert(returned, id)
		end
	end
	if #returned == 0 and #account.cards_of(own, deck) == #deck.cards then
		return
	end
	deck.cards, deck.absent = present, if #absent > 0 then absent else nil
	local displaced = if #returned > 0 then make_room(own, deck, returned) else 0
	fill(own, deck, math.min(limits.min_cards, #deck.cards + #absent))
	tell_counts(sentences, deck, {
		{ id = "cards_back", count = #returned },
		{ id = "displaced", count = displaced },
		{ id = "cards_away", count = if data.equal(absent_ids(deck), were_absent) then 0 else #absent },
		{ id = "stand_ins", count = #(deck.stand_ins or {}) },
	})
end

--- Mends a deck, and returns what to tell the player, which is nothing if it has not changed.
function stand_ins.mend(own: Account, deck: Deck): { string }
	local sentences: { string } = {}
	mend_hero(own, deck, sentences)
	mend_cards(own, deck, sentences)
	return sentences
end

--- Takes back each lent card, unless it is in a deck that still has to do without some of its own.
function stand_ins.recall(own: Account)
	for _, card in table.clone(own.cards) do
		local is_needed = not card.lent
		for _, deck in own.decks do
			is_needed = is_needed or (deck.absent ~= nil and table.find(deck.cards, card.id) ~= nil)
		end
		if not is_needed then
			account.lose(own, card.id)
		end
	end
end

return table.freeze(stand_ins)
