--!strict
-- Brings the profiles of earlier versions up to date. A migration sees the cards of every mod, whether it is on or
-- off, and may find any field missing.
local account = require("./account")
local data = require("@engine/data")
local profile = require("@engine/profile")

type Owned = account.Owned

--- The part of a stored profile that these read.
type Stored = {
	cards: { Owned }?,
	shelved: { Owned }?,
	decks: { account.Deck }?,
	deck: number?,
	last_id: number?,
	last_ticket: number?,
	match: account.Open?,
}

-- The game once kept the cards of absent mods on a shelf of its own. The engine now sets them aside.
profile.migration("shelved cards rejoin the collection", function(own: Stored)
	local owned, shelved = own.cards or {}, own.shelved or {}
	own.cards, own.shelved = table.move(shelved, 1, #shelved, #owned + 1, owned), nil
end)

--- Refining changes a card's rarity, and keeping it its `fresh`, so neither tells two cards apart.
local function is_same_card(first: Owned, second: Owned): boolean
	return first.variant == second.variant
		and data.equal(first.rolls, second.rolls)
		and data.equal(first.look, second.look)
end

--- Of the cards that share an id, the first is the newer copy's, and keeps it. Returns the ids that are now in use.
local function renumber(own: Stored): { [number]: { Owned } }
	local owned, last = own.cards or {}, own.last_id or 0
	for _, card in owned do
		last = math.max(last, card.id)
	end
	local kept: { Owned }, holders: { [number]: { Owned } } = {}, {}
	for _, card in owned do
		local others, is_twin = holders[card.id] or {}, false
		for _, other in others do
			is_twin = is_twin or is_same_card(card, other)
		end
		if not is_twin then
			holders[card.id] = others
			if #others > 0 then
				last += 1
				card.id = last
			end
			table.insert(others, card)
			table.insert(kept, card)
		end
	end
	own.cards, own.last_id = kept, last
	return holders
end

-- The first release forked the profile while a mod was off, and each copy then numbered its new cards by itself. The
-- engine joins the copies just before this runs.
profile.migration("joined copies agree on ids", function(own: Stored)
	local in_use, decks = renumber(own), own.decks or {}
	for _, deck in decks do
		for place = #deck.cards, 1, -1 do
			if not in_use[deck.cards[place]] then
				table.remove(deck.cards, place)
			end
		end
	end
	own.deck = math.clamp(own.deck or 1, 1, math.max(#decks, 1))
	-- A match that was open in the older copy has long been settled in the newer.
	if own.match and own.match.ticket ~= own.last_ticket then
		own.match = nil
	end
end)

return nil
