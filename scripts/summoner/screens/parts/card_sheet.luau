--!strict
-- A card in words: its numbers beside its baseline's, and what it does.
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local describe = require("../../queries/describe")
local format = require("@lib/format")
local looks = require("./looks")
local panels = require("@lib/panels")
local reading = require("./reading")
local rect = require("@lib/rect")
local text = require("@lib/text")
local ui = require("@lib/ui")

local card_sheet = {}

panels.define("card")

--- The theme colour of a number that has gone up or down.
function card_sheet.tone(change: number): string
	return if change > 0 then "good" elseif change < 0 then "bad" else "text"
end

--- A card's role in words. A role that a mod adds without a text `role.ID` is shown by its id.
function card_sheet.role(card: cards.Card): string
	local role = cards.archetype(card).role
	return if content.texts[`role.{role}`] then text(`role.{role}`) else role
end

--- What a kit does, as one paragraph. `count` is the size of its squad, if that is not the card's own.
function card_sheet.prose(kit: cards.Kit, count: number?): string
	local prose, sized = "", table.clone(kit)
	sized.count = count or kit.count
	for index, sentence in describe.lines(sized) do
		prose = if index == 1 then sentence else text("sheet.sentences", { first = prose, second = sentence })
	end
	return prose
end

--- Such as "Rare Fire assault".
function card_sheet.kind(card: cards.Card): string
	local element, role = looks.element(cards.archetype(card).element).name, card_sheet.role(card)
	return text("sheet.kind", { rarity = content.rarities[card.rarity].name, element = element, role = role })
end

local function stat_line(row: describe.Row): ui.Line
	local change = row.value - row.baseline
	local values = { value = format.number(row.value), baseline = format.number(row.baseline) }
	local value = if change == 0 then values.value else text("sheet.rolled", values)
	return { text = row.name, value = value, color = card_sheet.tone(change), size = 16, gap = 2 }
end

--- The names of the perks that a card has, and what the next one would give.
local function add_perks(lines: { ui.Line }, card: cards.Card, with_next: boolean)
	for rank, rarity in cards.RARITIES do
		local perk: content.Perk? = content.variants[card.variant].perks[rarity]
		if perk and (with_next or rank <= cards.rank(card.rarity)) then
			local is_earned = rank <= cards.rank(card.rarity)
			local values = { rarity = content.rarities[rarity].name, name = perk.name, what = "" }
			values.what = if is_earned then "" else describe.perk(card.variant, rarity) or ""
			local words = text(if is_earned then "sheet.perk" else "sheet.perk.next", values)
			local color = if is_earned then looks.rarity(rarity).color else "dim"
			table.insert(
				lines,
				{ text = words, color = color, icon = if is_earned then nil else "icons/lock", gap = 4 }
			)
		end
	end
end

--- In battle, `count` is how many the card would summon now, and what a rarer card would do is left out.
function card_sheet.lines(card: cards.Card, summoner: cards.Summoner?, count: number?): { ui.Line }
	local lines: { ui.Line } = {}
	local kit = cards.kit(card, summoner)
	for _, row in describe.stats(card, summoner) do
		table.insert(lines, stat_line(row))
	end
	table.insert(lines, { text = card_sheet.prose(kit, count), size = 16, color = "dim", gap = 10 })
	add_perks(lines, card, count == nil)
	if card.quirk then
		local quirk = text("sheet.quirk", { name = content.quirks[card.quirk].name, what = describe.quirk(card.quirk) })
		table.insert(lines, { text = quirk, color = "accent", gap = 6 })
	end
	if kit.affinity > 100 and describe.deals_damage(kit) then
		table.insert(
			lines,
			{ text = text("sheet.affinity", { percent = kit.affinity - 100 }), color = "info", gap = 6 }
		)
	end
	return panels.lines("card", { record = card }, lines)
end

--- Shows lines as a tooltip beside an area.
function card_sheet.show(lines: { ui.Line }, area: rect.Rect)
	local sized, width = reading.sized(lines), compact.pick(330, 270)
	local height = math.min(ui.sheet_height(sized, width), rect.window().height - 40)
	ui.custom_tooltip(area, width, height, function(inside: rect.Rect)
		ui.sheet(sized, inside)
	end)
end

--- A card's lines under its name and kind.
function card_sheet.headed(card: cards.Card, summoner: cards.Summoner?, count: number?): { ui.Line }
	local lines, tint = card_sheet.lines(card, summoner, count), looks.rarity(card.rarity).color
	lines[1].gap = 8
	table.insert(lines, 1, { text = cards.name(card), size = 18, font = "bold", color = tint })
	table.insert(lines, 2, { text = card_sheet.kind(card), size = 14, color = "dim", gap = 0 })
	return lines
end

function card_sheet.tooltip(card: cards.Card, summoner: cards.Summoner?, area: rect.Rect)
	card_sheet.show(card_sheet.headed(card, summoner), area)
end

return table.freeze(card_sheet)
