--!strict
-- New cards turn over one by one, to be kept, dismantled or transmuted. They are already saved.
local account = require("../queries/account")
local card_face = require("./parts/card_face")
local compact = require("@lib/compact")
local content = require("../content")
local fx = require("@lib/fx")
local gfx = require("@engine/gfx")
local inspector = require("./parts/inspector")
local ledger = require("./parts/ledger")
local looks = require("./parts/looks")
local page = require("./parts/page")
local rect = require("@lib/rect")
local screens = require("@lib/screens")
local text = require("@lib/text")
local theme = require("@lib/theme")
local ui = require("@lib/ui")

--- `cards`, `prize` and `wager_prize` are ids. `shown` is how many of the cards have turned over.
export type Args = {
	cards: { number },
	prize: number?,
	wager_prize: number?,
	selected: number?,
	age: number?,
	shown: number?,
}

local TURN_SECONDS = 0.45

local rewards = {}

--- The screen's arguments for those cards of a match that are still in the collection.
function rewards.of_match(summary: account.Summary): Args
	local ids = {}
	for _, id in summary.cards do
		if account.card(account.get(), id) then
			table.insert(ids, id)
		end
	end
	return { cards = ids, prize = summary.prize, wager_prize = summary.wager_prize }
end

local function tag_of(args: Args, card: account.Owned): string?
	if card.id == args.prize or card.id == args.wager_prize then
		return text(if card.id == args.prize then "rewards.prize" else "rewards.wager")
	end
	for _, other in account.get().cards do
		if other.variant == card.variant and other.id < card.id then
			return nil
		end
	end
	return text("rewards.discovery")
end

local function draw_verdict(card: account.Owned, area: rect.Rect)
	local rarity, button = rect.top(area, compact.pick(22, 30), compact.pick(2, 8))
	local style: gfx.TextStyle =
		{ size = compact.pick(16, 19), font = "title", color = looks.rarity(card.rarity).color, align = "center" }
	ui.label(content.rarities[card.rarity].name, rarity, style)
	if not card.fresh then
		ui.label(text("rewards.kept"), button, { color = "good", font = "bold", align = "center" })
	elseif
		ui.button(
			text("rewards.keep"),
			rect.center(button, math.min(button.width, 140), compact.pick(44, 40)),
			{ size = 16 }
		)
	then
		ledger.send("keep", { card = card.id })
	end
end

local function draw_card(args: Args, index: number, cell: rect.Rect)
	local card = account.card(account.get(), args.cards[index])
	local face, below = rect.top(cell, cell.width * card_face.SHAPE, compact.pick(6, 12))
	if not card then
		ui.well(face)
		ui.label(text("rewards.dismantled"), face, { color = "dim", align = "center" })
		return
	end
	local turned = math.clamp((args.age or 0) / TURN_SECONDS - index + 0.4, 0, 1)
	local response = ui.area(`card/{index}`, face, { label = `card {card.id}` })
	if turned >= 0.5 and (args.shown or 0) < index then
		args.shown, args.selected = index, args.selected or card.id
		inspector.celebrate(card, rect.middle(face))
	end
	args.selected = if response.clicked then card.id else args.selected
	if response.clicked and compact.on() then
		screens.push("card", { card = card.id })
	end
	card_face.flip(card_face.kit(card), face, turned, { glow = if args.selected == card.id then 1 else response.glow })
	if turned < 1 then
		return
	elseif (args.selected == card.id and not compact.on()) or (response.focused and not ui.pointing()) then
		ui.ring(face, 14)
	end
	local tag = tag_of(args, card)
	if tag then
		card_face.tag(tag, face, theme.color("good"))
	end
	draw_verdict(card, below)
end

local function draw_cards(args: Args, area: rect.Rect)
	local count, gap = #args.cards, compact.pick(12, 18)
	local width = math.min(compact.pick(128, 216), (area.width + gap) / count - gap)
	local row = rect.center(area, (width + gap) * count - gap, width * card_face.SHAPE + compact.pick(74, 92))
	for index, cell in rect.columns(row, count, gap) do
		draw_card(args, index, cell)
	end
end

--- The places of the cards, the help, the button that leaves and, except on a phone, the chosen card's panel.
local function areas(body: rect.Rect): (rect.Rect, rect.Rect, rect.Rect, rect.Rect?)
	if compact.on() then
		local footer, table_top = rect.bottom(body, 48, 6)
		local button, help = rect.right(footer, 170, 12)
		return table_top, help, button, nil
	end
	local side, rest = rect.right(body, inspector.width(), 16)
	local footer, table_top = rect.bottom(rest, 104, 10)
	local help, button = rect.top(footer, 40, 8)
	return table_top, help, rect.center(button, 340, 52), side
end

screens.define("rewards", {
	draw = function(args: Args, dt: number)
		args.age = (args.age or 0) + dt
		local table_top, help, button, side = areas(page.header(text("rewards.title")))
		draw_cards(args, table_top)
		ui.paragraph(
			text("rewards.help"),
			help,
			{ size = compact.pick(13, 16), color = "dim", align = "center", valign = "middle" }
		)
		if side then
			inspector.draw((account.card(account.get(), args.selected or 0)), side, text("picker.vacant"))
		end
		fx.draw()
		local done = ui.button(text("rewards.done"), button, { style = "primary", first = true })
		if (done or ui.pressed("back")) and ledger.send("dismiss_summary") then
			screens.pop()
		end
	end,
})

return table.freeze(rewards)
