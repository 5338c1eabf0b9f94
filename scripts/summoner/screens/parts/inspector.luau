--!strict
-- One owned card up close, with all that can be done to it.
local account = require("../../queries/account")
local audio = require("@engine/audio")
local card_face = require("./card_face")
local card_sheet = require("./card_sheet")
local cards = require("../../queries/cards")
local compact = require("@lib/compact")
local content = require("../../content")
local dialog = require("@lib/dialog")
local format = require("@lib/format")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local ledger = require("./ledger")
local looks = require("./looks")
local notify = require("@lib/notify")
local page = require("./page")
local profile = require("@engine/profile")
local reading = require("./reading")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

--- A command for a card, and where its picture is.
type Change = { command: string, card: number, x: number, y: number }

local SCROLL_BAR, LEAST_SCALE = 14, 0.75
-- The height of a card's picture and rolls on a phone.
local PHONE_TOP = 160

local inspector = {}

--- The width of the panel at the side of a screen.
function inspector.width(): number
	return compact.pick(270, 372)
end

--- The sparkle and the sound of a card that has just been shown.
function inspector.celebrate(card: cards.Card, x: number, y: number)
	local rarity = looks.rarity(card.rarity)
	fx.burst(if rarity.flourish then "flourish" else "ui.glitter", x, y, { color = rarity.color, scale = 1.5 })
	audio.play(if rarity.flourish then "flourish" else "reveal", { pitch = 1 + (cards.rank(card.rarity) - 1) % 3 / 8 })
end

local confirm = dialog.define_confirmation("change_card", function(change: Change)
	if not ledger.send(change.command, { card = change.card }) then
		return
	end
	local card = account.card(account.get(), change.card)
	if card then
		inspector.celebrate(card, change.x, change.y)
		notify.toast(text("inspector.became", { kind = card_sheet.kind(card), card = cards.name(card) }), "good")
	else
		fx.burst("shatter", change.x, change.y)
		audio.play("shatter")
	end
end)

local function offer(command: string, card: account.Owned, price: content.Purse?, cell: rect.Rect, face: rect.Rect)
	local options: ui.Options = { disabled = profile.check(command, { card = card.id }) }
	local label = text(`inspector.{command}`)
	if ledger.button(label, price, cell, options, command == "dismantle") then
		local x, y = rect.middle(face)
		confirm({
			title = text(`inspector.{command}.ask`, { card = cards.name(card) }),
			text = text(`inspector.{command}.terms`, { price = if price then ledger.words(price) else "" }),
			yes = text(`inspector.{command}.yes`),
			args = { command = command, card = card.id, x = x, y = y },
		})
	end
end

local function draw_actions(card: account.Owned, area: rect.Rect, face: rect.Rect)
	local own, cells = account.get(), compact.pick(rect.rows(area, 4, 8), rect.grid(area, 2, 2, 8))
	local command = if table.find(own.decks[own.deck].cards, card.id) then "remove_card" else "add_card"
	local options: ui.Options =
		{ id = "deck", size = compact.pick(14, 16), disabled = profile.check(command, { card = card.id }) }
	if ui.button(text(`inspector.{command}`), cells[1], options) then
		ledger.send(command, { card = card.id })
	end
	offer("dismantle", card, account.dismantle_value(card), cells[2], face)
	offer("reshape", card, content.economy.reshape, cells[3], face)
	offer("refine", card, account.refine_price(card), cells[4], face)
end

--- A roll as a bar that grows either way from the baseline in its middle.
local function draw_roll(name: string, roll: number, area: rect.Rect)
	local words, track = rect.top(area, compact.pick(17, 20), 2)
	local tone = card_sheet.tone(roll)
	ui.label(name, words, { size = compact.pick(12, 14), color = "dim" })
	ui.label(
		text("ui.percent", { value = format.signed(roll) }),
		words,
		{ size = compact.pick(12, 14), font = "bold", align = "right", color = tone }
	)
	ui.well(track, 3)
	local middle, length = track.x + track.width / 2, track.width / 2 * roll / math.max(content.economy.drops.roll, 1)
	gfx.rect(middle + math.min(length, 0), track.y, math.abs(length), track.height, { fill = theme.color(tone) })
	gfx.rect(middle - 1, track.y - 2, 2, track.height + 4, { fill = "#ffffff" })
