--!strict
-- A grid of owned cards, with the controls that search, filter and sort it.
local account = require("../../queries/account")
local card_face = require("./card_face")
local card_sheet = require("./card_sheet")
local cards = require("../../queries/cards")
local chooser = require("./chooser")
local compact = require("@lib/compact")
local content = require("../../content")
local describe = require("../../queries/describe")
local ledger = require("./ledger")
local looks = require("./looks")
local memo = require("@lib/memo")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

--- A screen keeps one in its arguments. `chosen` is the option of each control, and `shown` the indexes in the
--- collection that they came to when `stamp` was taken.
export type Browser = { search: string, chosen: { number }, shown: { number }, stamp: string }

--- Called for each card after it is drawn.
export type Visit = (card: account.Owned, cell: rect.Rect, response: ui.Response) -> ()

type Filter = { labels: { string }, values: { string }, of: (card: cards.Card) -> string }

local COLUMNS, BAR_ROOM = 6, 14
-- A phone's grid has as many columns as hold a card whose name can be read.
local PHONE_CARD = { width = 86, height = 96 }

local function filter(name: string, values: { string }, label: (string) -> string, of: (cards.Card) -> string): Filter
	local labels = { text(`browser.any_{name}`) }
	for _, value in values do
		table.insert(labels, label(value))
	end
	return { labels = labels, values = values, of = of }
end

local ELEMENTS: { string } = {}
for _, id in cards.ARCHETYPES do
	if not table.find(ELEMENTS, content.archetypes[id].element) then
		table.insert(ELEMENTS, content.archetypes[id].element)
	end
end

local FILTERS: { Filter } = {
	filter("element", ELEMENTS, function(id: string): string
		return looks.element(id).name
	end, function(card: cards.Card): string
		return cards.archetype(card).element
	end),
	filter("form", { "unit", "structure", "spell" }, function(id: string): string
		return text(`browser.form.{id}`)
	end, function(card: cards.Card): string
		return cards.archetype(card).form
	end),
	filter("rarity", cards.RARITIES, function(id: string): string
		return content.rarities[id].name
	end, function(card: cards.Card): string
		return card.rarity
	end),
}

local SORTS = { "mana", "power", "rarity", "name", "newest" }
local SORT_LABELS = {}
for index, id in SORTS do
	SORT_LABELS[index] = text(`browser.sort.{id}`)
end

local browser = {}

function browser.new(): Browser
	return { search = "", chosen = { 1, 1, 1, 1 }, shown = {}, stamp = "" }
end

-- A card is found by its tags, which are ids, and by the names that they have in the player's language.
local function search_words(card: cards.Card): string
	local words = { cards.name(card), looks.element(cards.archetype(card).element).name, card_sheet.role(card) }
	if card.quirk then
		table.insert(words, card.quirk)
		table.insert(words, content.quirks[card.quirk].name)
	end
	for _, tag in describe.tags(card) do
		table.insert(words, tag)
		if content.statuses[tag] then
			table.insert(words, content.statuses[tag].name)
		end
	end
	return table.concat(words, " ")
end

local function passes(state: Browser, card: cards.Card): boolean
	for index, test in FILTERS do
		local wanted = test.values[state.chosen[index] - 1]
		if wanted and test.of(card) ~= wanted then
			return false
		end
	end
	if state.search == "" then
		return true
	end
	return string.find(string.lower(search_words(card)), string.lower(state.search), 1, true) ~= nil
end

-- Text that sorts as the card should: by the chosen measure, then by name, then the finest first.
local function sort_key(card: account.Owned, sort: string): string
	local power = cards.power(card)
	local measures: { [string]: number } =
		{ mana = cards.archetype(card).mana, power = -power, rarity = -cards.rank(card.rarity), newest = -card.id }
	return string.format("%09d %s %09d %09d", 1e8 + (measures[sort] or 0), cards.name(card), 1e8 - power, card.id)
end

local function refresh(state: Browser, owned: { account.Owned })
	local stamp = `{ledger.revision()}/{#owned}/{table.concat(state.chosen, "/")}/{state.search}`
	if stamp == state.stamp then
		return
	end
	local shown, keys = {}, {}
	for index, card in owned do
		if passes(state, card) then
			table.insert(shown, index)
			keys[index] = sort_key(card, SORTS[state.chosen[#FILTERS + 1]])
		end
	end
	table.sort(shown, function(first: number, second: number): boolean
		return keys[first] < keys[second]
	end)
	state.shown, state.stamp = shown, stamp
end

--- Draws the search and the filters in a row.
function browser.controls(state: Browser, area: rect.Rect)
	local search, rest = rect.left(area, compact.pick(128, 172), 6)
	state.search = ui.entry(text("browser.search"), search, state.search, 16, { icon = "ui/search" })
	for index, cell in rect.columns(rest, #FILTERS + 1, 6) do
		local labels = if FILTERS[index] then FILTERS[index].labels else SORT_LABELS
		state.chosen[index] = chooser(`filter/{index}`, cell, labels, state.chosen[index])
	end
end

--- A scrolling grid of any cards. The one with the id `selected` is lit.
function browser.grid(list: { account.Owned }, area: rect.Rect, selected: number?, visit: Visit)
	local gap = compact.pick(7, 12)
	local columns = compact.pick((area.width - BAR_ROOM + gap) // (PHONE_CARD.width + gap), COLUMNS)
	local width = (area.width - BAR_ROOM + gap) / columns - gap
	local height = compact.pick(PHONE_CARD.height, width * card_face.SHAPE)
	local shape: ui.Shape = { count = #list, columns = columns, gap = gap, height = height }
	ui.list("cards", area, shape, function(index: number, slot: rect.Rect)
		local card, cell = list[index], rect.center(slot, width, slot.height)
		local options: ui.Options = { first = index == 1, silent = true, label = `card {card.id}` }
		local response = ui.area(`card/{card.id}`, cell, options)
		if cell.y > area.y + area.height + gap or cell.y + cell.height < area.y - gap then
			return
		end
		card_face.draw(card_face.kit(card), cell, { glow = if card.id == selected then 1 else response.glow * 0.7 })
		if card.id == selected or (response.focused and not ui.pointing()) then
			ui.ring(cell)
		end
		visit(card, cell, response)
	end)
	if #list == 0 then
		ui.label(text("browser.none"), area, { color = "dim", align = "center" })
	end
end

--- The cards of the collection that pass the controls, in their order.
function browser.shown(state: Browser): { account.Owned }
	local owned, list = account.get().cards, {}
	refresh(state, owned)
	for place, index in state.shown do
		list[place] = owned[index]
	end
	return list
end

-- A copy of a list of cards, cheapest first.
local function by_mana(list: { account.Owned }): { account.Owned }
	local sorted, keys = table.clone(list), {}
	for _, card in list do
		keys[card.id] = sort_key(card, "mana")
	end
	table.sort(sorted, function(first: account.Owned, second: account.Owned): boolean
		return keys[first.id] < keys[second.id]
	end)
	return sorted
end

local deck_by_mana = memo(function(own: account.Account): { account.Owned }
	return by_mana(account.cards_of(own, own.decks[own.deck]) :: any)
end)

--- The cards of the deck in use, cheapest first.
function browser.deck(): { account.Owned }
	return deck_by_mana(account.get(), ledger.revision(), #account.get().cards)
end

return table.freeze(browser)