end

local function draw_heading(card: cards.Card, area: rect.Rect)
	local row, form = rect.stack(area, 2), if cards.archetype(card).form == "spell" then "spell" else "summon"
	local tint = looks.rarity(card.rarity).color
	ui.paragraph(
		cards.name(card),
		row(compact.pick(42, 52)),
		{ size = compact.pick(16, 21), font = "title", color = tint, valign = "middle" }
	)
	local kind: gfx.TextStyle = { size = compact.pick(12, 14), color = "dim", valign = "middle" }
	ui.paragraph(card_sheet.kind(card), row(compact.pick(32, 22)), kind)
	local power: ui.Line = { text = text("sheet.power"), icon = "icons/power", value = tostring(cards.power(card)) }
	ui.sheet(reading.sized({ power }), row(compact.pick(20, 26)))
	for index, roll in card.rolls do
		local is_lifetime = form == "summon" and index == 2 and cards.second_roll(card) ~= "damage"
		draw_roll(
			text(if is_lifetime then "sheet.roll.lifetime" else `sheet.roll.{form}.{index}`),
			roll,
			rect.inset(row(compact.pick(26, 34)), 0, compact.pick(1, 3))
		)
	end
end

-- Lines that would have to shrink much to fit, as when mods add many, scroll instead.
local function draw_lines(lines: { ui.Line }, area: rect.Rect)
	local height = ui.sheet_height(lines, area.width - SCROLL_BAR)
	ui.scroll("inspector", area, if height * LEAST_SCALE > area.height then height else area.height, function(contents)
		ui.sheet(lines, contents)
	end)
end

--- Where a card's picture is in an area that describes it, and the room beside that.
local function split_top(area: rect.Rect): (rect.Rect, rect.Rect)
	local face, heading = rect.left(area, compact.pick(88, 135), compact.pick(8, 14))
	face.height = face.width * card_face.SHAPE
	return face, heading
end

local function draw_top(card: cards.Card, area: rect.Rect)
	local face, heading = split_top(area)
	card_face.draw(card_face.kit(card), face)
	draw_heading(card, heading)
end

--- A card's picture, rolls and text, from the top of an area. On a phone they scroll together.
function inspector.describe(card: cards.Card, area: rect.Rect)
	local lines = reading.sized(card_sheet.lines(card, ledger.summoner()))
	if not compact.on() then
		local top, rest = rect.top(area, 180, 12)
		draw_top(card, top)
		draw_lines(lines, rest)
		return
	end
	local height = PHONE_TOP + ui.sheet_height(lines, area.width - SCROLL_BAR)
	ui.scroll("inspector", area, height, function(contents: rect.Rect)
		local top, rest = rect.top(contents, PHONE_TOP)
		draw_top(card, top)
		ui.sheet(lines, rest)
	end)
end

--- With no card, it shows `vacant`.
function inspector.draw(card: account.Owned?, area: rect.Rect, vacant: string)
	local inside = page.panel(area)
	if card then
		local actions, rest = rect.bottom(inside, 112, 10)
		inspector.describe(card, rest)
		draw_actions(card, actions, (split_top(rest)))
	else
		local x, y = rect.middle(inside)
		gfx.sprite("frames/back", x, y - 60, { width = 120, alpha = 0.4 })
		ui.paragraph(vacant, rect.new(inside.x, y + 40, inside.width, 60), { color = "dim", align = "center" })
	end
end

-- A phone has no room for the panel beside a grid of cards, so there a tap on a card opens this screen.
screens.define("card", {
	draw = function(args: { card: number })
		local card = account.card(account.get(), args.card)
		local actions, rest = rect.right(page.open(text("inspector.title")), 150, 8)
		if not card or not compact.on() then
			screens.pop()
			return
		end
		local left, words = rect.left(page.panel(rest), 300, 16)
		local face, heading = rect.left(rect.center(left, left.width, 180), 135, 10)
		card_face.draw(card_face.kit(card), face)
		draw_heading(card, heading)
		reading.draw("inspector", card_sheet.lines(card, ledger.summoner()), words)
		draw_actions(card, actions, face)
		fx.draw()
	end,
})

return table.freeze(inspector)
